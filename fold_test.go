package blitless_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/shader"
)

// solid returns a scene of opaque boxes that says so.
func solid(boxes ...pixeltest.Box) *pixeltest.Boxes {
	return &pixeltest.Boxes{List: boxes, Folds: true}
}

var (
	leftHalf = blitless.Viewport{Width: 0.5, Height: 1}
	window   = gpu.TargetDesc{Size: fullHD, Depth: true, Origin: gpu.BottomLeft}
)

func model() *pixeltest.Boxes {
	return solid(pixeltest.Box{Rect: leftHalf, Color: blitless.Gray(3), Distance: 4})
}

func custom(name, code string) *blitless.Step {
	return &blitless.Step{Code: shader.File{Name: name, Text: code}}
}

// reinhardCode returns the 8-bit code of a grey under the curve x / (1 + x).
func reinhardCode(light float32) int { return int(255*blitless.EncodeSRGB(light/(1+light)) + 0.5) }

func reinhard() *post.Tonemap { return &post.Tonemap{Curve: post.Reinhard} }

const pixels1080 = 1920 * 1080

func TestEverydayFramesCostWhatTheirAttachmentsDo(t *testing.T) {
	msaaWindow := window
	msaaWindow.Samples = 4
	graded := effects(&post.Exposure{Stops: 0.5}, &post.Vignette{Intensity: 0.3}, &post.Tonemap{Curve: post.ACES}, identity())
	for _, tt := range []struct {
		name          string
		stack         blitless.Stack
		target        gpu.TargetDesc
		caps          gpu.Caps
		passes        int
		bytesPerPixel float64
	}{
		{"no effects", blitless.Stack{}, window, gpu.WebGL2(), 0, 4},
		{"a multisampled window", blitless.Stack{MSAA: 4, Post: effects(reinhard())}, msaaWindow, gpu.WebGL2(), 0, 4},
		{"a resolve into the output", blitless.Stack{MSAA: 4, Post: effects(reinhard())}, window, gpu.WebGL2(), 0, 16 + 16 + 4},
		{"a resolve on the tile", blitless.Stack{MSAA: 4, Post: effects(reinhard())}, window, gpu.Mobile(), 1, 4 + 4 + 4},
		{"grading under a HUD", blitless.Stack{Post: graded, Overlays: overlays(pixeltest.Flat(green))}, window, gpu.WebGL2(), 0, 4},
		{"FXAA", blitless.Stack{Post: effects(reinhard()), Antialias: &post.FXAA{}}, window, gpu.WebGL2(), 1, 4 + 4 + 4},
		{"MSAA and an upscale", blitless.Stack{MSAA: 4, RenderScale: 0.5, Post: effects(reinhard())}, window, gpu.Mobile(), 1, 1 + 1 + 4},
		{"an output with no depth", blitless.Stack{Post: effects(reinhard())}, gpu.TargetDesc{Size: fullHD}, gpu.WebGL2(), 1, 4 + 4 + 4},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tt.stack.Camera.Draw = model()
			p, err := blitless.Explain(frameOf(tt.stack), blitless.Output{Target: tt.target}, tt.caps)
			pixeltest.Check(t, err)
			if want := int64(tt.bytesPerPixel * pixels1080); p.FullScreenPasses != tt.passes || p.BytesPerFrame != want {
				t.Errorf("got %d passes and %d bytes, want %d and %d: %s", p.FullScreenPasses, p.BytesPerFrame, tt.passes, want, passNames(p))
			}
		})
	}
}

