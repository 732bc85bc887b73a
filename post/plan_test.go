package post_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/post/cube"
	"github.com/blitless/blitless/shader"
	"github.com/go-gl/mathgl/mgl32"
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
		{"a lens effect that upscales too", blitless.Stack{RenderScale: 0.5, Post: effects(&post.LensDistortion{}, &post.Tonemap{})}, 1, blitless.UberPost},
		{"fxaa", blitless.Stack{Post: look, Antialias: &post.FXAA{}, AfterAA: effects(&post.FilmGrain{})}, 2, blitless.FinalPost},
		{"fxaa, upscaled", blitless.Stack{RenderScale: 0.7, Post: look, Antialias: &post.FXAA{}, Overlays: hud}, 3, blitless.FinalBlit},
		{"taa", blitless.Stack{Post: effects(&post.Tonemap{}), Antialias: &post.TAA{Sharpness: 1}}, 3, blitless.UberPost},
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

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for _, v := range []float32{float32(math.NaN()), float32(math.Inf(1)), -1000} {
		color, wheel, center := blitless.Color{G: v}, mgl32.Vec4{3: v}, &mgl32.Vec2{0, v}
		stacks := map[string]blitless.Stack{
			"taa: sharpness":              {Antialias: &post.TAA{Sharpness: v}},
			"temporal upscale: sharpness": {Upscale: &post.TemporalUpscale{Sharpness: v}},
			"fxaa: preset":                {Antialias: &post.FXAA{Preset: 9}},
		}
		for setting, effect := range map[string]blitless.Effect{
			"bloom: threshold":               &post.Bloom{Threshold: v},
			"bloom: intensity":               &post.Bloom{Intensity: v},
			"bloom: scatter":                 &post.Bloom{Scatter: v},
			"bloom: clamp":                   &post.Bloom{Clamp: v},
			"bloom: tint":                    &post.Bloom{Tint: color},
			"bloom: levels":                  &post.Bloom{Levels: -1},
			"chromaticAberration: intensity": &post.ChromaticAberration{Intensity: v},
			"colorAdjust: contrast":          &post.ColorAdjust{Contrast: v},
			"colorAdjust: colorFilter":       &post.ColorAdjust{ColorFilter: color},
			"colorAdjust: hueShift":          &post.ColorAdjust{HueShift: v},
			"colorAdjust: saturation":        &post.ColorAdjust{Saturation: v},
			"exposure: stops":                &post.Exposure{Stops: v},
			"filmGrain: intensity":           &post.FilmGrain{Intensity: v},
			"filmGrain: response":            &post.FilmGrain{Response: v},
			"filmGrain: size":                &post.FilmGrain{Size: v},
			"lensDistortion: intensity":      &post.LensDistortion{Intensity: v},
			"lensDistortion: xMultiplier":    &post.LensDistortion{XMultiplier: v},
			"lensDistortion: yMultiplier":    &post.LensDistortion{YMultiplier: v},
			"lensDistortion: center":         &post.LensDistortion{Center: center},
			"lensDistortion: scale":          &post.LensDistortion{Scale: v},
			"liftGammaGain: lift":            &post.LiftGammaGain{Lift: wheel},
			"liftGammaGain: gamma":           &post.LiftGammaGain{Gamma: wheel},
			"liftGammaGain: gain":            &post.LiftGammaGain{Gain: wheel},
			"lut: fade":                      &post.LUT{Table: tableOf(2, swapRedAndBlue), Fade: v},
			"lut: it has no table":           &post.LUT{},
			"lut: the 3D table's size":       &post.LUT{Table: &cube.Table{Cube: &cube.Grid{}}},
			"sharpen: amount":                &post.Sharpen{Amount: v},
			"tonemap: curve":                 &post.Tonemap{Curve: 9},
			"vignette: intensity":            &post.Vignette{Intensity: v},
			"vignette: smoothness":           &post.Vignette{Smoothness: v},
			"vignette: color":                &post.Vignette{Color: color},
			"vignette: center":               &post.Vignette{Center: center},
			"whiteBalance: temperature":      &post.WhiteBalance{Temperature: v},
			"whiteBalance: tint":             &post.WhiteBalance{Tint: v},
		} {
			stacks[setting] = blitless.Stack{Post: effects(effect)}
		}
		for setting, stack := range stacks {
			if _, err := explain(stack, gpu.WebGL2()); err == nil || !strings.Contains(err.Error(), setting) {
				t.Errorf("%s = %v gives %v, want an error that names it", setting, v, err)
			}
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
