package ui_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
)

// blurPasses counts the blur's passes that run.
func (r *rig) blurPasses(frame *blitless.Frame) (count int) {
	r.t.Helper()
	seen, err := r.Inspect(frame, r.out, nil)
	pixeltest.Check(r.t, err)
	for i, pass := range seen.Plan.Passes {
		if seen.Passes[i].Ran && strings.HasPrefix(pass.Name, "backdrop") {
			count++
		}
	}
	return count
}

func TestFrostedPanelBlursTheUIBeneath(t *testing.T) {
	size, panel, word := image.Pt(128, 96), image.Rect(15, 9, 110, 80), image.Rect(40, 30, 50, 36)
	var lower, upper, both ui.List
	for _, list := range []*ui.List{&lower, &both} {
		list.Image(ui.Image{Source: checker(size)})
	}
	for _, list := range []*ui.List{&upper, &both} {
		list.Rect(ui.Rect{Box: boxOf(panel), Blur: 16})
		list.Image(ui.Image{Box: boxOf(word), Source: newMask(1, 1, 255), Tint: red})
	}
	eachWay(t, size, func(t *testing.T, w *way) {
		if w.route == blitless.BackBufferRoute {
			return // it cannot be sampled
		}
		for _, frame := range []*blitless.Frame{over(blue, &both), over(blue, &lower, &upper)} {
			frame.Stacks[0].RenderScale = 0.5
			pic := w.draw(frame)
			pixeltest.ExpectFunc(t, pic, panel, func(x, y int) [4]int {
				if image.Pt(x, y).In(word) {
					return redCodes
				}
				return gray(188)
			}, 1)
			pixeltest.Expect(t, pic, word, redCodes, 0)
			pixeltest.ExpectFunc(t, pic, image.Rectangle{Max: size}, func(x, y int) [4]int {
				if image.Pt(x, y).In(panel) {
					return pixeltest.Codes(pic, x, y)
				}
				return pixeltest.CheckerCodes(x, y)
			}, 0)
		}
	})
}

// A Gaussian turns an edge into the normal distribution's integral.
func TestBlurIsGaussianAndCentred(t *testing.T) {
	devices := []gpu.Device{gputest.Device(t), gputest.New(t, headless.Options{API: headless.GLES, NoFloatTargets: true, Poison: true})}
	for _, dev := range devices {
		for _, size := range []image.Point{{401, 9}, {9, 401}} {
			r := newRig(t, dev, size.X, size.Y)
			for _, sigma := range []float32{3, 7, 16, 45} {
				for _, resolution := range []blitless.Resolution{blitless.NativeResolution, blitless.SceneResolution} {
					const edge = 203
					list := ui.List{Scale: 2}
					list.Rect(ui.Rect{Box: ui.At(0, 0, edge/2.0, edge/2.0), Color: white})
					list.Rect(ui.Rect{Box: ui.At(0.5, 0.5, 200, 200), Blur: sigma / 2})
					frame := over(black, &list)
					frame.Stacks[0].Overlays[0].Resolution = resolution
					pic := r.draw(frame)
					for i := 1; i < 401; i++ {
						want := 0.5 * math.Erfc((float64(i)+0.5-edge)/float64(sigma)/math.Sqrt2)
						at := image.Pt(min(i, size.X-1), min(i, size.Y-1))
						if got := float64(blitless.DecodeSRGB(pic.At(at.X, at.Y)[0])); math.Abs(got-want) > 0.02 {
							t.Fatalf("sigma %v, %v resolution: %v is %.3f, want %.3f", sigma, resolution, at, got, want)
						}
					}
				}
			}
		}
	}
}

func TestPanelIsTintedRoundedAndFaded(t *testing.T) {
	var list ui.List
	list.Image(ui.Image{Source: checker(image.Pt(64, 32))})
	list.Rect(ui.Rect{Box: ui.At(0, 0, 32, 32), Blur: 8, Color: blitless.Color{A: 0.5}, Radius: 8, Outline: 2, OutlineColor: green})
	list.Push(ui.Group{Fade: 0.5})
	list.Rect(ui.Rect{Box: ui.At(32, 0, 32, 32), Blur: 8})
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		pic := newRig(t, dev, 64, 32).draw(over(red, &list))
		pixeltest.Expect(t, pic, image.Rect(8, 2, 24, 30), gray(188/2), 1)
		pixeltest.Expect(t, pic, image.Rect(8, 0, 24, 2), greenCodes, 0)
		pixeltest.ExpectFunc(t, pic, image.Rect(0, 0, 2, 1), pixeltest.CheckerCodes, 0)
		pixeltest.ExpectFunc(t, pic, image.Rect(32, 0, 64, 32), func(x, y int) [4]int { return gray((188 + 255*((x+y)%2)) / 2) }, 1)
	})
}

