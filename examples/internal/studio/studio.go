// Package studio gives the examples something to draw, and saves their pictures.
package studio

import (
	"flag"
	"fmt"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/imagefile"
	"github.com/blitless/blitless/scene"
)

// Size is that of the examples' pictures.
var Size = image.Pt(960, 540)

// Scene returns a floor with a "ball", a "ring" and a "pillar" on it, under a sun.
func Scene() *scene.Scene {
	shape := func(name string, mesh *scene.Mesh, r, g, b uint8) *scene.Node {
		node := scene.NewNode(scene.Part{Mesh: mesh, Material: scene.NewMaterial(blitless.SRGB8(r, g, b, 255))})
		node.Name = name
		return node
	}
	ring := shape("ring", scene.Torus(0.7, 0.2, 48), 255, 176, 46).At(1.7, 0.9, 0.4)
	ring.Rotation = mgl32.AnglesToQuat(-0.5, 1.4, 0, mgl32.YXZ)
	world := scene.New(
		shape("floor", scene.Cylinder(4, 0.2, 64), 150, 156, 170).At(0, -0.1, 0),
		shape("ball", scene.Sphere(0.8, 48), 224, 64, 72).At(-0.9, 0.8, -0.8),
		shape("pillar", scene.Box(0.7, 2.2, 0.7), 48, 120, 216).At(-1.3, 1.1, 1.2),
		ring,
		scene.NewSun(mgl32.Vec3{1, -1.5, -0.7}, blitless.Gray(1), 2),
	)
	world.Shadow, world.EnvironmentStrength = &scene.Shadow{}, 0.7
	return world
}

// Camera returns a camera that looks at a [Scene] from the front.
func Camera(world *scene.Scene) blitless.Camera {
	lens := blitless.LookAt(mgl32.Vec3{0, 3, 8}, mgl32.Vec3{0, 0.6, 0})
	lens.FOV = 35
	return blitless.Camera{Lens: lens, Draw: world, Background: blitless.SRGB8(28, 32, 48, 255)}
}

// Save draws a frame with no window, and writes it to the file that the flag -o
// names, or else to name. It ends the program on an error.
func Save(frame *blitless.Frame, size image.Point, name string) {
	path := flag.String("o", name, "the `file` to write")
	flag.Parse()
	if err := save(frame, size, *path); err != nil {
		log.Fatal(err)
	}
	fmt.Println("Wrote", *path)
}

func save(frame *blitless.Frame, size image.Point, path string) error {
	dev, err := headless.Open(headless.Options{})
	if err != nil {
		return err
	}
	defer dev.Close()
	pipe := blitless.New(dev)
	defer pipe.Close()
	picture, err := pipe.Snapshot(frame, size)
	if err != nil {
		return err
	}
	return imagefile.Save(path, picture)
}
