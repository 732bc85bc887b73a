package post

import (
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/post/setting"
	"github.com/blitless/blitless/shader"
)

// TAA is temporal anti-aliasing. It smooths edges, shading and thin detail by
// accumulating jittered samples over frames. It covers overlays at scene
// resolution, and leaves native UI alone. After a camera cut, call
// [blitless.Pipeline.ResetHistory].
//
// It needs a device with float targets.
type TAA struct {
	// Sharpness, from 0 to 1, makes up for the softness of a moving picture. It costs
	// four taps in the pass of the stack's effects, and does not affect the history.
	Sharpness float32
}

// Declare implements [setting.Declarer].
func (t *TAA) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "taa", Help: "Gather samples over frames.",
		Settings: []setting.Setting{
			temporalSharpness(&t.Sharpness),
		},
	}
}

// Check reports a setting that is out of range.
func (t *TAA) Check() error { return t.Declare().Check() }

func temporalSharpness(field *float32) setting.Setting {
	return setting.Number{Name: "sharpness", Field: field, Max: 1, Help: "Offsets the softness of a moving picture."}
}

// JitterPhases implements [blitless.Temporal].
func (*TAA) JitterPhases(float32) int { return 16 }

// RecordAntialias implements [blitless.Antialiaser].
func (t *TAA) RecordAntialias(r *blitless.Recorder) {
	now, _ := setting.Follow(r, t)
	recordTemporal(r, "taa", false)
	if blitless.EitherOf(r, t, func() bool { return t.Sharpness > 0 }) {
		r.Apply(temporalSharpen("taa", &now.Sharpness))
	}
}

// TemporalUpscale is [TAA] that accumulates its samples at native size, so a still
// picture gains detail that no single frame has. It also anti-aliases. The
// stack's effects run after it, at native size.
//
// It needs a device with float targets.
type TemporalUpscale struct {
	Sharpness float32 // as in [TAA]
}

// Declare implements [setting.Declarer].
func (t *TemporalUpscale) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "temporal upscale", Help: "Gather samples over frames, at native size.",
		Settings: []setting.Setting{
			temporalSharpness(&t.Sharpness),
		},
	}
}

// Check reports a setting that is out of range.
func (t *TemporalUpscale) Check() error { return t.Declare().Check() }

// JitterPhases implements [blitless.Temporal]. Each output pixel gets about eight samples.
func (*TemporalUpscale) JitterPhases(renderScale float32) int {
	return int(min(max(math.Ceil(float64(8/(renderScale*renderScale))), 16), 128))
}

// RecordUpscale implements [blitless.Upscaler].
func (t *TemporalUpscale) RecordUpscale(r *blitless.Recorder) {
	now, _ := setting.Follow(r, t)
	recordTemporal(r, "temporal upscale", true)
	if blitless.EitherOf(r, t, func() bool { return t.Sharpness > 0 }) {
		r.Apply(temporalSharpen("temporal upscale", &now.Sharpness))
	}
}

// recordTemporal records two passes. The first, at half the scene's size, finds where
// each surface was and for how many frames it has been seen. The second blends
// the new samples into the history.
func recordTemporal(r *blitless.Recorder, name string, native bool) {
	if !hasFloatTargets(r, name, "use SMAA, FXAA or FSR") {
		return
	}
	scene, view := r.Color(), r.View()
	// Each resampling blurs a history, so one that moves is kept short. An upscaler
	// has fewer samples for each pixel, and keeps up to a frame more against wobble.
	const shortAge = 2.5
	movingAge := float32(shortAge)
	if native {
		eachFrame(r, func() { movingAge = shortAge + shortfall(view) })
	}
	tracks := r.NewHistory(blitless.TextureDesc{Name: name + " tracks", Halvings: 1, Format: gpu.RGBA16F, Space: blitless.Data})
	r.Blit(blitless.Step{
		Name: name + " tracking", Code: glsl("temporal_track"), Includes: []shader.File{glsl("color"), glsl("nearest")},
		Reads: blitless.ReadsNeighbours, Space: blitless.Data,
		Nearest: true, Kind: blitless.UberPost,
		Params: []blitless.Param{blitless.Float("valid", tracks.Valid), blitless.Float("movingAge", &movingAge), scenePixels(r)},
		Inputs: []blitless.Input{{Name: "scene", From: scene, Sampler: nearest}},
	}, tracks.Previous, tracks.Current)

	var enlargement float32
	size, varies := r.SizeFunc(scene)
	enlarged := !native && (varies || size().Y < view.NativeSize.Y)
	if enlarged {
		eachFrame(r, func() { enlargement = shortfall(view) })
	}
	history := r.NewHistory(blitless.TextureDesc{Name: name + " history", Native: native, Opaque: view.Opaque})
	r.Blit(blitless.Step{
		Name: name, Code: glsl("temporal_blend"), Includes: []shader.File{constant("enlarged", enlarged), glsl("color"), glsl("temporal_taps"), glsl("temporal_history")},
		Reads: blitless.ReadsNeighbours, Nearest: true, Reach: 2, Kind: blitless.UberPost,
		Params: []blitless.Param{blitless.Vec2("jitter", &view.Jitter), blitless.Float("valid", history.Valid), blitless.Float("enlargement", &enlargement)},
		Inputs: []blitless.Input{
			{Name: "history", From: history.Previous, Sampler: nearest},
			{Name: "tracks", From: tracks.Current, Sampler: nearest},
		},
	}, scene, history.Current)
	r.SetColor(history.Current)
}

// shortfall is how far the render scale is below 1.
func shortfall(view *blitless.View) float32 {
	return max(1-float32(view.Size.Y)/float32(view.NativeSize.Y), 0)
}

func temporalSharpen(name string, sharpness *float32) blitless.Step {
	return blitless.Step{
		Name: name + " sharpen", Code: glsl("temporal_sharpen"), Reads: blitless.ReadsNeighbours, Nearest: true, Reach: 1,
		Kind: blitless.UberPost, Params: []blitless.Param{blitless.Float("sharpness", sharpness)},
	}
}
