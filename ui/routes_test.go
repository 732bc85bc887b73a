package ui_test

import (
	"image"
	"math"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
)

func TestRenderScaleLeavesImagesExact(t *testing.T) {
	size := image.Pt(67, 45)
	var list ui.List
	list.Image(ui.Image{Source: checker(size)})
	eachWay(t, size, func(t *testing.T, w *way) {
		for _, scale := range []float32{1, 0.75, 0.5, 0.257} {
			frame := over(red, &list)
			frame.Stacks[0].RenderScale = scale
			pixeltest.ExpectFunc(t, w.draw(frame), image.Rectangle{Max: size}, pixeltest.CheckerCodes, 0)
			if got := w.Plan().Stacks[0].UIRoute; w.route != blitless.AutoRoute && got != w.route {
				t.Errorf("the route is %v, want %v", got, w.route)
			}
		}
	})
}

func TestUpscalersLeaveImagesExact(t *testing.T) {
	var list ui.List
	list.Image(ui.Image{Source: checker(image.Pt(32, 32))})
	r := newRig(t, gputest.Device(t), 64, 48)
	for _, upscaler := range []blitless.Upscaler{&post.FSR{}, &post.SharpScale{}, &post.IntegerScale{}, &post.TemporalUpscale{}} {
		frame := over(red, &list)
		frame.Stacks[0].RenderScale, frame.Stacks[0].Upscale = 0.5, upscaler
		pixeltest.ExpectFunc(t, r.draw(frame), image.Rect(0, 0, 32, 32), pixeltest.CheckerCodes, 0)
	}
}

func TestTheBlendSpaceDecidesTranslucentColour(t *testing.T) {
	halfWhite, halfBlack := blitless.Color{R: 1, G: 1, B: 1, A: 0.5}, blitless.Color{A: 0.5}
	var list ui.List
	list.Rect(ui.Rect{Box: ui.At(0, 8, 40, 8), Color: white})
	for y, c := range map[float32]blitless.Color{0: halfWhite, 8: halfBlack} {
		solid := blitless.Color{R: c.R, G: c.G, B: c.B, A: 1}
		list.Rect(ui.Rect{Box: ui.At(0, y, 8, 8), Color: c})
		list.Image(ui.Image{Box: ui.At(8, y, 8, 8), Source: flatImage(2, c)})
		list.Image(ui.Image{Box: ui.At(16, y, 8, 8), Source: newMask(1, 1, 128), Tint: solid})
		list.Rect(ui.Rect{Box: ui.At(24, y, 8, 8), Outline: 4, OutlineColor: c})
		list.Push(ui.Group{Fade: 0.5})
		list.Rect(ui.Rect{Box: ui.At(32, y, 8, 8), Color: solid})
		list.Pop()
	}
	eachWay(t, image.Pt(40, 16), func(t *testing.T, w *way) {
		pixeltest.Expect(t, w.draw(over(black, &list)), image.Rect(0, 0, 40, 16), w.half(), 1)
	})
}

func TestEveryOpaqueCodeArrivesAsItIs(t *testing.T) {
	var list ui.List
	for code := range 256 {
		list.Rect(ui.Rect{Box: ui.At(float32(code), 0, 1, 1), Color: blitless.SRGB8(uint8(code), uint8(code), uint8(code), 255)})
	}
	ramp := newImage(256, 1, func(x, _ int) blitless.Color { return blitless.SRGB8(uint8(x), uint8(x), uint8(x), 255) })
	list.Image(ui.Image{Box: ui.Box{Y: 1}, Source: ramp})
	eachWay(t, image.Pt(256, 2), func(t *testing.T, w *way) {
		tolerance := 1 // for a driver's own sRGB conversions
		if w.blend == blitless.GammaBlend && w.out.Target.Desc().Format == gpu.RGBA8 {
			tolerance = 0
		}
		pixeltest.ExpectFunc(t, w.draw(over(red, &list)), image.Rect(0, 0, 256, 2), func(x, _ int) [4]int { return gray(x) }, tolerance)
	})
}

func TestFractionalDisplayScaleKeepsEveryPixel(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, side := range []int{300, 301} {
			r, pattern := newRig(t, dev, side, side), checker(image.Pt(side, side))
			for _, scale := range []float32{1.25, 1.5, 1.75} {
				list := ui.List{Scale: scale}
				list.Image(ui.Image{Box: ui.Fill, Source: pattern})
				pixeltest.ExpectFunc(t, r.draw(over(red, &list)), image.Rect(0, 0, side, side), pixeltest.CheckerCodes, 0)
			}
		}
	})
}