func TestWhatStopsAFoldIsNamed(t *testing.T) {
	lastReason := func(stack blitless.Stack) (passes int, reason string) {
		p := explainOn(t, frameOf(stack), window)
		last := p.Passes[len(p.Passes)-1]
		return p.FullScreenPasses, last.Why + "; " + last.Remedy
	}
	for want, code := range map[string]string{
		"":                   "vec4 effect(vec4 c, vec2 at) { return c * sceneDepth(at) * scenePosition(at).z * at.x; }",
		"uses fwidth":        "vec4 effect(vec4 c, vec2 uv) { return fwidth(c); }",
		"uses gl_FragCoord":  "vec4 effect(vec4 c, vec2 uv) { return c * gl_FragCoord.x; }",
		"uses gl_PointCoord": "vec4 effect(vec4 c, vec2 uv) { return c * gl_PointCoord.x; }",
		"in or out variable": "in vec2 vUv; vec4 effect(in vec4 c, vec2 uv) { return c; }",
		"operations a pixel": "vec4 effect(vec4 c, vec2 uv) { for (int x = 0; x < 9; x++) for (int y = 0; y < 9; y++) c = sin(c * c) + cos(c); return c; }",
	} {
		passes, reason := lastReason(blitless.Stack{Camera: camera(model()), Post: effects(custom("mine", code))})
		if (passes == 0) != (want == "") || !strings.Contains(reason, want) {
			t.Errorf("%s gives %d passes, because %s; want %q", code, passes, reason, want)
		}
	}
	for _, body := range []string{
		"return c * sceneDepth(uv + 0.1);", "uv.x += 0.1; return c * sceneDepth(uv);", "uv = uv.yx; return c * sceneDepth(uv);",
		"move(uv); return c * sceneDepth(uv);", "{ vec2 uv = vec2(0.5); return c * sceneDepth(uv); }", "++uv; return c * sceneDepth(uv);",
		"(uv).x = 0.5; return c * sceneDepth(uv);", "\n#define CENTRE(p) p.x = 0.5\nCENTRE(uv); return c * sceneDepth(uv);",
	} {
		code := "vec4 effect(vec4 c, vec2 uv) { " + body + " }"
		if strings.Contains(body, "move") {
			code = "void move(inout vec2 p) { p *= 0.5; }" + code
		}
		if _, reason := lastReason(blitless.Stack{Camera: camera(model()), Post: effects(custom("mine", code))}); !strings.Contains(reason, "scene depth") {
			t.Errorf("%s reads another pixel's depth, but the plan says %s", body, reason)
		}
	}
	foreign := blitless.ForeignFunc(true, func(*blitless.DrawContext) error { return nil })
	for want, drawer := range map[string]blitless.Drawer{"colour to display": corners(), "graphics API itself": foreign} {
		if passes, reason := lastReason(blitless.Stack{Camera: camera(drawer), Post: effects(reinhard())}); passes != 1 || !strings.Contains(reason, want) {
			t.Errorf("got %d passes, because %s; want 1 and %q", passes, reason, want)
		}
	}
}

func TestFoldedStepsSeeTheBackgroundThePlaceAndTheDepth(t *testing.T) {
	show := perPixel("show", "vec4(color.r, uv.y, min(sceneDepth(uv) / 8.0, 1.0), 1.0)")
	show.Space = blitless.Encoded
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, origin := range origins {
			pipe := pixeltest.Pipeline(t, dev)
			pic := pixeltest.Draw(t, pipe, frameOf(blitless.Stack{
				Camera: blitless.Camera{Draw: model(), Background: blitless.Gray(1)}, Post: effects(reinhard(), show), Viewport: blitless.Viewport{Y: 0.5, Width: 1, Height: 0.5},
			}), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 16), Depth: true, Origin: origin}))
			pixeltest.ExpectFunc(t, pic, image.Rect(0, 8, 8, 16), func(x, y int) [4]int {
				down := 255 * (2*(y-8) + 1) / 16
				if x < 4 {
					return [4]int{reinhardCode(3), down, 128, 255}
				}
				return [4]int{reinhardCode(1), down, 255, 255}
			}, 1)
			if p := pipe.Plan(); p.IntermediateBytes != 0 {
				t.Errorf("want no texture, got %s", passNames(p))
			}
		}
	})
}

func TestABlackBackgroundIsAClearOnlyIfEveryStepKeepsBlack(t *testing.T) {
	keeping := effects(&post.Exposure{Stops: 1}, &post.WhiteBalance{Temperature: 30}, &post.Vignette{Intensity: 0.5, Color: blitless.Gray(1)})
	lift := perPixel("lift", "vec4(color.rgb + 1.0, 1.0)")
	right := image.Rect(4, 0, 8, 8)
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 8), Depth: true})
		expect := func(frame *blitless.Frame, code, draws int) {
			t.Helper()
			before := dev.Stats().Draws
			pixeltest.Expect(t, pixeltest.Draw(t, pipe, frame, out), right, grey(code), 0)
			if got := dev.Stats().Draws - before; got != draws {
				t.Errorf("%s took %d draws, want %d", passNames(pipe.Plan()), got, draws)
			}
		}
		for _, curve := range []post.Curve{post.Neutral, post.ACES, post.AgX, post.Reinhard} {
			for _, step := range keeping {
				frame := frameOf(blitless.Stack{Camera: camera(model()), Post: effects(step, &post.Tonemap{Curve: curve})})
				expect(frame, 0, 1)
				frame.Literal = true // which runs the steps on the background, and so checks their promise
				expect(frame, 0, 2)
			}
		}
		expect(frameOf(blitless.Stack{Camera: camera(model()), Post: effects(lift, reinhard())}), reinhardCode(1), 2)

		fading := frameOf(blitless.Stack{Camera: camera(model()), Post: effects(reinhard())})
		expect(fading, 0, 1)
		compiled := dev.Stats().Compiled
		fading.Stacks[0].Camera.Background = blitless.Gray(1)
		expect(fading, reinhardCode(1), 2)
		fading.Stacks[0].Camera.Background = blitless.Gray(0)
		expect(fading, 0, 1)
		if dev.Stats().Compiled != compiled {
			t.Error("a change of background compiled a shader")
		}
	})
}

