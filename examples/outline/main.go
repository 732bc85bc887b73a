// Outline draws a line round chosen objects, which changes colour where something
// hides them. A second camera sees only those objects, and leaves their distances
// in a mask. An effect compares that with the scene's depth.
package main

import (
	"embed"
	"image"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/shader"
)

//go:embed *.glsl
var files embed.FS

const chosenLayer blitless.Layers = 1 << 1

var (
	width  float32 = 3 // pixels
	seen           = blitless.SRGB8(255, 255, 255, 255)
	hidden         = blitless.SRGB8(0, 255, 160, 255)
)

func newFrame(size image.Point, chosen ...string) *blitless.Frame {
	world := studio.Scene()
	for _, name := range chosen {
		world.Find(name).Layers = scene.DefaultLayer | chosenLayer
	}
	camera := studio.Camera(world)
	mask := &blitless.RenderTexture{Name: "mask", Size: size, HDR: true, Transparent: true}
	outline := &blitless.Step{
		Code:   shader.Embedded(files, "outline.glsl"),
		Inputs: []blitless.Input{{Name: "mask", From: mask, Sampler: gpu.Sampler{Min: gpu.Nearest, Mag: gpu.Nearest}}},
		Params: []blitless.Param{blitless.Float("width", &width), blitless.RGBA("seen", &seen), blitless.RGBA("hidden", &hidden)},
	}
	return &blitless.Frame{Stacks: []blitless.Stack{{
		Target: mask,
		Camera: blitless.Camera{Lens: camera.Lens, Draw: world, Layers: chosenLayer},
		Post:   []blitless.Effect{&blitless.Step{Code: shader.Embedded(files, "distance.glsl")}},
	}, {
		Camera: camera,
		Post:   []blitless.Effect{&post.Tonemap{}, outline},
	}}}
}

func main() { studio.Save(newFrame(studio.Size, "ball", "ring"), studio.Size, "outline.png") }
