package blitless_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

var routes = []blitless.UIRoute{blitless.BackBufferRoute, blitless.IntermediateRoute, blitless.LayerRoute}

func TestRenderScaleLeavesUISharp(t *testing.T) {
	size := image.Pt(96, 54)
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		pipe := pixeltest.Pipeline(t, dev)
		for _, origin := range origins {
			out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: size, Origin: origin})
			for _, scale := range []float32{1, 0.75, 0.5, 0.257, 1.5} {
				for _, upscaler := range []blitless.Upscaler{nil, blitless.Point} {
					for _, route := range routes {
						t.Run(fmt.Sprint(origin, scale, upscaler, route), func(t *testing.T) {
							checker := image.Rect(7, 5, 80, 40)
							pic := pixeltest.Draw(t, pipe, frameOf(blitless.Stack{
								Camera: camera(pixeltest.Flat(red)), RenderScale: scale, Upscale: upscaler,
								Overlays: overlays(pixeltest.Checker(checker)), UIRoute: route,
							}), out)
							pixeltest.ExpectFunc(t, pic, all(pic), func(x, y int) [4]int {
								if image.Pt(x, y).In(checker) {
									return pixeltest.CheckerCodes(x, y)
								}
								return redCodes
							}, 0)
							if got := pipe.Plan().Stacks[0].UIRoute; got != route {
								t.Errorf("the plan takes the %v route", got)
							}
						})
					}
				}
			}
		}
	})
}

func TestSceneIsReallyDrawnSmall(t *testing.T) {
	for scale, want := range map[float32]image.Point{0.5: {960, 540}, 0.7: {1344, 756}, 0.257: {493, 277}} {
		plan := explain(t, frameOf(blitless.Stack{Camera: camera(pixeltest.Flat(red)), RenderScale: scale}))
		if plan.Stacks[0].SceneSize != want || plan.Passes[0].Size != want {
			t.Errorf("at scale %v the scene is %v and its pass %v, want %v", scale, plan.Stacks[0].SceneSize, plan.Passes[0].Size, want)
		}
	}
}

func TestUIAtSceneResolutionIsBlurred(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 4)})
		half := pixeltest.NewBoxes(pixeltest.Box{Pixels: image.Rect(4, 0, 8, 4), Color: blitless.Gray(1)})
		pic := pixeltest.Render(t, dev, frameOf(blitless.Stack{
			Camera: camera(blitless.Nothing), RenderScale: 0.5, Overlays: []blitless.Overlay{{Draw: half, Resolution: blitless.SceneResolution}},
		}), out)
		pixeltest.ExpectFunc(t, pic, image.Rect(2, 0, 6, 4), func(x, _ int) [4]int { return grey([]int{0, 137, 225, 255}[x-2]) }, 1)
	})
}

func TestCompilerChoosesTheCheapestRoute(t *testing.T) {
	writeControl := gpu.WebGL2()
	writeControl.SRGBWriteControl = true
	deep := pixeltest.NewBoxes(pixeltest.Box{Color: red, Distance: 1})
	for _, tt := range []struct {
		name       string
		target     gpu.TargetDesc
		encoding   blitless.Encoding
		caps       gpu.Caps
		change     func(*blitless.Stack)
		want       blitless.UIRoute
		fullScreen int
	}{
		{name: "gamma UI on a plain target", want: blitless.BackBufferRoute, fullScreen: 1},
		{name: "gamma UI on an sRGB target", target: gpu.TargetDesc{Format: gpu.SRGBA8}, want: blitless.LayerRoute, fullScreen: 1},
		{name: "the same with write control", target: gpu.TargetDesc{Format: gpu.SRGBA8}, caps: writeControl, want: blitless.BackBufferRoute, fullScreen: 1},
		{name: "linear UI on a plain target", change: func(s *blitless.Stack) { s.UIBlend = blitless.LinearBlend }, want: blitless.LayerRoute, fullScreen: 1},
		{
			name: "linear UI on an sRGB target", target: gpu.TargetDesc{Format: gpu.SRGBA8},
			change: func(s *blitless.Stack) { s.UIBlend = blitless.LinearBlend }, want: blitless.BackBufferRoute, fullScreen: 1,
		},
		{name: "HDR output", target: gpu.TargetDesc{Format: gpu.RGB10A2}, encoding: blitless.HDR10, want: blitless.LayerRoute, fullScreen: 1},
		{name: "an effect reads the UI", change: func(s *blitless.Stack) { s.AfterUI = effects(soften()) }, want: blitless.IntermediateRoute, fullScreen: 2},
		{name: "an overlay needs depth", change: func(s *blitless.Stack) { s.Overlays = overlays(deep) }, want: blitless.IntermediateRoute, fullScreen: 2},
		{
			name: "the output has that depth", target: gpu.TargetDesc{Depth: true},
			change: func(s *blitless.Stack) { s.Overlays = overlays(deep) }, want: blitless.BackBufferRoute, fullScreen: 1,
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			stack := blitless.Stack{Camera: camera(pixeltest.Flat(red)), RenderScale: 0.7, Overlays: overlays(pixeltest.Flat(green))}
			if tt.change != nil {
				tt.change(&stack)
			}
			if tt.target.Size = fullHD; tt.caps == (gpu.Caps{}) {
				tt.caps = gpu.WebGL2()
			}
			plan, err := blitless.Explain(frameOf(stack), blitless.Output{Target: tt.target, Encoding: tt.encoding}, tt.caps)
			pixeltest.Check(t, err)
			if got := plan.Stacks[0].UIRoute; got != tt.want || plan.FullScreenPasses != tt.fullScreen {
				t.Errorf("got the %v route with %d full-screen passes, want %v with %d: %s", got, plan.FullScreenPasses, tt.want, tt.fullScreen, passNames(plan))
			}
		})
	}
}