func TestFoldedBackgroundFollowsTheBranchThatIsCompiled(t *testing.T) {
	ramp := custom("ramp", "#if 1\nvec4 effect(vec4 c, vec2 at) { return vec4(at.xxx, 1.0); }\n#else\nvec4 effect(vec4 c, vec2 uv) { return c; }\n#endif")
	ramp.Space = blitless.Encoded
	dev := gputest.Device(t)
	pic := pixeltest.Render(t, dev, frameOf(blitless.Stack{Camera: camera(model()), Post: effects(ramp)}),
		pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 2), Depth: true}))
	pixeltest.ExpectFunc(t, pic, all(pic), func(x, _ int) [4]int { return grey(255 * (2*x + 1) / 16) }, 1)
}

func TestFoldedEffectOfTheWrongTypeIsBlamedByFileAndLine(t *testing.T) {
	dev := gputest.Device(t)
	frame := frameOf(blitless.Stack{Camera: camera(model()), Post: effects(reinhard(), custom("mine.glsl", "\nvec3 effect(vec4 c, vec2 uv) { return c.rgb; }"))})
	err := pixeltest.Pipeline(t, dev).Render(frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 2), Depth: true}))
	wantError(t, err, "mine.glsl:2")
}

func TestEffectsThatADrawerHasNoRoomForStayInAPass(t *testing.T) {
	grade := perPixel("grade", "color * a(uv) * b(uv) * c(uv)")
	for _, name := range []string{"a", "b", "c"} {
		grade.Inputs = append(grade.Inputs, blitless.Input{Name: name, From: blitless.NewHDRImage(image.Pt(1, 1))})
	}
	for _, scale := range []float32{1, 0.5} {
		p := explainOn(t, frameOf(blitless.Stack{Camera: camera(model()), MSAA: 4, RenderScale: scale, Post: effects(reinhard(), grade)}), window)
		for _, pass := range p.Passes {
			if len(pass.Folded) > 0 || p.FullScreenPasses != 1 {
				t.Errorf("at scale %v, %q runs %q, and the passes are %s; want no fold and one pass", scale, pass.Name, pass.Folded, passNames(p))
			}
		}
	}
}

func TestDisplayColorIsOfferedOnlyWhereItWorks(t *testing.T) {
	p := explainOn(t, frameOf(blitless.Stack{Camera: camera(corners()), Post: effects(&post.Bloom{Intensity: 1}, reinhard())}), window)
	if last := p.Passes[len(p.Passes)-1]; strings.Contains(last.Remedy, "display") || !strings.Contains(last.Why, "bloom threshold") {
		t.Errorf("bloom needs the scene in a texture, but the plan says: %s; %s", last.Why, last.Remedy)
	}
}

func TestScenePositionIsInTheCamerasSpace(t *testing.T) {
	show := perPixel("show", "vec4(scenePosition(uv) * vec3(0.125, 0.125, -0.125) + vec3(0.5, 0.5, 0.0), 1.0)")
	show.Space = blitless.Encoded
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, folds := range []bool{false, true} {
			wall := &pixeltest.Boxes{List: []pixeltest.Box{{Color: red, Distance: 4}}, Folds: folds}
			// At 90 degrees, the view is 8 units wide and high at a distance of 4.
			frame := frameOf(blitless.Stack{Camera: blitless.Camera{Draw: wall, Lens: blitless.Lens{FOV: 90}}, Post: effects(show)})
			pic := pixeltest.Render(t, dev, frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 8), Depth: true}))
			pixeltest.ExpectFunc(t, pic, all(pic), func(x, y int) [4]int { return [4]int{255 * (2*x + 1) / 16, 255 * (15 - 2*y) / 16, 128, 255} }, 1)
		}
	})
}

