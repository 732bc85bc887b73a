// Splitscreen shows one scene to two players, each with a camera, a render scale
// and effects of their own, under one HUD.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

func newFrame() *blitless.Frame {
	world := studio.Scene()
	player := func(left float32, eye mgl32.Vec3, scale float32, effects ...blitless.Effect) blitless.Stack {
		camera := studio.Camera(world)
		camera.Lens = blitless.LookAt(eye, mgl32.Vec3{0, 0.8, 0})
		return blitless.Stack{
			Viewport: blitless.Viewport{X: left, Width: 0.5, Height: 1},
			Camera:   camera, RenderScale: scale, Post: effects,
		}
	}

	hud := new(ui.List)
	hud.Rect(ui.Rect{Box: ui.Box{Width: 4, Stretch: mgl32.Vec2{0, 1}, Anchor: ui.Center}, Color: blitless.Gray(1)})
	hud.Rect(ui.Rect{Box: ui.Box{Y: 16, Width: 120, Height: 44, Anchor: ui.Top}, Color: blitless.Gray(1), Radius: 22})
	text.New().Draw(hud, text.Label{Value: "3 : 2", Y: 22, Anchor: ui.Top, Size: 28, Color: blitless.Gray(0)})

	return &blitless.Frame{Stacks: []blitless.Stack{
		player(0, mgl32.Vec3{1, 2.5, 6}, 1, &post.Tonemap{}),
		player(0.5, mgl32.Vec3{5, 2, -3}, 0.6, &post.Vignette{Intensity: 0.45, Smoothness: 0.6, Color: blitless.Color{R: 1, A: 1}}, &post.Tonemap{}),
		{Overlays: []blitless.Overlay{{Draw: hud}}}, // with no camera, it keeps what is there
	}}
}

func main() { studio.Save(newFrame(), studio.Size, "splitscreen.png") }
