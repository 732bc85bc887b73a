package post_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/shader"
)

func explain(stack blitless.Stack, caps gpu.Caps) (*blitless.Plan, error) {
	stack.Camera = flat(grey(1))
	return blitless.Explain(frameOf(stack), blitless.Output{Target: gpu.TargetDesc{Size: image.Pt(1920, 1080)}}, caps)
}

func TestStepsTakeTheFewestPasses(t *testing.T) {
	custom := &blitless.Step{Code: shader.File{Name: "custom", Text: "vec4 effect(vec4 c, vec2 uv) { return c.bgra; }"}}
	look, hud := effects(&post.Bloom{Intensity: 1}, &post.Tonemap{}), overlay(pixeltest.Checker(image.Rect(0, 0, 9, 9)))
	for _, tt := range []struct {
		name   string
		stack  blitless.Stack
		passes int
		last   blitless.Kind
	}{
		{"every per-pixel effect, upscaled", blitless.Stack{RenderScale: 0.5, Post: wholeLook()[2:]}, 1, blitless.UberPost},
		{"a custom effect among them", blitless.Stack{Post: slices.Insert(wholeLook()[2:], 3, blitless.Effect(custom))}, 1, blitless.Custom},
		{"a lens effect that upscales too", blitless.Stack{RenderScale: 0.5, Post: effects(&post.LensDistortion{Intensity: 0.5}, &post.Tonemap{})}, 1, blitless.UberPost},
		{"fxaa", blitless.Stack{Post: look, Antialias: &post.FXAA{}, AfterAA: effects(&post.FilmGrain{})}, 2, blitless.FinalPost},
		{"fxaa, upscaled", blitless.Stack{RenderScale: 0.7, Post: look, Antialias: &post.FXAA{}, Overlays: hud}, 3, blitless.FinalBlit},
		{"smaa", blitless.Stack{Post: look, Antialias: &post.SMAA{}}, 3, blitless.FinalPost},
		{"ambient occlusion", blitless.Stack{Post: effects(&post.AmbientOcclusion{Intensity: 1}, &post.Tonemap{})}, 1, blitless.UberPost},
		{"depth of field", blitless.Stack{Post: effects(&post.DepthOfField{}, &post.Tonemap{})}, 1, blitless.UberPost},
		{"motion blur", blitless.Stack{Post: effects(&post.MotionBlur{Intensity: 1}, &post.Tonemap{})}, 1, blitless.UberPost},
		{"taa", blitless.Stack{Post: effects(&post.Tonemap{}), Antialias: &post.TAA{Sharpness: 1}}, 2, blitless.UberPost},
		{
			"fxaa, fsr, sharpening and a HUD",
			blitless.Stack{RenderScale: 0.7, Post: look, Antialias: &post.FXAA{}, Upscale: post.FSR{}, Sharpen: &post.Sharpen{Amount: 1}, Overlays: hud},
			4, blitless.FinalPost,
		},
	} {
		plan, err := explain(tt.stack, gpu.WebGL2())
		pixeltest.Check(t, err)
		if plan.FullScreenPasses != tt.passes || plan.Stacks[0].FinalPass != tt.last {
			t.Errorf("%s: %d full-screen passes end in %v, want %d ending in %v", tt.name, plan.FullScreenPasses, plan.Stacks[0].FinalPass, tt.passes, tt.last)
		}
	}
}

func TestAnEffectThatDoesNothingAddsNoPass(t *testing.T) {
	curve := &post.Tonemap{}
	want, err := explain(blitless.Stack{Post: effects(curve)}, gpu.WebGL2())
	pixeltest.Check(t, err)
	for name, stack := range map[string]blitless.Stack{
		"bloom":                {Post: effects(curve, &post.Bloom{Threshold: 1})},
		"chromatic aberration": {Post: effects(curve, &post.ChromaticAberration{})},
		"lens distortion":      {Post: effects(curve, &post.LensDistortion{Scale: 1})},
		"motion blur":          {Post: effects(curve, &post.MotionBlur{})},
		"ambient occlusion":    {Post: effects(curve, &post.AmbientOcclusion{})},
		"sharpening":           {Post: effects(curve), Sharpen: &post.Sharpen{Amount: -0.1}},
	} {
		got, err := explain(stack, gpu.WebGL2())
		pixeltest.Check(t, err)
		if len(got.Passes) != len(want.Passes) {
			t.Errorf("with %s the plan has %d passes, and without it %d", name, len(got.Passes), len(want.Passes))
		}
		if !strings.Contains(strings.Join(got.Notes, ""), name+" has nothing to do") {
			t.Errorf("no note says why %s is left out: %q", name, got.Notes)
		}
	}
}

func TestCombinationsThatCannotWorkSayWhy(t *testing.T) {
	bare := gpu.WebGL2()
	bare.FloatTargets = false
	if _, err := explain(blitless.Stack{Antialias: &post.TAA{}}, bare); err == nil || !strings.Contains(err.Error(), "float targets") {
		t.Errorf("TAA without float targets gives %v", err)
	}
	both := blitless.Stack{RenderScale: 0.5, Antialias: &post.TAA{}, Upscale: &post.TemporalUpscale{}}
	if _, err := explain(both, gpu.WebGL2()); err == nil || !strings.Contains(err.Error(), "temporal") {
		t.Errorf("TAA with a temporal upscaler gives %v", err)
	}
}
