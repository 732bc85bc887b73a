// Canvas colours the quarters of the page's canvas, and is the least that a
// program using WebGL2 can be.
package main

import (
	"image"
	"syscall/js"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
)

func main() {
	dev := must(opengl.FromCanvas(js.Global().Get("document").Call("querySelector", "canvas"), opengl.CanvasOptions{}))
	canvas := must(dev.Canvas())
	program := must(dev.NewProgram(gpu.ProgramDesc{
		Vertex: `out vec2 clip; void main() {
			clip = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
			gl_Position = vec4(clip, 0, 1);
		}`,
		Fragment: `in vec2 clip; out vec4 o; void main() { o = vec4(step(0.0, clip), 0.2, 0); }`,
	}))
	e := must(dev.Begin(&gpu.Pass{Target: canvas, Area: image.Rectangle{Max: canvas.Desc().Size}}))
	e.SetProgram(program)
	e.Draw(gpu.Draw{Count: 3})
	must(0, e.End())
	js.Global().Set("drawn", true)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
