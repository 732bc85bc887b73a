// Entry is the page that the peer benchmark times.
package main

import (
	"syscall/js"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/peers"
)

func main() {
	var render func() error
	js.Global().Set("blitless", map[string]any{
		"setup": js.FuncOf(func(_ js.Value, args []js.Value) any {
			var err error
			render, err = setup(args[0].String(), args[1], bytesOf(args[2]), bytesOf(args[3]))
			return message(err)
		}),
		"frame": js.FuncOf(func(js.Value, []js.Value) any { return message(render()) }),
	})
	select {}
}

func setup(workload string, canvas js.Value, picture, panel []byte) (func() error, error) {
	frame, err := peers.Frame(workload,
		&blitless.Image{Size: peers.Size, Format: gpu.RGBA16F, Pix: picture},
		&blitless.Image{Size: peers.PanelSize, Format: gpu.RGBA8, Pix: panel})
	if err != nil {
		return nil, err
	}
	dev, err := opengl.FromCanvas(canvas, opengl.CanvasOptions{})
	if err != nil {
		return nil, err
	}
	target, err := dev.Canvas()
	pipe := blitless.New(dev)
	return func() error { return pipe.Render(frame, blitless.Output{Target: target}) }, err
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
