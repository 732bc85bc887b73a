//go:build js

// Command web is the demo in a browser, on WebGL2. Run it with "make web".
package main

import (
	"errors"
	"math"
	"syscall/js"
	"time"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/viewer"
	"github.com/blitless/blitless/ui/text"
)

var window = js.Global()

func find(selector string) js.Value { return window.Get("document").Call("querySelector", selector) }

func listen(target js.Value, event string, handle func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}), map[string]any{"passive": false})
}

// say shows a message in place of the controls, or with "" gives them back.
func say(message string) {
	find("#status").Set("textContent", message)
	find("fieldset").Set("disabled", message != "")
}

func main() {
	if err := start(); err != nil {
		say("The demo cannot run: " + err.Error())
	}
	select {}
}

type page struct {
	canvas js.Value
	device *opengl.Device
	viewer *viewer.Viewer
	shown  viewer.Status

	onFrame       js.Func
	running       bool    // a frame has been asked for
	lastFrame     float64 // in milliseconds
	pixelRatio    float32
	width, height int // that the canvas takes before its next frame, if not zero
}

func start() (err error) {
	p := &page{canvas: find("canvas")}
	if p.device, err = opengl.FromCanvas(p.canvas, opengl.CanvasOptions{}); err != nil {
		return err
	}
	content, err := viewer.Demo()
	if err != nil {
		return err
	}
	p.viewer = viewer.New(p.device, content, text.New())
	const narrow = 800 // CSS pixels: the list of passes would hide the scene
	if window.Get("innerWidth").Int() < narrow {
		p.viewer.Press('h')
	}
	p.onFrame = js.FuncOf(func(_ js.Value, args []js.Value) any {
		p.frame(args[0].Float())
		return nil
	})
	listen(p.canvas, "webglcontextlost", func(js.Value) { say("The browser took the GPU away. Waiting for it to come back…") })
	listen(p.canvas, "webglcontextrestored", func(js.Value) { p.restore() })
	p.followSize()
	p.followInput()
	say("")
	return nil
}

func (p *page) restore() {
	device, err := opengl.FromCanvas(p.canvas, opengl.CanvasOptions{})
	if err != nil {
		say("The GPU did not come back: " + err.Error())
		return
	}
	p.viewer.SetDevice(device)
	p.device.Close()
	p.device = device
	say("")
	p.requestFrame()
}

// followSize gives the canvas one pixel for each of the screen's. Working that
// out from its CSS size can be off by one, which would blur all of the UI.
func (p *page) followSize() {
	observer := window.Get("ResizeObserver").New(js.FuncOf(func(_ js.Value, args []js.Value) any {
		entry, ratio := args[0].Index(0), window.Get("devicePixelRatio").Float()
		box := entry.Get("contentRect")
		width, height := ratio*box.Get("width").Float(), ratio*box.Get("height").Float()
		// Safari lacks the exact size, and an emulated screen misreports it.
		if exact := entry.Get("devicePixelContentBoxSize"); exact.Truthy() && math.Abs(exact.Index(0).Get("inlineSize").Float()-width) <= 1 {
			width, height = exact.Index(0).Get("inlineSize").Float(), exact.Index(0).Get("blockSize").Float()
		}
		p.width, p.height, p.pixelRatio = max(int(width+0.5), 1), max(int(height+0.5), 1), float32(ratio)
		p.requestFrame()
		return nil
	}))
	box := "content-box"
	if window.Get("Reflect").Call("has", window.Get("ResizeObserverEntry").Get("prototype"), "devicePixelContentBoxSize").Bool() {
		box = "device-pixel-content-box"
	}
	observer.Call("observe", p.canvas, map[string]any{"box": box})
}

func (p *page) requestFrame() {
	if !p.running {
		p.running = true
		window.Call("requestAnimationFrame", p.onFrame)
	}
}

func (p *page) frame(now float64) {
	p.running = false
	if p.width != 0 { // resizing clears the canvas, so it waits until now
		p.canvas.Set("width", p.width)
		p.canvas.Set("height", p.height)
		p.width = 0
	}
	var elapsed time.Duration
	if p.lastFrame != 0 {
		elapsed = time.Duration((now - p.lastFrame) * float64(time.Millisecond))
	}
	p.lastFrame = now
	target, err := p.device.Canvas()
	if err == nil {
		err = p.viewer.Draw(target, p.pixelRatio, elapsed)
	}
	switch {
	case err == nil:
		p.showStatus()
		p.requestFrame()
	case !errors.Is(err, gpu.ErrDeviceLost): // the canvas's events deal with that
		say("The demo cannot go on: " + err.Error())
	}
}
