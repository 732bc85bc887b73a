// Fxaa writes one custom anti-aliasing pass in three ways, which cost 3, 2 and 1
// blits in the literal plan, as in URP. Written as an effect it takes 1, and its
// author need not know why. All four give the same picture.
package main

import (
	_ "embed"
	"fmt"
	"log"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

//go:embed fxaa.glsl
var code string

var fxaa = blitless.Step{
	Code:  shader.File{Name: "fxaa.glsl", Text: code},
	Reads: blitless.ReadsNeighbours,
	Space: blitless.Encoded, // it judges brightness as the eye does
}

// copyBack filters into a spare texture and copies that back. The final blit follows.
func copyBack(r *blitless.Recorder) {
	picture := r.Color()
	spare := r.NewTexture(blitless.TextureDesc{Like: picture})
	r.Blit(fxaa, picture, spare)
	r.Copy(spare, picture)
}

// swap makes the spare texture the picture, which saves the copy.
func swap(r *blitless.Recorder) {
	picture := r.Color()
	spare := r.NewTexture(blitless.TextureDesc{Like: picture})
	r.Blit(fxaa, picture, spare)
	r.SetColor(spare)
}

// switchToBackBuffer filters straight into the output, which saves the final blit too.
func switchToBackBuffer(r *blitless.Recorder) {
	picture := r.Color()
	r.Blit(fxaa, picture, r.SwitchToBackBuffer())
}

type way struct {
	name  string
	frame *blitless.Frame
}

func ways() []way {
	// The scene is stored as the filter wants it, so that no pass goes on converting it.
	stack := blitless.Stack{Camera: studio.Camera(studio.Scene()), Color: blitless.EncodedColor}
	asPass := func(name string, record func(*blitless.Recorder)) way {
		stack := stack
		stack.Passes = []blitless.Pass{blitless.NewPass(name, blitless.AfterRenderingPostProcessing, record)}
		return way{name, &blitless.Frame{Stacks: []blitless.Stack{stack}, Literal: true}}
	}
	asEffect := stack
	asEffect.Post = []blitless.Effect{&fxaa}
	return []way{
		asPass("copy back", copyBack), asPass("swap", swap), asPass("switch", switchToBackBuffer),
		{"effect", &blitless.Frame{Stacks: []blitless.Stack{asEffect}}},
	}
}

func main() {
	all := ways()
	for _, w := range all {
		plan, err := blitless.Explain(w.frame, blitless.Output{Target: gpu.TargetDesc{Size: studio.Size}}, gpu.WebGL2())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%-9s  blits: %d  final pass: %v\n", w.name, plan.FullScreenPasses, plan.Stacks[0].FinalPass)
	}
	studio.Save(all[len(all)-1].frame, studio.Size, "fxaa.png")
}
