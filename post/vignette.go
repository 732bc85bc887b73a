package post

import (
	"github.com/blitless/blitless"
	"github.com/blitless/blitless/post/setting"
	"github.com/go-gl/mathgl/mgl32"
)

// Vignette darkens or tints the picture towards the edges of its view.
type Vignette struct {
	Intensity  float32        // from 0 to 1
	Smoothness float32        // from 0 to 1; zero means 0.2
	Color      blitless.Color // the edges are multiplied by it; zero is black
	Center     *mgl32.Vec2    // in fractions of the view, from its top-left; nil means the middle
	Rounded    bool           // makes it a circle, instead of an ellipse of the view's shape
}

// Declare implements [setting.Declarer].
func (v *Vignette) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "vignette", Help: "Darkens or tints the edges of the view.",
		Settings: []setting.Setting{
			setting.Number{Name: "intensity", Field: &v.Intensity, Max: 1, Required: true, Help: "How far in it reaches."},
			setting.Number{Name: "smoothness", Field: &v.Smoothness, Max: 1, ZeroMeans: 0.2, Help: "How soft its edge is."},
			setting.Color{Name: "color", Field: &v.Color, Help: "What the edges are multiplied by; black unless it is given."},
			setting.Point{Name: "center", Field: &v.Center, Help: "In fractions of the view, from its top-left."},
			setting.Flag{Name: "rounded", Field: &v.Rounded, Help: "A circle, in place of an ellipse of the view's shape."},
		},
	}
}

// Check reports a setting that is out of range.
func (v *Vignette) Check() error { return v.Declare().Check() }

// RecordEffect implements [blitless.Effect].
func (v *Vignette) RecordEffect(r *blitless.Recorder) {
	now, _ := setting.Follow(r, v)
	var center, stretch mgl32.Vec2
	var power float32
	var edge mgl32.Vec3
	view := r.View()
	eachFrame(r, func() {
		center, stretch = *now.Center, mgl32.Vec2{3, 3}.Mul(now.Intensity)
		if now.Rounded {
			stretch[0] *= float32(view.NativeSize.X) / float32(view.NativeSize.Y)
		}
		power, edge = 5*now.Smoothness, rgb(now.Color)
	})
	step := withPower(r, pixelStep("vignette",
		blitless.Vec2("center", &center), blitless.Vec2("stretch", &stretch),
		blitless.Float("power", &power), blitless.Vec3("edge", &edge)))
	r.Apply(keepingBlack(step))
}
