// Pixelart draws 160 by 90 pixels and enlarges them by a whole number, in a window
// that is no multiple of that. It also finds the scene's pixel under a pointer.
package main

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

var window = image.Pt(1000, 600)

func newFrame(pointer mgl32.Vec2) *blitless.Frame {
	hud := new(ui.List)
	stack := blitless.Stack{
		Camera:    studio.Camera(studio.Scene()),
		SceneSize: image.Pt(160, 90),
		Upscale:   post.IntegerScale{}, // post.SharpScale{} would fill the window
		Border:    blitless.Gray(0),
		Overlays:  []blitless.Overlay{{Draw: hud}},
	}

	layout := stack.Layout(window)
	if hit, inside := layout.ToScene(pointer); inside {
		x, y := int(hit.X()), int(hit.Y())
		corner, next := layout.FromScene(mgl32.Vec2{float32(x), float32(y)}), layout.FromScene(mgl32.Vec2{float32(x + 1), float32(y + 1)})
		size := next.Sub(corner)
		hud.Rect(ui.Rect{Box: ui.At(corner.X(), corner.Y(), size.X(), size.Y()), Color: blitless.Gray(1)})
		text.New().Draw(hud, text.Label{Value: fmt.Sprintf("Pixel %d, %d", x, y), X: next.X() + 8, Y: corner.Y() - 6, Color: blitless.Gray(1)})
	}
	return &blitless.Frame{Stacks: []blitless.Stack{stack}}
}

func main() { studio.Save(newFrame(mgl32.Vec2{700, 100}), window, "pixelart.png") }
