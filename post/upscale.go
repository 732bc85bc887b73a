package post

import (
	"image"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
)

// FSR is the upscaling half of AMD's FidelityFX Super Resolution 1, called
// EASU. It follows edges, so it wants them anti-aliased. [Sharpen] is the other half.
type FSR struct{}

// RecordUpscale implements [blitless.Upscaler].
func (FSR) RecordUpscale(r *blitless.Recorder) {
	step := finalStep("fsr", "fsr", 2)
	step.Nearest = true
	r.Upscale(step)
}

// SharpScale enlarges pixel art by any factor. Its pixels stay flat and even,
// with at most one blended pixel between neighbours.
type SharpScale struct{}

// RecordUpscale implements [blitless.Upscaler].
func (SharpScale) RecordUpscale(r *blitless.Recorder) {
	r.Upscale(finalStep("sharp upscale", "sharpScale", 1))
}

// IntegerScale enlarges pixel art by the largest whole number that fits, and
// leaves the rest of the view to [blitless.Stack.Border]. A view that is
// smaller than the scene shows it averaged down.
type IntegerScale struct{}

// RecordUpscale implements [blitless.Upscaler].
func (IntegerScale) RecordUpscale(r *blitless.Recorder) { blitless.Point.RecordUpscale(r) }

// Fit implements [blitless.Fitter].
func (IntegerScale) Fit(scene, view image.Point) image.Rectangle {
	factor := min(view.X/max(scene.X, 1), view.Y/max(scene.Y, 1))
	if factor == 0 {
		return blitless.FitShape(scene, view)
	}
	size := scene.Mul(factor)
	return image.Rectangle{Max: size}.Add(view.Sub(size).Div(2))
}

// Sharpen brings back the detail that upscaling or anti-aliasing has softened,
// as far as it can without clipping. It is the RCAS filter of FSR 1, and
// belongs in [blitless.Stack.Sharpen].
type Sharpen struct {
	Amount float32 // from 0 to 1
}

// Check reports a setting that is out of range.
func (s *Sharpen) Check() error { return check.Range("sharpen: amount", s.Amount, 0, 1) }

// RecordEffect implements [blitless.Effect].
func (s *Sharpen) RecordEffect(r *blitless.Recorder) {
	r.EachFrame(s.Check)
	step := finalStep("sharpen", "sharpen", 1, blitless.Float("amount", &s.Amount), blitless.Float("headroom", &r.View().Headroom))
	step.Nearest = true
	r.Apply(step)
}