// A pixel of a supersampled picture is the mean of the displayed colours within it.
func TestFoldedEdgesMatchASupersampledPicture(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		if dev.Caps().Samples(gpu.RGBA8, 4) < 4 {
			t.Skip("the device has no MSAA")
		}
		const bright, factor = 50, 8
		draw := func(size image.Point, samples, msaa int, scale float32) *blitless.Picture {
			edge := solid(pixeltest.Box{Rect: blitless.Viewport{X: -1, Y: 0.5, Width: 3, Height: 3}, Color: blitless.Gray(bright), Distance: 2, Tilt: 0.3})
			frame := frameOf(blitless.Stack{Camera: camera(edge), MSAA: msaa, RenderScale: scale, Post: effects(reinhard())})
			return pixeltest.Render(t, dev, frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: size, Samples: samples, Depth: true, Origin: gpu.BottomLeft}))
		}
		size := image.Pt(64, 32)
		fine := draw(size.Mul(factor), 1, 1, 1)
		// The error is how far the edge strays in each column, in the scene's pixels.
		strays := func(pic *blitless.Picture, scale float64) float64 {
			var squares float64
			for x := range size.X {
				var sum float64
				for y := range size.Y * factor {
					for dx := range factor {
						sum += float64(pic.At(x, y/factor)[1]-fine.At(x*factor+dx, y)[1]) / (factor * factor)
					}
				}
				squares += sum * sum
			}
			return scale * math.Sqrt(squares/float64(size.X))
		}
		// Rounding to whole pixels strays by 1/√12 = 0.29, and to quarters by a quarter of that.
		for name, got := range map[string]float64{
			"a resolve": strays(draw(size, 1, 4, 1), 1), "a multisampled output": strays(draw(size, 4, 4, 1), 1), "an upscale": strays(draw(size, 1, 4, 0.5), 0.5),
		} {
			if got > 0.1 {
				t.Errorf("through %s, the edge strays by %.3f pixels, want at most 0.1", name, got)
			}
		}
	})
}

func TestDisplayColorBlendsAfterTheCurve(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		veil := pixeltest.NewBoxes(pixeltest.Box{Rect: leftHalf, Color: blitless.Color{R: 3, G: 3, B: 3, A: 0.25}, Distance: 1})
		frame := frameOf(blitless.Stack{Camera: blitless.Camera{Draw: veil, Background: blitless.Gray(0.25)}, Color: blitless.DisplayColor, Post: effects(reinhard())})
		for _, format := range eightBitFormats {
			for _, frame.Literal = range []bool{true, false} {
				pipe := pixeltest.Pipeline(t, dev)
				pic := pixeltest.Draw(t, pipe, frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 4), Depth: true, Format: format}))
				pixeltest.Expect(t, pic, image.Rect(0, 0, 4, 4), grey((reinhardCode(3)+3*reinhardCode(0.25))/4), 1)
				pixeltest.Expect(t, pic, image.Rect(4, 0, 8, 4), grey(reinhardCode(0.25)), 1)
				if p := pipe.Plan(); format == gpu.RGBA8 && p.FullScreenPasses != 0 {
					t.Errorf("want no pass, got %s", passNames(p))
				}
			}
		}
	})
}

func TestDisplayColorIsRefusedWhereItCannotWork(t *testing.T) {
	for cause, stack := range map[string]blitless.Stack{
		"needs the finished scene": {Camera: camera(corners()), Post: effects(&post.Bloom{Intensity: 1}, reinhard())},
		"temporal":                 {Camera: camera(corners()), Post: effects(reinhard()), Antialias: &post.TAA{}},
		"uses fwidth":              {Camera: camera(corners()), Post: effects(perPixel("edges", "fwidth(color)"))},
		"graphics API":             {Camera: camera(blitless.ForeignFunc(false, func(*blitless.DrawContext) error { return nil }))},
		"stack's cameras":          {Camera: camera(corners()), Passes: []blitless.Pass{swapPass(blitless.AfterRenderingTransparents, soften())}},
	} {
		stack.Color = blitless.DisplayColor
		_, err := blitless.Explain(frameOf(stack), blitless.Output{Target: window}, gpu.WebGL2())
		wantError(t, err, "stack 1", "display", cause)
	}
}

