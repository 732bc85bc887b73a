package blitless_test

import (
	"image"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/go-gl/mathgl/mgl32"
)

// ending is how a plan ends: its final pass, and its number of full-screen passes.
type ending struct {
	final  blitless.Kind
	passes int
}

// The literal column is URP's rule for which pass writes the back buffer.
func TestFinalPass(t *testing.T) {
	graded := effects(&post.Vignette{Intensity: 0.3}, &post.Tonemap{})
	after := func(step *blitless.Step) []blitless.Pass {
		return []blitless.Pass{swapPass(blitless.AfterRenderingPostProcessing, step)}
	}
	hud := overlays(pixeltest.Flat(green))
	const none, uber, finalPost, blit, custom = blitless.None, blitless.UberPost, blitless.FinalPost, blitless.FinalBlit, blitless.Custom
	for _, tt := range []struct {
		name              string
		stack             blitless.Stack
		capture           blitless.Capture
		literal, compiled ending
	}{
		{name: "no intermediate", literal: ending{none, 0}, compiled: ending{none, 0}},
		{name: "an intermediate and no effects", stack: blitless.Stack{Color: blitless.HDRColor}, literal: ending{blit, 1}, compiled: ending{blit, 1}},
		{name: "a linear upscale", stack: blitless.Stack{RenderScale: 0.7}, literal: ending{blit, 1}, compiled: ending{blit, 1}},
		{name: "MSAA that the output lacks", stack: blitless.Stack{MSAA: 4}, literal: ending{blit, 1}, compiled: ending{none, 0}},
		{name: "effects", stack: blitless.Stack{Post: graded}, literal: ending{uber, 1}, compiled: ending{uber, 1}},
		{name: "effects and a linear upscale", stack: blitless.Stack{Post: graded, RenderScale: 0.7}, literal: ending{uber, 1}, compiled: ending{uber, 1}},
		{name: "effects and FXAA", stack: blitless.Stack{Post: graded, Antialias: &post.FXAA{}}, literal: ending{finalPost, 2}, compiled: ending{finalPost, 2}},
		{
			name: "effects and a point upscale", stack: blitless.Stack{Post: graded, RenderScale: 0.5, Upscale: blitless.Point},
			literal: ending{finalPost, 2}, compiled: ending{finalPost, 2},
		},
		{
			name: "effects and FSR", stack: blitless.Stack{Post: graded, RenderScale: 0.5, Upscale: post.FSR{}, Sharpen: &post.Sharpen{Amount: 0.9}},
			literal: ending{finalPost, 3}, compiled: ending{finalPost, 3},
		},
		{
			name: "effects, TAA and sharpening", stack: blitless.Stack{Post: graded, Antialias: &post.TAA{}, Sharpen: &post.Sharpen{Amount: 0.9}},
			literal: ending{finalPost, 3}, compiled: ending{finalPost, 3},
		},
		{name: "a custom pass after effects", stack: blitless.Stack{Post: graded, Passes: after(soften())}, literal: ending{blit, 3}, compiled: ending{custom, 2}},
		{name: "a per-pixel one", stack: blitless.Stack{Post: graded, Passes: after(identity())}, literal: ending{blit, 3}, compiled: ending{custom, 1}},
		{name: "a custom effect comes last", stack: blitless.Stack{AfterAA: effects(soften()), Overlays: hud}, literal: ending{blit, 2}, compiled: ending{custom, 1}},
		{name: "a capture", stack: blitless.Stack{Post: graded}, capture: blitless.CaptureWithUI, literal: ending{blit, 2}, compiled: ending{uber, 1}},
		{name: "native UI", stack: blitless.Stack{RenderScale: 0.257, Overlays: hud}, literal: ending{blit, 2}, compiled: ending{blit, 1}},
		{
			name:    "a run of per-pixel effects",
			stack:   blitless.Stack{Post: effects(identity(), &post.Exposure{Stops: 1}, identity(), &post.Tonemap{}), AfterAA: effects(identity())},
			literal: ending{blit, 6}, compiled: ending{custom, 1},
		},
		{
			name: "the whole tail",
			stack: blitless.Stack{
				RenderScale: 0.7, Post: effects(&post.Bloom{Threshold: 1, Intensity: 1}, &post.Tonemap{}), Antialias: &post.FXAA{},
				Upscale: post.FSR{}, Sharpen: &post.Sharpen{Amount: 0.9}, Overlays: hud,
			},
			literal: ending{blit, 5}, compiled: ending{finalPost, 4},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			target := gpu.TargetDesc{Size: fullHD, Format: gpu.SRGBA8}
			if tt.stack.Camera.Draw = pixeltest.Flat(red); tt.stack.Overlays != nil {
				target.Format = gpu.RGBA8
			}
			for literal, want := range map[bool]ending{true: tt.literal, false: tt.compiled} {
				plan := explainOn(t, &blitless.Frame{Stacks: []blitless.Stack{tt.stack}, Capture: tt.capture, Literal: literal}, target)
				if got := (ending{plan.Stacks[0].FinalPass, plan.FullScreenPasses}); got != want {
					t.Errorf("literal %v: got %v with %d full-screen passes, want %v with %d: %s", literal, got.final, got.passes, want.final, want.passes, passNames(plan))
				}
			}
		})
	}
}

func TestAvoidedBlitSavesItsReadsAndWrites(t *testing.T) {
	frame := frameOf(blitless.Stack{Camera: camera(pixeltest.Flat(red)), Color: blitless.EncodedColor, AfterAA: effects(soften())})
	compiled := explain(t, frame)
	frame.Literal = true
	literal := explain(t, frame)
	blit := literal.Passes[len(literal.Passes)-1]
	if want := int64(2 * 1920 * 1080 * 4); blit.BytesRead+blit.BytesWritten != want || literal.BytesPerFrame-compiled.BytesPerFrame != want {
		t.Errorf("the blit moves %d bytes and the plans differ by %d, want %d", blit.BytesRead+blit.BytesWritten, literal.BytesPerFrame-compiled.BytesPerFrame, want)
	}
}

