package post

import (
	"cmp"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/check"
	"github.com/go-gl/mathgl/mgl32"
)

// lensStep returns a step that bends light, and so is right at any size.
func lensStep(name string, params ...blitless.Param) blitless.Step {
	return blitless.Step{
		Name: name, Code: glsl(name), Reads: blitless.ReadsNeighbours, Space: blitless.AsStored,
		Resamples: true, Kind: blitless.UberPost, Params: params,
	}
}

// ChromaticAberration parts red, green and blue towards the edges of the view.
// It samples the picture, so it shares no pass with the effects before it.
type ChromaticAberration struct {
	Intensity float32 // from 0 to 1
}

// Check reports a setting that is out of range.
func (c *ChromaticAberration) Check() error {
	return check.Range("chromaticAberration: intensity", c.Intensity, 0, 1)
}

// RecordEffect implements [blitless.Effect].
func (c *ChromaticAberration) RecordEffect(r *blitless.Recorder) {
	const widestStep = 0.05 / 3 // in uv, at the middle of a side
	var stride float32
	eachFrame(r, c.Check, func() { stride = c.Intensity * widestStep })
	step := lensStep("chromaticAberration", blitless.Float("stride", &stride))
	// Blue goes two steps, and a step is twice as long in a corner.
	size := r.Size(r.NewTexture(blitless.TextureDesc{Format: gpu.RGBA8}))
	step.Reach = 4*widestStep*float32(max(size.X, size.Y)) + 1
	r.Apply(step)
}

// LensDistortion bends straight lines as a wide lens does. It samples the
// picture, so it shares no pass with the effects before it.
type LensDistortion struct {
	Intensity float32 // from -1, a pincushion, to 1, a barrel
	// XMultiplier and YMultiplier, from 0 to 1, weaken the effect along each
	// axis. If both are zero, both are 1.
	XMultiplier, YMultiplier float32
	Center                   *mgl32.Vec2 // in fractions of the view, from its top-left; nil means the middle
	Scale                    float32     // zooms in, up to 5; zero means 1
}

// Check reports a setting that is out of range.
func (d *LensDistortion) Check() error {
	return cmp.Or(
		check.Range("lensDistortion: intensity", d.Intensity, -1, 1),
		check.Range("lensDistortion: xMultiplier", d.XMultiplier, 0, 1),
		check.Range("lensDistortion: yMultiplier", d.YMultiplier, 0, 1),
		checkCenter("lensDistortion: center", d.Center),
		check.Range("lensDistortion: scale", cmp.Or(d.Scale, 1), 0.01, 5),
	)
}

// RecordEffect implements [blitless.Effect].
func (d *LensDistortion) RecordEffect(r *blitless.Recorder) {
	var center, axes mgl32.Vec2
	var angle, spread, zoom float32
	eachFrame(r, d.Check, func() {
		center, zoom = centerOrMiddle(d.Center), cmp.Or(d.Scale, 1)
		axes = cmp.Or(mgl32.Vec2{d.XMultiplier, d.YMultiplier}, mgl32.Vec2{1, 1})
		angle = mgl32.DegToRad(160 * d.Intensity)
		spread = float32(2 * math.Tan(float64(angle)/2))
	})
	r.Apply(lensStep("lensDistortion",
		blitless.Vec2("center", &center), blitless.Vec2("axes", &axes),
		blitless.Float("angle", &angle), blitless.Float("spread", &spread), blitless.Float("zoom", &zoom)))
}
