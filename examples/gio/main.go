//go:build novulkan

// Gio lays an interface made with the Gio toolkit over a scene, at native
// resolution and in the same GL context. Build it with -tags novulkan.
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"gioui.org/font/gofont"
	"gioui.org/layout"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/widget"
	"gioui.org/widget/material"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/examples/internal/window"
	"github.com/blitless/blitless/post"
)

func main() {
	// Gio can share a context that is OpenGL ES, made through EGL.
	w, err := window.Open("Gio", window.Hints{
		glfw.ClientAPI: glfw.OpenGLESAPI, glfw.ContextCreationAPI: glfw.EGLContextAPI,
		glfw.ContextVersionMajor: 3, glfw.SRGBCapable: glfw.True,
	})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	m := &menu{theme: material.NewTheme(), scale: widget.Float{Value: 0.5}}
	m.theme.Shaper = text.NewShaper(text.NoSystemFonts(), text.WithCollection(gofont.Collection()))
	overlay, err := newOverlay(w.Window, m.layout)
	if err != nil {
		log.Fatal(err)
	}
	defer overlay.gpu.Release()

	frame := blitless.Frame{Stacks: []blitless.Stack{{
		Camera:     studio.Camera(studio.Scene()),
		ScaleRange: blitless.ScaleRange{Min: blitless.MinRenderScale, Max: 1},
		Post:       []blitless.Effect{&m.grey},
		Overlays:   []blitless.Overlay{{Name: "gio", Draw: blitless.ForeignFunc(false, overlay.draw)}},
		UIBlend:    blitless.LinearBlend, // as Gio does
	}}}
	m.stack, m.grey.Effect = &frame.Stacks[0], &post.ColorAdjust{Saturation: -100}
	if err := w.Loop(&frame, overlay.update); err != nil {
		log.Fatal(err)
	}
}

// menu is ordinary Gio code.
type menu struct {
	theme  *material.Theme
	scale  widget.Float
	button widget.Clickable

	stack *blitless.Stack
	grey  blitless.Toggle
}

func (m *menu) layout(gtx layout.Context) {
	if m.button.Clicked(gtx) {
		m.grey.On = !m.grey.On
	}
	m.stack.RenderScale = max(m.scale.Value, blitless.MinRenderScale)

	panel := image.Rect(0, 0, gtx.Dp(240), gtx.Dp(150))
	paint.FillShape(gtx.Ops, color.NRGBA{255, 255, 255, 255}, clip.RRect{Rect: panel, SE: gtx.Dp(16)}.Op(gtx.Ops))
	gtx.Constraints = layout.Exact(panel.Size())
	layout.UniformInset(16).Layout(gtx, func(gtx layout.Context) layout.Dimensions {
		return layout.Flex{Axis: layout.Vertical, Spacing: layout.SpaceBetween}.Layout(gtx,
			layout.Rigid(material.Body1(m.theme, fmt.Sprintf("Render scale %.2f", m.stack.RenderScale)).Layout),
			layout.Rigid(material.Slider(m.theme, &m.scale).Layout),
			layout.Rigid(material.Button(m.theme, &m.button, "Colour or grey").Layout),
		)
	})
}