func TestSceneThatTheOutputCanTakeNeedsNoTexture(t *testing.T) {
	frame := frameOf(blitless.Stack{Camera: camera(corners()), Color: blitless.EncodedColor, Overlays: overlays(pixeltest.Flat(green))})
	plan := explainOn(t, frame, gpu.TargetDesc{Size: fullHD, Depth: true, Origin: gpu.BottomLeft})
	if plan.IntermediateBytes != 0 || plan.FullScreenPasses != 0 || plan.Passes[1].RenderPass != 0 {
		t.Errorf("want the scene and the UI in one render pass on the output, got %s with %d bytes of textures", passNames(plan), plan.IntermediateBytes)
	}
	if depth := plan.Passes[0].Depth; depth.Load != gpu.Clear || depth.Store != gpu.Discard {
		t.Errorf("depth has %v and %v, want clear and discard", depth.Load, depth.Store)
	}
}

func TestEachPassSaysWhyItIsThere(t *testing.T) {
	for _, tt := range []struct {
		stack  blitless.Stack
		target gpu.TargetDesc
		want   string
	}{
		{stack: blitless.Stack{RenderScale: 0.5}, want: "from 960x540 to 1920x1080"},
		{stack: blitless.Stack{}, want: "cannot blend"},
		{stack: blitless.Stack{Color: blitless.HDRColor}, want: "RGBA16F"},
		{stack: blitless.Stack{Color: blitless.EncodedColor}, want: "needs depth"},
		{stack: blitless.Stack{Color: blitless.EncodedColor, MSAA: 4}, target: gpu.TargetDesc{Depth: true, Samples: 2}, want: "4 samples"},
		{stack: blitless.Stack{Post: effects(soften())}, want: `"soften" samples around each pixel`},
	} {
		tt.stack.Camera.Draw, tt.target.Size = corners(), fullHD
		plan := explainOn(t, frameOf(tt.stack), tt.target)
		if last := plan.Passes[len(plan.Passes)-1]; !strings.Contains(last.Why, tt.want) || last.Remedy == "" {
			t.Errorf("got reason %q and remedy %q, want %q and a remedy", last.Why, last.Remedy, tt.want)
		}
	}
}

func TestRemedyNamesEveryStepThatKeepsThePass(t *testing.T) {
	plan := explain(t, frameOf(blitless.Stack{Camera: camera(corners()), Post: effects(&post.Vignette{Intensity: 1}, &post.Tonemap{})}))
	if got := plan.Passes[1].Remedy; !strings.Contains(got, "vignette") || !strings.Contains(got, "tonemap") {
		t.Errorf("the remedy is %q", got)
	}
}

func TestUnreadWorkIsCulledAndDeadTexturesAreShared(t *testing.T) {
	unread := blitless.NewPass("unread", blitless.AfterRenderingTransparents, func(r *blitless.Recorder) {
		r.Copy(r.Color(), r.NewTexture(blitless.TextureDesc{}))
	})
	stack := blitless.Stack{Camera: camera(pixeltest.Flat(red)), Passes: []blitless.Pass{unread}}
	for range 9 {
		stack.Post = append(stack.Post, soften())
	}
	plan := explainOn(t, frameOf(stack, blitless.Stack{Camera: camera(corners()), Target: &blitless.RenderTexture{Size: image.Pt(64, 64)}}), gpu.TargetDesc{Size: fullHD})
	if len(plan.Passes) != 10 || plan.IntermediateBytes != 2*1920*1080*8 {
		t.Errorf("want the scene and nine effects on two textures, got %s on %d bytes", passNames(plan), plan.IntermediateBytes)
	}
}

func TestPlanSaysWhatLimitsHiding(t *testing.T) {
	stack := blitless.Stack{Camera: camera(corners()), Post: effects(&post.Tonemap{}), Antialias: &post.FXAA{}, Overlays: overlays(pixeltest.Flat(red))}
	if notes := explain(t, frameOf(stack)).Notes; len(notes) != 0 {
		t.Errorf("nothing limits it, but the plan says %q", notes)
	}
	stack.Post = effects(&post.Bloom{Intensity: 1})
	if notes := strings.Join(explain(t, frameOf(stack)).Notes, "\n"); !strings.Contains(notes, "bloom") {
		t.Errorf("bloom limits it, but the plan says %q", notes)
	}
}

func TestMSAAResolvesStraightIntoARenderTexture(t *testing.T) {
	minimap := &blitless.RenderTexture{Size: image.Pt(64, 64)}
	plan := explain(t, frameOf(blitless.Stack{Target: minimap, Camera: camera(corners()), MSAA: 4}, showing(minimap)))
	if plan.Stacks[0].FinalPass != blitless.None {
		t.Errorf("want no copy after the resolve, got %s", passNames(plan))
	}
}

func TestRunOfEffectsSplitsWhereUniformsRunOut(t *testing.T) {
	stack, matrix := blitless.Stack{Camera: camera(corners())}, mgl32.Ident4()
	for range 60 { // 240 vectors, where a device need have only 224
		stack.Post = append(stack.Post, perPixel("mix", "m * color", blitless.Mat4("m", &matrix)))
	}
	if plan := explain(t, frameOf(stack)); plan.FullScreenPasses != 2 {
		t.Errorf("got %d full-screen passes, want 2", plan.FullScreenPasses)
	}
}