func TestNamedRouteIsHonouredOrRefused(t *testing.T) {
	stack := blitless.Stack{Camera: camera(pixeltest.Flat(red)), RenderScale: 0.5, Overlays: overlays(pixeltest.Flat(green)), UIRoute: blitless.BackBufferRoute}
	refusal := func(s blitless.Stack, format gpu.Format, encoding blitless.Encoding) error {
		_, err := blitless.Explain(frameOf(s), blitless.Output{Target: gpu.TargetDesc{Size: fullHD, Format: format}, Encoding: encoding}, gpu.WebGL2())
		return err
	}
	wantError(t, refusal(stack, gpu.SRGBA8, blitless.SRGB), "backbuffer route", "cannot blend")
	wantError(t, refusal(stack, gpu.RGB10A2, blitless.HDR10), "backbuffer route", "HDR")
	stack.AfterUI = effects(identity())
	wantError(t, refusal(stack, gpu.RGBA8, blitless.SRGB), "backbuffer route", "identity")
}

func TestNativeOverlayKeepsTheScenesDepthOnlyIfItAsks(t *testing.T) {
	wall := pixeltest.NewBoxes(pixeltest.Box{Rect: blitless.Viewport{Width: 0.5, Height: 1}, Color: red, Distance: 5})
	bar := pixeltest.NewBoxes(pixeltest.Box{Color: green, Distance: 10})
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for variant := range 16 {
			keep, depth, origin, route := variant&1 != 0, variant&2 != 0, origins[variant>>2&1], []blitless.UIRoute{blitless.AutoRoute, blitless.LayerRoute}[variant>>3]
			t.Run(fmt.Sprint(keep, depth, origin, route), func(t *testing.T) {
				out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(32, 8), Depth: depth, Origin: origin})
				pic := pixeltest.Render(t, dev, frameOf(blitless.Stack{
					Camera: camera(wall), RenderScale: 0.5, Overlays: []blitless.Overlay{{Draw: bar, KeepDepth: keep}}, UIRoute: route,
				}), out)
				pixeltest.Expect(t, pic, image.Rect(0, 0, 14, 8), map[bool][4]int{true: redCodes, false: greenCodes}[keep], 0)
				pixeltest.Expect(t, pic, image.Rect(18, 0, 32, 8), greenCodes, 0)
			})
		}
	})
}

func TestOneHUDLiesOverASplitScreen(t *testing.T) {
	checker := image.Rect(8, 2, 24, 6)
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, format := range eightBitFormats {
			pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(32, 8), Format: format, Origin: gpu.BottomLeft})
			pic := pixeltest.Draw(t, pipe, frameOf(
				blitless.Stack{Viewport: blitless.Viewport{Width: 0.5, Height: 1}, Camera: camera(pixeltest.Flat(red)), RenderScale: 0.5},
				blitless.Stack{Viewport: blitless.Viewport{X: 0.5, Width: 0.5, Height: 1}, Camera: camera(pixeltest.Flat(blue)), RenderScale: 0.7},
				blitless.Stack{Overlays: overlays(pixeltest.Checker(checker))},
			), out)
			pixeltest.ExpectFunc(t, pic, all(pic), func(x, y int) [4]int {
				if image.Pt(x, y).In(checker) {
					return pixeltest.CheckerCodes(x, y)
				}
				return [][4]int{redCodes, blueCodes}[x/16]
			}, 0)
			if plan := pipe.Plan(); format == gpu.RGBA8 && (plan.FullScreenPasses != 2 || plan.Stacks[2].UIRoute != blitless.BackBufferRoute) {
				t.Errorf("want one upscale for each view and the HUD on the back buffer, got %s", passNames(plan))
			}
		}
	})
}
