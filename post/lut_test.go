package post_test

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/post/cube"
)

func curvesOf(size int, low, high float32, f func(float64) float64) *cube.Grid {
	g := &cube.Grid{Size: size, Min: [3]float32{low, low, low}, Max: [3]float32{high, high, high}}
	for i := range size {
		v := float32(f(float64(low) + float64(high-low)*float64(i)/float64(size-1)))
		g.Values = append(g.Values, [3]float32{v, v / 2, v})
	}
	return g
}

// onEncoded returns a formula that applies another to sRGB-encoded colours.
func onEncoded(f func(rgb) rgb) func(rgb) rgb {
	return func(c rgb) rgb { return f(c.each(encode)).each(decode) }
}

func TestLUTsGiveWhatTheyWereSampledFrom(t *testing.T) {
	mix := func(c rgb) rgb { c = c.each(saturate); return rgb{c[1] * c[2], 1 - c[0], c[2]} } // trilinear, so exact
	wide := tableOf(5, mix)
	wide.Cube.Min, wide.Cube.Max = [3]float32{-1, 0, 0}, [3]float32{1, 2, 4}
	shaper := func(v float64) float64 { return math.Log2(1+min(v, 255)) / 8 }
	shaped := func(c rgb) rgb { c = c.each(shaper); return rgb{c[0], c[1] / 2, c[2]} }
	for _, tt := range []struct {
		name    string
		lut     *post.LUT
		formula func(rgb) rgb
	}{
		{"a cube", &post.LUT{Table: tableOf(17, mix)}, onEncoded(mix)},
		{"a cube in linear light", &post.LUT{Table: tableOf(2, mix), Linear: true}, mix},
		{"a domain for each channel", &post.LUT{Table: wide, Linear: true}, func(c rgb) rgb { return mix(rgb{(c[0] + 1) / 2, c[1] / 2, c[2] / 4}) }},
		{"the longest curves", &post.LUT{Table: &cube.Table{Curves: curvesOf(cube.MaxCurveSize, 0, 255, shaper)}, Linear: true}, shaped},
		{
			"a shaper before a cube",
			&post.LUT{Table: &cube.Table{Curves: curvesOf(4000, 0, 255, shaper), Cube: tableOf(3, mix).Cube}, Linear: true},
			func(c rgb) rgb { return mix(shaped(c)) },
		},
		{"faded", &post.LUT{Table: tableOf(2, func(rgb) rgb { return rgb{} }), Fade: 0.75}, onEncoded(func(c rgb) rgb { return c.times(0.75) })},
	} {
		t.Run(tt.name, func(t *testing.T) { checkColors(t, tt.lut, tt.formula) })
	}
}

func TestALUTCanBeSwappedOnAnyDevice(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		lut := &post.LUT{Table: tableOf(2, swapRedAndBlue)}
		pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, 1, 1)
		frame := frameOf(blitless.Stack{Camera: flat(rgb{1, 1, 0}), Post: effects(lut)})
		pixeltest.Expect(t, pixeltest.Draw(t, pipe, frame, out), image.Rect(0, 0, 1, 1), [4]int{0, 255, 255, 255}, 0)
		lut.Table = &cube.Table{Curves: curvesOf(2, 0, 1, saturate)}
		pixeltest.Expect(t, pixeltest.Draw(t, pipe, frame, out), image.Rect(0, 0, 1, 1), [4]int{255, 128, 0, 255}, 1)
	})
}

func TestALUTKeepsHighlightsOnAnHDROutput(t *testing.T) {
	dev := gputest.Device(t)
	pic := render(t, dev, linearOutput(t, dev, 1, 1), blitless.Stack{Camera: flat(rgb{4, 2, 0.5}), Post: effects(&post.LUT{Table: tableOf(9, swapRedAndBlue)})})
	for c, want := range (rgb{0.5, 2, 4}) {
		near(t, "a channel", float64(pic.At(0, 0)[c]), want, 0.01*want)
	}
}

// lookUp interpolates a grid of one axis for each channel, or of three.
func lookUp(g *cube.Grid, c rgb) (result rgb) {
	if g == nil {
		return c
	}
	weight := func(axis, index int) float64 {
		place := saturate((c[axis]-float64(g.Min[axis]))/float64(g.Max[axis]-g.Min[axis])) * float64(g.Size-1)
		return max(1-math.Abs(place-float64(index)), 0)
	}
	for i, value := range g.Values {
		for channel, v := range value {
			w := weight(channel, i)
			if len(g.Values) > g.Size {
				w = weight(0, i%g.Size) * weight(1, i/g.Size%g.Size) * weight(2, i/g.Size/g.Size)
			}
			result[channel] += w * float64(v)
		}
	}
	return result
}

func TestLUTsFromGradingTools(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv("BLITLESS_SAMPLES"), "testdata", "lut", "*.cube"))
	if len(paths) == 0 {
		t.Skip("BLITLESS_SAMPLES does not name a folder with testdata/lut in it")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			table, err := cube.Load(path)
			pixeltest.Check(t, err)
			checkColors(t, &post.LUT{Table: table}, onEncoded(func(c rgb) rgb { return lookUp(table.Cube, lookUp(table.Curves, c)) }))
		})
	}
}
