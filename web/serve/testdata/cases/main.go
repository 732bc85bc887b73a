//go:build js

// Command cases draws small frames on a canvas, for a test to take screenshots of.
package main

import (
	"errors"
	"image"
	"strings"
	"syscall/js"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/post/cube"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/shader"
	"github.com/blitless/blitless/ui"
	"github.com/go-gl/mathgl/mgl32"
)

var (
	canvas = js.Global().Get("document").Call("querySelector", "canvas")
	device *opengl.Device
	pipe   *blitless.Pipeline
	frame  blitless.Frame
)

// export gives the page a function that returns "", "lost" or an error's text.
func export(name string, f func(settings js.Value) error) {
	js.Global().Set(name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		switch err := f(append(args, js.Undefined())[0]); {
		case errors.Is(err, gpu.ErrDeviceLost):
			return "lost"
		case err != nil:
			return err.Error()
		}
		return ""
	}))
}

func main() {
	export("draw", func(js.Value) error { return draw() })
	export("openDevice", func(js.Value) (err error) {
		if device, err = opengl.FromCanvas(canvas, opengl.CanvasOptions{Depth: true}); err == nil && pipe == nil {
			pipe = blitless.New(device)
		} else if err == nil {
			pipe.SetDevice(device)
		}
		return err
	})
	for name, stacks := range map[string]func(js.Value) []blitless.Stack{
		"checker": checker, "grey": grey, "veil": veil, "corners": corners, "graded": graded,
	} {
		export(name, func(settings js.Value) error {
			frame = blitless.Frame{Stacks: stacks(settings), Literal: settings.Get("literal").Truthy()}
			return draw()
		})
	}
	select {}
}

func draw() error {
	target, err := device.Canvas()
	if err != nil {
		return err
	}
	return pipe.Render(&frame, blitless.Output{Target: target})
}

func flat(light float32, settings js.Value) blitless.Stack {
	s := blitless.Stack{Camera: blitless.Camera{Draw: pixeltest.Flat(blitless.Gray(light))}}
	if scale := settings.Get("scale"); scale.Truthy() {
		s.RenderScale = float32(scale.Float())
	}
	identity := blitless.Step{Reads: blitless.ReadsNeighbours, Code: shader.File{Text: "vec4 effect(vec2 uv) { return source(uv); }"}}
	for i := 0; settings.Get("passes").Truthy() && i < settings.Get("passes").Int(); i++ {
		s.Passes = append(s.Passes, blitless.NewPass("identity", blitless.AfterRenderingPostProcessing, func(r *blitless.Recorder) { r.Apply(identity) }))
	}
	return s
}

func checker(settings js.Value) []blitless.Stack {
	s := flat(0.18, settings)
	s.Upscale = map[string]blitless.Upscaler{
		"point": blitless.Point, "sharp": post.SharpScale{}, "integer": post.IntegerScale{}, "fsr": post.FSR{}, "temporal": &post.TemporalUpscale{},
	}[settings.Get("upscaler").String()]
	s.Overlays = []blitless.Overlay{{Draw: pixeltest.Checker(image.Rect(0, 0, canvas.Get("width").Int(), canvas.Get("height").Int()))}}
	return []blitless.Stack{s}
}

func grey(settings js.Value) []blitless.Stack {
	s := flat(0.18, settings)
	if settings.Get("post").Truthy() {
		s.Post = []blitless.Effect{&post.Exposure{}}
	}
	return []blitless.Stack{s}
}

func veil(settings js.Value) []blitless.Stack {
	light := float32(settings.Get("scene").Float())
	s, list := flat(light, settings), new(ui.List)
	list.Rect(ui.Rect{Box: ui.Fill, Color: blitless.Color{R: 1 - light, G: 1 - light, B: 1 - light, A: 0.5}})
	if s.Overlays = []blitless.Overlay{{Draw: list}}; settings.Get("linear").Truthy() {
		s.UIBlend = blitless.LinearBlend
	}
	return []blitless.Stack{s}
}

func corners(settings js.Value) []blitless.Stack {
	s, boxes := flat(0, settings), pixeltest.NewBoxes()
	for i, c := range []blitless.Color{{R: 1, A: 1}, {G: 1, A: 1}, {B: 1, A: 1}, blitless.Gray(1)} {
		x, y := float32(i%2)/2, float32(i/2)/2
		boxes.List = append(boxes.List, pixeltest.Box{Rect: blitless.Viewport{X: x, Y: y, Width: 0.5, Height: 0.5}, Color: c, Distance: 2 + 16*y})
	}
	if s.Camera.Draw = boxes; settings.Get("depth").Truthy() {
		code := "vec4 effect(vec4 color, vec2 uv) { return sceneDepth(uv) < 5.0 ? color : vec4(0.0, 0.0, 0.0, 1.0); }"
		s.AfterAA = []blitless.Effect{&blitless.Step{Code: shader.File{Text: code}}}
	}
	var stacks []blitless.Stack
	if settings.Get("texture").Truthy() {
		s.Target = &blitless.RenderTexture{Size: image.Pt(32, 32)}
		stacks, s = append(stacks, s), blitless.Stack{Camera: blitless.Camera{Draw: &scene.Picture{Source: s.Target}}}
	}
	if settings.Get("quarter").Truthy() {
		s.Viewport = blitless.Viewport{Width: 0.5, Height: 0.5}
	}
	return append(stacks, s)
}

// graded has a mesh, a look-up table that swaps red and blue, and a history.
func graded(js.Value) []blitless.Stack {
	table, err := cube.Read(strings.NewReader("LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n"))
	if err != nil {
		panic(err)
	}
	red := scene.NewMaterial(blitless.Color{R: 1, A: 1})
	red.Unlit = true
	world := scene.New(scene.NewNode(scene.Part{Mesh: scene.Sphere(1, 7), Material: red}))
	return []blitless.Stack{{
		Camera: blitless.Camera{Lens: blitless.LookAt(mgl32.Vec3{1, 1, 2}, mgl32.Vec3{}), Draw: world},
		Post:   []blitless.Effect{&post.LUT{Table: table}}, Antialias: &post.TAA{},
	}}
}
