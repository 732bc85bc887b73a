//go:build novulkan

package main

import (
	"image"
	"time"

	"gioui.org/f32"
	giogpu "gioui.org/gpu"
	"gioui.org/io/input"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"
	"github.com/ebitengine/purego"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/blitless/blitless"
)

// An overlay runs any Gio layout in a GLFW window.
type overlay struct {
	window *glfw.Window
	layout func(layout.Context)
	gpu    giogpu.GPU
	router input.Router
	ops    op.Ops

	getInteger func(name uint32, value *int32)
}

func newOverlay(window *glfw.Window, layout func(layout.Context)) (o *overlay, err error) {
	o = &overlay{window: window, layout: layout}
	purego.RegisterFunc(&o.getInteger, uintptr(glfw.GetProcAddress("glGetIntegerv")))
	window.SetCursorPosCallback(func(*glfw.Window, float64, float64) { o.point(pointer.Move) })
	window.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if button == glfw.MouseButtonLeft && action == glfw.Press {
			o.point(pointer.Press)
		} else if button == glfw.MouseButtonLeft {
			o.point(pointer.Release)
		}
	})
	o.gpu, err = giogpu.New(giogpu.OpenGL{ES: true, Shared: true})
	return o, err
}

func (o *overlay) point(kind pointer.Kind) {
	x, y := o.window.GetCursorPos()
	units, _ := o.window.GetSize()
	pixels, _ := o.window.GetFramebufferSize()
	e := pointer.Event{Kind: kind, Source: pointer.Mouse, Position: f32.Pt(float32(x), float32(y)).Mul(float32(pixels) / float32(max(units, 1)))}
	if o.window.GetMouseButton(glfw.MouseButtonLeft) == glfw.Press {
		e.Buttons = pointer.ButtonPrimary
	}
	o.router.Queue(e)
}

// update runs the layout. That comes before Render, since widgets change the frame.
func (o *overlay) update(size image.Point) {
	scale, _ := o.window.GetContentScale()
	o.ops.Reset()
	o.layout(layout.Context{
		Ops: &o.ops, Now: time.Now(), Source: o.router.Source(),
		Metric: unit.Metric{PxPerDp: scale, PxPerSp: scale}, Constraints: layout.Exact(size),
	})
	o.router.Frame(&o.ops)
}

// draw tells Gio which framebuffer the pipeline has bound: the window's, or a texture's.
func (o *overlay) draw(c *blitless.DrawContext) error {
	const glFramebufferBinding = 0x8CA6
	var bound int32
	o.getInteger(glFramebufferBinding, &bound)
	return o.gpu.Frame(&o.ops, giogpu.OpenGLRenderTarget{V: uint(bound)}, c.View.NativeSize)
}
