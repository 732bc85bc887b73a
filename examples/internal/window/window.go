// Package window is the loop of the gameloop example, for the examples that are
// about something else.
package window

import (
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu/opengl"
)

func init() { runtime.LockOSThread() }

// Hints choose a kind of context.
type Hints map[glfw.Hint]int

// Window has a context that is current, and a device that has adopted it.
type Window struct {
	*glfw.Window
	Device *opengl.Device
}

// Open shows a window, which Escape closes.
func Open(title string, hints Hints) (*Window, error) {
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	for hint, value := range hints {
		glfw.WindowHint(hint, value)
	}
	w, err := glfw.CreateWindow(960, 540, title, nil, nil)
	if err != nil {
		return nil, err
	}
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, _ glfw.Action, _ glfw.ModifierKey) {
		w.SetShouldClose(w.ShouldClose() || key == glfw.KeyEscape)
	})
	w.MakeContextCurrent()
	glfw.SwapInterval(1)
	dev, err := opengl.Adopt(glfw.GetProcAddress, opengl.Options{})
	return &Window{w, dev}, err
}

// Loop draws a frame over and over, until the window is closed. It calls update,
// unless that is nil, before each.
func (w *Window) Loop(frame *blitless.Frame, update func(size image.Point)) error {
	pipe := blitless.New(w.Device)
	defer pipe.Close()
	for ; !w.ShouldClose(); glfw.PollEvents() {
		size := image.Pt(w.GetFramebufferSize())
		if size.X == 0 || size.Y == 0 {
			glfw.WaitEvents()
			continue
		}
		if frame.Time = float32(glfw.GetTime()); update != nil {
			update(size)
		}
		target, err := w.Device.WrapFramebuffer(0, size)
		if err == nil {
			err = pipe.Render(frame, blitless.Output{Target: target})
		}
		if err != nil {
			return err
		}
		w.SwapBuffers()
	}
	return nil
}

// Close ends the device, and then its context.
func (w *Window) Close() {
	w.Device.Close()
	glfw.Terminate()
}
