// Rawgl keeps an OpenGL renderer of your own as the scene, and gives it a render
// scale, bloom, tone mapping, FXAA, and a sharp label that its geometry can hide.
package main

import (
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/window"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

func newFrame(mine *renderer) *blitless.Frame {
	// Colour and depth are bound and cleared, and the viewport is set.
	draw := blitless.ForeignFunc(true, func(c *blitless.DrawContext) error {
		mine.draw(c.Projection().Mul4(c.View.Camera).Mul4(mgl32.HomogRotate3DY(0.3 * c.View.Time)))
		return nil
	})

	hud := new(ui.List)
	hud.PushWorld(ui.World{Position: mgl32.Vec3{0, 2.6, -2}, Occluded: true})
	hud.Rect(ui.Rect{Box: ui.Box{Width: 400, Height: 32, Anchor: ui.Center}, Color: blitless.Gray(1), Radius: 6})
	setter := text.New()
	setter.Draw(hud, text.Label{Value: "A sharp label", X: -130, Anchor: ui.Center, Color: blitless.Gray(0)})
	setter.Draw(hud, text.Label{Value: "behind a tower", X: 130, Anchor: ui.Center, Color: blitless.Gray(0)})
	hud.Pop()

	return &blitless.Frame{Stacks: []blitless.Stack{{
		Camera:      blitless.Camera{Lens: blitless.LookAt(mgl32.Vec3{0, 4, 7}, mgl32.Vec3{0, 1, 0}), Draw: draw},
		RenderScale: 0.7,
		Post:        []blitless.Effect{&post.Bloom{Threshold: 2, Intensity: 0.4}, &post.Tonemap{Curve: post.Reinhard}},
		Antialias:   &post.FXAA{},
		Overlays:    []blitless.Overlay{{Draw: hud}},
	}}}
}

func main() {
	w, err := window.Open("Your own renderer", window.Hints{
		glfw.ContextVersionMajor: 3, glfw.ContextVersionMinor: 3,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
	})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	mine, err := newRenderer(glfw.GetProcAddress)
	if err == nil {
		err = w.Loop(newFrame(mine), nil)
	}
	if err != nil {
		log.Fatal(err)
	}
}
