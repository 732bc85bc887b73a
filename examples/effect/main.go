// Effect adds two effects of its own, each one GLSL function: a ripple that reads
// its neighbours, and a sonar that reads depth. With the tone map and the upscale
// they make one pass, which writes the output.
package main

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/shader"
)

//go:embed *.glsl
var files embed.FS

// Sonar is an effect with settings. They can change in any frame, at no cost.
type Sonar struct {
	Range float32
	Tint  blitless.Color
}

// RecordEffect implements [blitless.Effect].
func (s *Sonar) RecordEffect(r *blitless.Recorder) {
	r.Apply(blitless.Step{
		Code:   shader.Embedded(files, "sonar.glsl"),
		Params: []blitless.Param{blitless.Float("range", &s.Range), blitless.RGBA("tint", &s.Tint)},
	})
}

func newFrame(sonar *Sonar) *blitless.Frame {
	// A step is an effect by itself.
	ripple := &blitless.Step{
		Code:      shader.Embedded(files, "ripple.glsl"),
		Reads:     blitless.ReadsNeighbours,
		Resamples: true, // it can do the upscale too
		Params:    []blitless.Param{blitless.Vec2("center", &mgl32.Vec2{0.6, 0.35})},
	}
	return &blitless.Frame{Stacks: []blitless.Stack{{
		Camera:      studio.Camera(studio.Scene()),
		RenderScale: 0.8,
		Post:        []blitless.Effect{ripple, sonar, &post.Tonemap{}},
	}}}
}

func main() {
	studio.Save(newFrame(&Sonar{Range: 7, Tint: blitless.Color{G: 2, B: 1, A: 1}}), studio.Size, "effect.png")
}
