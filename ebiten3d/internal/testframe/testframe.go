// Package testframe holds what the test's game draws, so that the test can draw
// the same with no window. It does not import Ebitengine, which needs a display.
package testframe

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
)

// Ebitengine fills the screen with Before, and ends with a box of After, which
// is half transparent.
var (
	Before   = color.RGBA{R: 200, G: 120, B: 40, A: 255}
	After    = color.RGBA{G: 128, A: 128}
	AfterBox = image.Rect(20, 30, 150, 50)
)

// One view draws [Solid] in red and then in blue on the same image, and Ebitengine
// copies each to its place in between.
var (
	RedAt, BlueAt = image.Pt(4, 4), image.Pt(50, 4)
	SolidSize     = image.Pt(40, 36)
	Red, Blue     = blitless.Color{R: 1, A: 1}, blitless.Color{B: 1, A: 1}
)

// These are the places of images that a view draws on only twice: [Solid] in red
// and then in blue. One view pauses in between, and the other is set to wait.
var StillAt, AwaitedAt = image.Pt(4, 60), image.Pt(4, 100)

// Backdrop returns the frame that can take the place of the colour [Before]. It
// never changes, and must still cover what was drawn over it in the frame before.
func Backdrop() *blitless.Frame {
	frame := Solid(blitless.Color{R: 0.5, G: 0.3, A: 1})
	frame.Redraw = false
	return frame
}

// MainArea is where [Main] lies on a screen.
func MainArea(screen image.Point) image.Rectangle { return image.Rect(60, 45, screen.X, screen.Y) }

// Main returns a transparent frame that has a top and a bottom, needs its depth
// buffer, and has edges that are partly covered.
func Main() *blitless.Frame {
	glass := scene.NewMaterial(blitless.Color{R: 0.1, G: 0.4, B: 0.9, A: 0.5})
	glass.Alpha = scene.Blend
	world := scene.New(
		scene.NewNode(scene.Part{Mesh: scene.Sphere(0.7, 24), Material: scene.NewMaterial(Red)}).At(0.3, 0.5, -4),
		scene.NewNode(scene.Part{Mesh: scene.Box(1, 1, 1)}).At(-0.2, 0, -4),
		scene.NewNode(scene.Part{Mesh: scene.Box(3, 0.6, 0.1), Material: glass}).At(0, -0.6, -3),
		scene.NewSun(mgl32.Vec3{-1, -2, -1}, blitless.Gray(1), 2),
	)
	return &blitless.Frame{Stacks: []blitless.Stack{{
		Camera: blitless.Camera{Draw: world}, MSAA: 4, Post: []blitless.Effect{&post.Tonemap{}},
	}}}
}

// Solid returns an opaque frame of a ball on a background. It is drawn in full
// each time, as a moving one would be.
func Solid(background blitless.Color) *blitless.Frame {
	world := scene.New(scene.NewNode(scene.Part{Mesh: scene.Sphere(0.7, 24)}).At(0, 0.4, -3))
	return &blitless.Frame{Redraw: true, Stacks: []blitless.Stack{{
		Camera: blitless.Camera{Draw: world, Background: background}, Post: []blitless.Effect{&post.Tonemap{}},
	}}}
}