func TestStillFoldedSceneIsKeptUnderAChangingHUD(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, msaa := range []int{1, 4} {
			scene, hud := model(), pixeltest.Checker(image.Rect(0, 0, 4, 4))
			recorded := &counted{Drawer: scene}
			frame := frameOf(blitless.Stack{Camera: camera(recorded), MSAA: msaa, Post: effects(reinhard()), Overlays: overlays(hud)})
			pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(64, 8), Depth: true})
			pixeltest.Check(t, pipe.Warm(frame, out))
			warmed, recordings := dev.Stats().Compiled, recorded.recordings
			// run returns the draw calls of the last of some frames, each of which must look right.
			run := func(change func()) (draws int) {
				for range 12 {
					change()
					before := dev.Stats().Draws
					pic := pixeltest.Draw(t, pipe, frame, out)
					draws = dev.Stats().Draws - before
					pixeltest.Expect(t, pic, image.Rect(0, 4, 32, 8), grey(reinhardCode(scene.List[0].Color.R)), 1)
					pixeltest.ExpectFunc(t, pic, hud.List[0].Pixels, pixeltest.CheckerCodes, 0)
				}
				return draws
			}
			hud.Silent = true
			if draws := run(func() { hud.List[0].Pixels.Max.X++ }); draws != 2 {
				t.Errorf("a still scene takes %d draws, want a copy and the HUD: %s", draws, passNames(pipe.Plan()))
			}
			run(func() { scene.List[0].Color = blitless.Gray(scene.List[0].Color.R * 0.9) })
			if p := pipe.Plan(); p.FullScreenPasses != 0 && !dev.Caps().TileResolve {
				t.Errorf("a moving scene keeps its copy: %s", passNames(p))
			}
			if dev.Stats().Compiled != warmed || recorded.recordings != recordings {
				t.Error("pausing compiled or recorded something after Warm")
			}
		}
	})
}

func TestHiddenPixelsOfAFoldedSceneAreNotShaded(t *testing.T) {
	dev := gputest.Device(t)
	out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(32, 32), Depth: true})
	hidden := image.Rect(4, 2, 20, 12)
	pic := pixeltest.Render(t, dev, frameOf(blitless.Stack{
		Camera: blitless.Camera{Draw: solid(pixeltest.Box{Color: red, Distance: 1}), Background: blue}, Post: effects(identity()), Overlays: overlays(&liar{hidden}),
	}), out)
	pixeltest.Expect(t, pic, image.Rect(0, 12, 32, 32), redCodes, 0)
	if got := pixeltest.Codes(pic, 10, 5); got == redCodes || got == blueCodes {
		t.Errorf("a hidden pixel was shaded %v", got)
	}
}

func TestHDRBuffersArePackedOnlyBeforeAToneCurve(t *testing.T) {
	software := gpu.WebGL2()
	software.Software = true
	for name, tt := range map[string]struct {
		change func(*blitless.Frame, *blitless.Output, *gpu.Caps)
		want   gpu.Format
	}{
		"by default":    {func(*blitless.Frame, *blitless.Output, *gpu.Caps) {}, gpu.R11G11B10F},
		"with no curve": {func(f *blitless.Frame, _ *blitless.Output, _ *gpu.Caps) { f.Stacks[0].Post = f.Stacks[0].Post[:1] }, gpu.RGBA16F},
		"if precise":    {func(f *blitless.Frame, _ *blitless.Output, _ *gpu.Caps) { f.Precise = true }, gpu.RGBA16F},
		"if sharpened": {func(f *blitless.Frame, _ *blitless.Output, _ *gpu.Caps) {
			f.Stacks[0].Sharpen = &post.Sharpen{Amount: 1}
		}, gpu.RGBA16F},
		"if read after the curve": {func(f *blitless.Frame, _ *blitless.Output, _ *gpu.Caps) { f.Stacks[0].Post = effects(&halfMapped{}) }, gpu.RGBA16F},
		"with alpha":              {func(_ *blitless.Frame, o *blitless.Output, _ *gpu.Caps) { o.Transparent = true }, gpu.RGBA16F},
		"in software":             {func(_ *blitless.Frame, _ *blitless.Output, c *gpu.Caps) { *c = software }, gpu.RGBA16F},
	} {
		frame := frameOf(blitless.Stack{Camera: camera(corners()), MSAA: 4, Post: effects(&post.Bloom{Intensity: 1}, reinhard())})
		out, caps := blitless.Output{Target: window}, gpu.WebGL2()
		tt.change(frame, &out, &caps)
		p, err := blitless.Explain(frame, out, caps)
		pixeltest.Check(t, err)
		for _, texture := range p.Textures {
			isBloom := strings.HasPrefix(texture.Name, "bloom")
			if texture.Format.Float() && texture.Format != tt.want && !(isBloom && out.Transparent) {
				t.Errorf("%s, %q is %v, want %v", name, texture.Name, texture.Format, tt.want)
			}
		}
	}
}