func TestBlurCostsOnlyWhileAPanelShows(t *testing.T) {
	var list ui.List
	r, frame := newRig(t, gputest.Device(t), 128, 64), over(red, &list)
	frame.Stacks[0].RenderScale = 0.5
	panel := func(x float32) { list.Rect(ui.Rect{Box: ui.At(x, 0, 8, 8), Blur: 4 + x/8}) }
	for _, tt := range []struct {
		name   string
		add    func()
		passes int
	}{
		{"no panel", func() {}, 0},
		{"one", func() { panel(0) }, 3},
		{"one off the screen", func() { panel(200) }, 0},
		{"one faded out", func() { list.Push(ui.Group{Fade: 1}); panel(0) }, 0},
		{"a row of them, each between two rectangles", func() {
			for x := float32(0); x < 128; x += 8 {
				list.Rect(ui.Rect{Box: ui.At(x, 0, 8, 8), Color: blue})
				panel(x)
				list.Rect(ui.Rect{Box: ui.At(x, 0, 8, 4), Color: green})
			}
		}, 3},
		{"two that overlap", func() { panel(0); panel(4) }, 6},
		{"none again", func() {}, 0},
	} {
		list.Reset()
		tt.add()
		if got := r.blurPasses(frame); got != tt.passes {
			t.Errorf("%s: %d passes blur, want %d", tt.name, got, tt.passes)
		}
		if r.draw(frame); tt.passes == 0 && r.Plan().Stacks[0].UIRoute != blitless.BackBufferRoute {
			t.Errorf("%s: the route is %v", tt.name, r.Plan().Stacks[0].UIRoute)
		}
	}
	list.PushWorld(ui.World{Position: [3]float32{0, 0, 5}})
	if panel(0); r.blurPasses(frame) != 0 {
		t.Error("a panel behind the camera is blurred")
	}
}

func TestPanelOfAHUDStackBlursTheStacksBefore(t *testing.T) {
	var pattern, hud ui.List
	pattern.Image(ui.Image{Source: checker(image.Pt(64, 32))})
	hud.Rect(ui.Rect{Box: ui.At(0, 0, 16, 16), Blur: 8})
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		frame := over(red, &pattern)
		frame.Stacks = append(frame.Stacks, blitless.Stack{Viewport: blitless.Viewport{X: 0.5, Y: 0.5, Width: 0.5, Height: 0.5}, Overlays: []blitless.Overlay{{Draw: &hud}}})
		pic := newRig(t, dev, 64, 32).draw(frame)
		pixeltest.Expect(t, pic, image.Rect(32, 16, 48, 32), gray(188), 1)
		pixeltest.ExpectFunc(t, pic, image.Rect(48, 0, 64, 32), pixeltest.CheckerCodes, 0)
	})
}

// A panel that comes first can blur the scene before it is upscaled.
func TestFirstPanelKeepsTheBackBufferRouteAndThePicture(t *testing.T) {
	var list ui.List
	list.Rect(ui.Rect{Box: ui.At(5, 7, 70, 41), Blur: 3, Radius: 6})
	list.Rect(ui.Rect{Box: ui.At(60, 0, 20, 20), Color: green})
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		r := newRig(t, dev, 97, 61)
		for _, tt := range []struct {
			name   string
			lamp   float32
			change func(*blitless.Stack)
			direct bool
		}{
			{"plain", 1, func(*blitless.Stack) {}, true},
			{"anti-aliased", 1, func(s *blitless.Stack) { s.Antialias = &post.FXAA{} }, true},
			{"in a scale range", 1, func(s *blitless.Stack) { s.ScaleRange = blitless.ScaleRange{Min: 0.25, Max: 1} }, false},
			{"multisampled", 1, func(s *blitless.Stack) { s.MSAA = 4 }, false},
			{"brighter than white", 20, func(s *blitless.Stack) { s.Color = blitless.HDRColor }, false},
			{"tone mapped", 20, func(s *blitless.Stack) { s.Post = []blitless.Effect{&post.Tonemap{}} }, false},
			{"in a letterbox", 1, func(s *blitless.Stack) { s.RenderScale, s.SceneSize = 0, image.Pt(20, 20) }, false},
		} {
			t.Run(tt.name, func(t *testing.T) {
				frame := over(blue, &list)
				s := &frame.Stacks[0]
				s.Camera.Draw = pixeltest.NewBoxes(pixeltest.Box{Rect: blitless.Viewport{X: 0.2, Y: 0.1, Width: 0.3, Height: 0.4}, Color: blitless.Gray(tt.lamp), Tilt: 0.2})
				s.RenderScale = 0.4
				tt.change(s)
				cheap := r.draw(frame)
				if route := r.Plan().Stacks[0].UIRoute; tt.direct && route != blitless.BackBufferRoute {
					t.Errorf("the route is %v", route)
				}
				// An element before the panel makes it blur the finished picture.
				var first ui.List
				first.Rect(ui.Rect{Box: ui.At(70, 0, 1, 1), Color: green})
				s.Overlays = append([]blitless.Overlay{{Draw: &first}}, s.Overlays...)
				pixeltest.Same(t, cheap, r.draw(frame), 2, 1)
			})
		}
	})
}