func TestHDROutputsShowPaperWhite(t *testing.T) {
	var list ui.List
	list.Rect(ui.Rect{Box: ui.At(0, 0, 8, 8), Color: white})
	list.Image(ui.Image{Box: ui.At(8, 0, 8, 8), Source: flatImage(1, blitless.SRGB8(128, 128, 128, 255))})
	list.Rect(ui.Rect{Box: ui.At(16, 0, 8, 8), Color: red, Radius: 2})
	list.Rect(ui.Rect{Box: ui.At(24, 0, 8, 8), Blur: 2}) // the layer holds nothing brighter than white
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, blend := range []blitless.UIBlend{blitless.GammaBlend, blitless.LinearBlend} {
			frame := over(blitless.Gray(4), &list)
			frame.Stacks[0].UIBlend = blend
			render := func(e blitless.Encoding) *blitless.Picture {
				out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(40, 8), Format: e.Format()})
				out.Encoding = e
				return pixeltest.Render(t, dev, frame, out)
			}
			pq, scRGB := render(blitless.HDR10), render(blitless.ScRGB)
			for i, want := range [][4]int{{594, 594, 594, 255}, {438, 438, 438, 255}, {545, 335, 225, 255}, {594, 594, 594, 255}} {
				pixeltest.Expect(t, pq, pixelAt(8*i+4, 4), want, 1)
			}
			for i, want := range []float64{2.5375, 0.548, 2.5375, 2.5375, 4 * 2.5375} {
				if got := float64(scRGB.At(8*i+4, 4)[0]); math.Abs(got-want) > want/200 {
					t.Errorf("%v blend: patch %d is %v in scRGB, want %v", blend, i, got, want)
				}
			}
		}
	})
}

func TestTransparentOutputIsPremultipliedAfterEncoding(t *testing.T) {
	var list ui.List
	list.Rect(ui.Rect{Box: ui.At(0, 0, 8, 8), Color: blitless.SRGB8(255, 255, 255, 128)})
	list.Image(ui.Image{Box: ui.At(8, 0, 8, 8), Source: flatImage(1, blitless.SRGB8(128, 128, 128, 128))})
	list.Rect(ui.Rect{Box: ui.At(16, 0, 8, 8), Color: red})
	eachWay(t, image.Pt(32, 8), func(t *testing.T, w *way) {
		if w.route == blitless.BackBufferRoute && w.out.Target.Desc().Format == gpu.SRGBA8 {
			return // linear blending cannot give this convention in place
		}
		w.out.Transparent = true
		pic := w.draw(over(blitless.Color{}, &list))
		for i, want := range [][4]int{{128, 128, 128, 128}, {64, 64, 64, 128}, redCodes, {}} {
			pixeltest.Expect(t, pic, image.Rect(8*i, 0, 8*i+8, 8), want, 1)
		}
	})
}

func TestSceneResolutionOverlayIsPartOfTheScene(t *testing.T) {
	var list ui.List
	list.Image(ui.Image{Source: checker(image.Pt(32, 32))})
	list.Rect(ui.Rect{Box: ui.At(32, 0, 32, 16), Color: blitless.Color{R: 1, G: 1, B: 1, A: 0.5}})
	list.Rect(ui.Rect{Box: ui.At(32, 16, 32, 16), Color: green})
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		r := newRig(t, dev, 64, 32)
		for buffer, half := range map[blitless.ColorBuffer]int{blitless.HDRColor: 188, blitless.LDRColor: 188, blitless.EncodedColor: 128} {
			for _, samples := range []int{1, 4} {
				frame := over(black, &list)
				s := &frame.Stacks[0]
				s.RenderScale, s.Color, s.MSAA, s.Overlays[0].Resolution = 0.5, buffer, samples, blitless.SceneResolution
				pic := r.draw(frame)
				pixeltest.Expect(t, pic, image.Rect(0, 0, 30, 32), gray(half), 1)
				pixeltest.Expect(t, pic, image.Rect(34, 0, 64, 14), gray(half), 1)
				pixeltest.Expect(t, pic, image.Rect(34, 18, 64, 32), greenCodes, 0)
			}
		}
	})
}

func TestOneListServesViewsOfDifferentSizes(t *testing.T) {
	var list ui.List
	list.Rect(ui.Rect{Box: ui.Box{Width: 4, Height: 4, Anchor: ui.BottomRight}, Color: green})
	left, right := over(red, &list).Stacks[0], over(blue, &list).Stacks[0]
	left.Viewport, right.Viewport = blitless.Viewport{Width: 0.25, Height: 1}, blitless.Viewport{X: 0.25, Width: 0.75, Height: 1}
	hud := blitless.Stack{Viewport: blitless.Viewport{Width: 1, Height: 0.5}, Overlays: left.Overlays}
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		r, frame := newRig(t, dev, 64, 32), &blitless.Frame{Stacks: []blitless.Stack{left, right, hud}}
		for range 2 {
			pixeltest.ExpectFunc(t, r.draw(frame), image.Rect(0, 0, 64, 32), func(x, y int) [4]int {
				switch p := image.Pt(x, y); {
				case p.In(image.Rect(12, 28, 16, 32)), p.In(image.Rect(60, 28, 64, 32)), p.In(image.Rect(60, 12, 64, 16)):
					return greenCodes
				case x < 16:
					return redCodes
				}
				return blueCodes
			}, 0)
		}
	})
}