// halfMapped shows the scene with a tone curve on one side, and without it on the other.
type halfMapped struct{}

func (*halfMapped) RecordEffect(r *blitless.Recorder) {
	compare := perPixel("compare", "uv.x < 0.5 ? color : before(uv)")
	compare.Inputs = []blitless.Input{{Name: "before", From: r.Color()}}
	reinhard().RecordEffect(r)
	r.Apply(*compare)
}

func TestPackedColourIsRoundedToTheNearest(t *testing.T) {
	// From 0.5 on, red and green come in steps of 1/128, and blue in steps of 1/64.
	const step = 1.0 / 128
	color := blitless.Color{R: 0.5 + 0.9*step, G: 0.5 + 0.1*step, B: 0.5 + 1.9*step, A: 1}
	magnify := perPixel("magnify", "vec4((color.rgb - 0.5) * 32.0, 1.0)")
	code := func(light float32) int { return int(255*blitless.EncodeSRGB(light) + 0.5) }
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		box := pixeltest.NewBoxes(pixeltest.Box{Rect: leftHalf, Color: color})
		frame := frameOf(blitless.Stack{Camera: blitless.Camera{Draw: box, Background: color}, Color: blitless.PackedColor, Post: effects(magnify)})
		pic := pixeltest.Render(t, dev, frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 4)}))
		pixeltest.Expect(t, pic, all(pic), [4]int{code(0.25), 0, code(0.5), 255}, 1)
	})
}

func TestMSAAGoesAsFarAsTheDeviceDoes(t *testing.T) {
	caps := gpu.WebGL2()
	caps.SampleLimits[gpu.RGBA16F] = 2
	for color, want := range map[blitless.ColorBuffer]int{blitless.HDRColor: 2, blitless.LDRColor: 4} {
		p, err := blitless.Explain(frameOf(blitless.Stack{Camera: camera(corners()), MSAA: 16, Color: color}), blitless.Output{Target: window}, caps)
		pixeltest.Check(t, err)
		if got := p.Textures[0].Samples; got != want || !strings.Contains(strings.Join(p.Notes, ""), "MSAA is 16") {
			t.Errorf("the %v buffer has %d samples, want %d and a note; the notes are %q", color, got, want, p.Notes)
		}
	}
}

func TestDrawersUniformsReachBothShaders(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, spare := range []int{0, 1, 15} {
			program := &shader.Program{
				Uniforms: []shader.Uniform{{Name: "g", Type: shader.Float}, {Name: "tint", Type: shader.Vec4}}, SpareVaryings: spare,
				Vertex:   []shader.File{shader.FullScreen},
				Fragment: []shader.File{{Text: "out vec4 color; void main() { color = outputEncoded(vec4(g, tint.g, 0.0, 1.0)); }"}},
			}
			pic := pixeltest.Render(t, dev, frameOf(blitless.Stack{Camera: camera(blitless.DrawFunc(func(c *blitless.DrawContext) error {
				if err := c.Use(program); err != nil {
					return err
				}
				c.Set("g", 0.2)
				c.Set("tint", 0, 0.6, 0, 0)
				return c.Fill(program)
			}))}), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(2, 2)}))
			pixeltest.Expect(t, pic, all(pic), [4]int{51, 153, 0, 255}, 1)
		}
	})
}

func TestStandingStillLeavesAHeldTextureAlone(t *testing.T) {
	dev, subject := gputest.Device(t), pixeltest.Flat(red)
	photo := &blitless.RenderTexture{Size: image.Pt(4, 4), Hold: true}
	inset := showing(photo)
	inset.Viewport = leftHalf
	frame := frameOf(blitless.Stack{Target: photo, Camera: camera(subject)}, blitless.Stack{Camera: camera(model()), Post: effects(reinhard())}, inset)
	pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(8, 4), Depth: true})
	for range 12 {
		pixeltest.Expect(t, pixeltest.Draw(t, pipe, frame, out), image.Rect(0, 0, 4, 4), redCodes, 0)
		subject.List[0].Color = green
	}
}
