package post

import (
	"cmp"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
	"github.com/go-gl/mathgl/mgl32"
)

// Vignette darkens or tints the picture towards the edges of its view.
type Vignette struct {
	Intensity  float32        // from 0 to 1
	Smoothness float32        // up to 1; zero means 0.2
	Color      blitless.Color // what the edges are multiplied by
	Center     *mgl32.Vec2    // in fractions of the view, from its top-left; nil means the middle
	Rounded    bool           // a circle, in place of an ellipse of the view's shape
}

// Check reports a setting that is out of range.
func (v *Vignette) Check() error {
	return cmp.Or(
		check.Range("vignette: intensity", v.Intensity, 0, 1),
		check.Range("vignette: smoothness", v.Smoothness, 0, 1),
		checkTint("vignette: color", v.Color),
		checkCenter("vignette: center", v.Center),
	)
}

// RecordEffect implements [blitless.Effect].
func (v *Vignette) RecordEffect(r *blitless.Recorder) {
	var center, stretch mgl32.Vec2
	var power float32
	var edge mgl32.Vec3
	view := r.View()
	eachFrame(r, v.Check, func() {
		center, stretch = centerOrMiddle(v.Center), mgl32.Vec2{3, 3}.Mul(v.Intensity)
		if v.Rounded {
			stretch[0] *= float32(view.NativeSize.X) / float32(view.NativeSize.Y)
		}
		power, edge = 5*cmp.Or(v.Smoothness, 0.2), rgb(v.Color)
	})
	r.Apply(withPower(r, pixelStep("vignette",
		blitless.Vec2("center", &center), blitless.Vec2("stretch", &stretch),
		blitless.Float("power", &power), blitless.Vec3("edge", &edge))))
}
