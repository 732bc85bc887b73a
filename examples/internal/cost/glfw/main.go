//go:build unix

// This command times the frame in a GLFW window, with the kind of context that Ebitengine takes.
package main

import (
	"flag"
	"image"
	"log"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/blitless/blitless/examples/internal/cost"
	"github.com/blitless/blitless/examples/internal/window"
)

func main() {
	flag.Parse()
	w, err := window.Open("Cost", window.Hints{
		glfw.ClientAPI: glfw.OpenGLESAPI, glfw.ContextVersionMajor: 3, glfw.ContextCreationAPI: glfw.EGLContextAPI,
	})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()
	w.SetSize(cost.Size.X, cost.Size.Y)
	glfw.SwapInterval(0)
	run := cost.Start("GLFW")
	if err := w.Loop(run.Frame, func(size image.Point) { w.SetShouldClose(!run.Next(size)) }); err != nil {
		log.Fatal(err)
	}
}
