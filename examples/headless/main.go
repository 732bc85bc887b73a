// Headless draws a ball to ball.png, with no window. It uses nothing else from
// the examples, so it can be copied out as the start of a program.
package main

import (
	"image"
	"log"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/imagefile"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	dev, err := headless.Open(headless.Options{})
	if err != nil {
		return err
	}
	defer dev.Close()
	pipe := blitless.New(dev)
	defer pipe.Close()

	ball := scene.Part{Mesh: scene.Sphere(1, 64), Material: scene.NewMaterial(blitless.SRGB8(224, 64, 72, 255))}
	picture, err := pipe.Snapshot(&blitless.Frame{Stacks: []blitless.Stack{{
		Camera:    blitless.Camera{Draw: scene.New(scene.NewNode(ball).At(0, 0, -3)), Background: blitless.Gray(0.18)},
		Post:      []blitless.Effect{&post.Tonemap{}},
		Antialias: &post.FXAA{},
	}}}, image.Pt(640, 360))
	if err != nil {
		return err
	}
	return imagefile.Save("ball.png", picture)
}
