package post

import (
	"cmp"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
	"github.com/go-gl/mathgl/mgl32"
)

// FilmGrain adds noise that is new whenever [blitless.Frame.Time] changes. It
// keeps the picture's mean brightness. Anti-aliasing and sharpening take grain
// for edges, so with those it belongs in [blitless.Stack.AfterAA].
type FilmGrain struct {
	Intensity float32 // from 0 to 1
	Response  float32 // from 0 to 1: how much bright areas are spared
	Size      float32 // of a grain, from 1 to 16 output pixels; zero means 1.5
}

// Check reports a setting that is out of range.
func (g *FilmGrain) Check() error {
	return cmp.Or(
		check.Range("filmGrain: intensity", g.Intensity, 0, 1),
		check.Range("filmGrain: response", g.Response, 0, 1),
		check.Range("filmGrain: size", g.size(), 1, 16),
	)
}

func (g *FilmGrain) size() float32 { return cmp.Or(g.Size, 1.5) }

// RecordEffect implements [blitless.Effect].
func (g *FilmGrain) RecordEffect(r *blitless.Recorder) {
	var grains mgl32.Vec2
	view := r.View()
	eachFrame(r, g.Check, func() {
		grains = mgl32.Vec2{float32(view.NativeSize.X), float32(view.NativeSize.Y)}.Mul(1 / g.size())
	})
	r.Apply(pixelStep("filmGrain",
		blitless.Vec2("grains", &grains), blitless.Float("intensity", &g.Intensity), blitless.Float("response", &g.Response)))
}
