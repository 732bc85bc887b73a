package post_test

import (
	"image"
	"math"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/post/cube"
	"github.com/blitless/blitless/shader"
	"github.com/go-gl/mathgl/mgl32"
)

// rgb is a colour in linear light, for maths that owes nothing to the shaders.
type rgb [3]float64

func (c rgb) each(f func(float64) float64) rgb { return rgb{f(c[0]), f(c[1]), f(c[2])} }
func (c rgb) times(k float64) rgb              { return c.each(func(v float64) float64 { return v * k }) }
func (c rgb) dot(d rgb) float64                { return c[0]*d[0] + c[1]*d[1] + c[2]*d[2] }
func (c rgb) through(rows [3]rgb) rgb          { return rgb{c.dot(rows[0]), c.dot(rows[1]), c.dot(rows[2])} }
func (c rgb) luminance() float64               { return c.dot(rgb{0.2126, 0.7152, 0.0722}) }

func (c rgb) color() blitless.Color {
	return blitless.Color{R: float32(c[0]), G: float32(c[1]), B: float32(c[2]), A: 1}
}

// codes returns what an opaque 8-bit sRGB output should hold.
func (c rgb) codes() [4]int {
	e := c.each(func(v float64) float64 { return math.Round(255 * encode(saturate(v))) })
	return [4]int{int(e[0]), int(e[1]), int(e[2]), 255}
}

func grey(v float64) rgb         { return rgb{v, v, v} }
func saturate(v float64) float64 { return min(max(v, 0), 1) }

// encode and decode are the curves of IEC 61966-2-1.
func encode(v float64) float64 {
	if v <= 0.0031308 {
		return 12.92 * v
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

func decode(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func effects(list ...blitless.Effect) []blitless.Effect { return list }

func frameOf(stacks ...blitless.Stack) *blitless.Frame { return &blitless.Frame{Stacks: stacks} }

func camera(d blitless.Drawer) blitless.Camera { return blitless.Camera{Draw: d} }

func flat(c rgb) blitless.Camera {
	return blitless.Camera{Draw: blitless.Nothing, Background: c.color()}
}

// painted returns a camera whose scene is a GLSL expression of uv and pixel.
// It sees the jitter, as geometry would.
func painted(expression string) blitless.Camera { return camera(&painter{expression: expression}) }

type painter struct {
	expression string
	params     []blitless.Param
}

func (p *painter) RecordDraw(r *blitless.Recorder) {
	program := &shader.Program{Name: "painter", Vertex: []shader.File{shader.FullScreen}, Fragment: []shader.File{{Name: "painter", Text: `
out vec4 color;
void main() {
    vec2 uv = viewUV() - jitter / targetSize();
    ivec2 pixel = ivec2(viewUV() * targetSize());
    color = outputColor(` + p.expression + `);
}`}}}
	r.Draw(blitless.Draw{
		Color: r.Color(), Covers: true, Params: append([]blitless.Param{blitless.Vec2("jitter", &r.View().Jitter)}, p.params...),
		Run: func(c *blitless.DrawContext) error { return c.Fill(program) },
	})
}

// strip returns a camera that gives each colour one column.
func strip(colors []rgb) blitless.Camera {
	boxes := pixeltest.NewBoxes()
	for x, c := range colors {
		boxes.List = append(boxes.List, pixeltest.Box{Pixels: image.Rect(x, 0, x+1, 1), Color: c.color()})
	}
	return camera(boxes)
}

func output(t testing.TB, dev gpu.Device, width, height int) blitless.Output {
	t.Helper()
	return pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(width, height)})
}

func hdrOutput(t testing.TB, dev gpu.Device, encoding blitless.Encoding, width, height int) blitless.Output {
	t.Helper()
	out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(width, height), Format: encoding.Format()})
	out.Encoding = encoding
	return out
}

// linearOutput holds the picture's own values, in floats.
func linearOutput(t testing.TB, dev gpu.Device, width, height int) blitless.Output {
	t.Helper()
	out := hdrOutput(t, dev, blitless.ScRGB, width, height)
	out.PaperWhite = 80
	return out
}

func render(t testing.TB, dev gpu.Device, out blitless.Output, stacks ...blitless.Stack) *blitless.Picture {
	t.Helper()
	return pixeltest.Render(t, dev, frameOf(stacks...), out)
}

// settle draws a frame a number of times, and returns the last picture.
func settle(t testing.TB, pipe *blitless.Pipeline, frame *blitless.Frame, out blitless.Output, times int) *blitless.Picture {
	t.Helper()
	for range times - 1 {
		pixeltest.Check(t, pipe.Render(frame, out))
	}
	return pixeltest.Draw(t, pipe, frame, out)
}

func whole(pic *blitless.Picture) image.Rectangle { return image.Rectangle{Max: pic.Size} }

func red(pic *blitless.Picture, x, y int) float64 { return float64(pic.At(x, y)[0]) }

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5g, want %.5g within %.3g", what, got, want, tolerance)
	}
}

// tableOf samples a formula into a cube.
func tableOf(size int, formula func(rgb) rgb) *cube.Table {
	g := &cube.Grid{Size: size, Max: [3]float32{1, 1, 1}}
	for i := range size * size * size {
		c := formula(rgb{float64(i % size), float64(i / size % size), float64(i / size / size)}.times(1 / float64(size-1)))
		g.Values = append(g.Values, [3]float32{float32(c[0]), float32(c[1]), float32(c[2])})
	}
	return &cube.Table{Cube: g}
}

func swapRedAndBlue(c rgb) rgb { return rgb{c[2], c[1], c[0]} }

type namedEffect struct {
	name   string
	effect blitless.Effect
}

// everyEffect returns one of each, set so that it shows.
func everyEffect() []namedEffect {
	return []namedEffect{
		{"lensDistortion", &post.LensDistortion{Intensity: 0.4}},
		{"chromaticAberration", &post.ChromaticAberration{Intensity: 1}},
		{"bloom", &post.Bloom{Threshold: 0.9, Intensity: 0.5}},
		{"vignette", &post.Vignette{Intensity: 0.4}},
		{"exposure", &post.Exposure{Stops: 0.5}},
		{"whiteBalance", &post.WhiteBalance{Temperature: 30}},
		{"colorAdjust", &post.ColorAdjust{Contrast: 20, Saturation: 20}},
		{"liftGammaGain", &post.LiftGammaGain{Gamma: mgl32.Vec4{1, 0.9, 0.8, 0.1}}},
		{"neutral", &post.Tonemap{}},
		{"reinhard", &post.Tonemap{Curve: post.Reinhard}},
		{"aces", &post.Tonemap{Curve: post.ACES}},
		{"agx", &post.Tonemap{Curve: post.AgX}},
		{"lut", &post.LUT{Table: tableOf(33, swapRedAndBlue)}},
		{"filmGrain", &post.FilmGrain{Intensity: 0.5, Response: 0.8}},
	}
}
