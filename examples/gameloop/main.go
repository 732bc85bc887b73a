// Gameloop draws in a GLFW window: a scene at 70% size with effects, under a sharp HUD.
package main

import (
	"fmt"
	"image"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

// A window and its context belong to the main thread.
func init() { runtime.LockOSThread() }

func main() {
	if err := glfw.Init(); err != nil {
		log.Fatal(err)
	}
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(960, 540, "Game loop", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	window.SetInputMode(glfw.StickyKeysMode, glfw.True)
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	if err := play(window); err != nil {
		log.Fatal(err)
	}
}

func play(window *glfw.Window) error {
	dev, err := opengl.Adopt(glfw.GetProcAddress, opengl.Options{})
	if err != nil {
		return err
	}
	defer dev.Close()
	pipe := blitless.New(dev)
	defer pipe.Close()

	world, hud, setter := studio.Scene(), new(ui.List), text.New()
	frame := blitless.Frame{Stacks: []blitless.Stack{{
		Camera:      studio.Camera(world),
		RenderScale: 0.7,
		Post:        []blitless.Effect{&post.Bloom{Threshold: 1, Intensity: 0.4}, &post.Tonemap{}},
		Antialias:   &post.FXAA{},
		Overlays:    []blitless.Overlay{{Draw: hud}},
	}}}
	ring := world.Find("ring")

	for ; !window.ShouldClose() && window.GetKey(glfw.KeyEscape) != glfw.Press; glfw.PollEvents() {
		size := image.Pt(window.GetFramebufferSize()) // in pixels, whatever the display's scale
		if size.X == 0 || size.Y == 0 {
			glfw.WaitEvents() // minimised
			continue
		}
		frame.Time = float32(glfw.GetTime())
		ring.Rotation = mgl32.AnglesToQuat(frame.Time, 1.4, 0, mgl32.YXZ)

		hud.Reset()
		hud.Scale, _ = window.GetContentScale()
		hud.Rect(ui.Rect{Box: ui.At(16, 16, 150, 40), Color: blitless.Gray(1), Radius: 8})
		setter.Draw(hud, text.Label{Value: fmt.Sprintf("Time %.1f", frame.Time), X: 28, Y: 24, Size: 20, Color: blitless.Gray(0)})

		target, err := dev.WrapFramebuffer(0, size)
		if err != nil {
			return err
		}
		if err := pipe.Render(&frame, blitless.Output{Target: target}); err != nil {
			return err
		}
		window.SwapBuffers()
	}
	return nil
}
