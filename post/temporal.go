package post

import (
	"fmt"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/check"
	"github.com/blitless/blitless/shader"
)

// TAA smooths edges, shading and thin detail by gathering jittered samples
// over frames. Overlays at scene resolution take part; native UI is neither
// jittered nor blended. After a cut, call [blitless.Pipeline.ResetHistory].
//
// It needs a device with float targets.
type TAA struct {
	// Sharpness, from 0 to 1, offsets the softness of a moving picture. It costs
	// four taps in the pass of the stack's effects, and never enters the history.
	Sharpness float32
}

// Check reports a setting that is out of range.
func (t *TAA) Check() error { return check.Range("taa: sharpness", t.Sharpness, 0, 1) }

// JitterPhases implements [blitless.Temporal].
func (*TAA) JitterPhases(float32) int { return 16 }

// RecordAntialias implements [blitless.Antialiaser].
func (t *TAA) RecordAntialias(r *blitless.Recorder) {
	r.EachFrame(t.Check)
	recordTemporal(r, "taa", false, &t.Sharpness)
}

// TemporalUpscale is [TAA] that gathers its samples at native size, so a still
// picture gains detail that no one frame has. It anti-aliases too, and the
// stack's effects then run at native size.
//
// It needs a device with float targets.
type TemporalUpscale struct {
	Sharpness float32 // as in [TAA]
}

// Check reports a setting that is out of range.
func (t *TemporalUpscale) Check() error {
	return check.Range("temporal upscale: sharpness", t.Sharpness, 0, 1)
}

// JitterPhases implements [blitless.Temporal]. Each output pixel gets about eight samples.
func (*TemporalUpscale) JitterPhases(renderScale float32) int {
	return int(min(max(math.Ceil(float64(8/(renderScale*renderScale))), 16), 128))
}

// RecordUpscale implements [blitless.Upscaler].
func (t *TemporalUpscale) RecordUpscale(r *blitless.Recorder) {
	r.EachFrame(t.Check)
	recordTemporal(r, "temporal upscale", true, &t.Sharpness)
}

// recordTemporal records two passes. The first, at the scene's size, finds where
// each pixel was and for how many frames it has been seen. The second blends
// the new samples into the history.
func recordTemporal(r *blitless.Recorder, name string, native bool, sharpness *float32) {
	if !r.Caps().FloatTargets {
		r.Fail(fmt.Errorf("%s needs float targets, which this device lacks; use FXAA or FSR", name))
		return
	}
	scene, view := r.Color(), r.View()
	tracks := r.NewHistory(blitless.TextureDesc{Name: name + " tracks", Format: gpu.RGBA16F, Space: blitless.Data})
	r.Blit(blitless.Step{
		Name: name + " tracking", Code: glsl("temporal_track"), Reads: blitless.ReadsNeighbours, Space: blitless.Data,
		Nearest: true, Kind: blitless.UberPost, Params: []blitless.Param{blitless.Float("valid", tracks.Valid)},
		Inputs: []blitless.Input{{Name: "scene", From: scene, Sampler: nearest}},
	}, tracks.Previous, tracks.Current)

	history := r.NewHistory(blitless.TextureDesc{Name: name + " history", Native: native, Opaque: view.Opaque})
	r.Blit(blitless.Step{
		Name: name, Code: glsl("temporal_blend"), Includes: []shader.File{glsl("color")},
		Reads: blitless.ReadsNeighbours, Nearest: true, Reach: 2, Kind: blitless.UberPost,
		Params: []blitless.Param{blitless.Vec2("jitter", &view.Jitter), blitless.Float("valid", history.Valid)},
		Inputs: []blitless.Input{
			{Name: "history", From: history.Previous},
			{Name: "tracks", From: tracks.Current, Sampler: nearest},
		},
	}, scene, history.Current)
	r.SetColor(history.Current)

	if r.Either(func() bool { return *sharpness > 0 }) {
		r.Apply(blitless.Step{
			Name: name + " sharpen", Code: glsl("temporal_sharpen"), Reads: blitless.ReadsNeighbours, Nearest: true, Reach: 1,
			Kind: blitless.UberPost, Params: []blitless.Param{blitless.Float("sharpness", sharpness)},
		})
	}
}
