// Nativeui puts a HUD over a small scene in three ways, side by side: URP's
// default, which blurs it, and two schemes that keep it sharp. It prints what each
// costs at 1080p.
package main

import (
	"fmt"
	"image"
	"log"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

// A scheme adds a HUD to a scene's stack.
type scheme struct {
	name string
	add  func(scene blitless.Stack, hud blitless.Drawer) []blitless.Stack
}

var schemes = []scheme{
	{"Scene resolution", func(scene blitless.Stack, hud blitless.Drawer) []blitless.Stack {
		// The HUD shares the small texture, and is enlarged with it.
		scene.Overlays = []blitless.Overlay{{Draw: hud, Resolution: blitless.SceneResolution}}
		return []blitless.Stack{scene}
	}},
	{"Native intermediate", func(scene blitless.Stack, hud blitless.Drawer) []blitless.Stack {
		// The scene is enlarged into a texture for the HUD, and a second blit follows.
		scene.Overlays, scene.UIRoute = []blitless.Overlay{{Draw: hud}}, blitless.IntermediateRoute
		return []blitless.Stack{scene}
	}},
	{"Second base camera", func(scene blitless.Stack, hud blitless.Drawer) []blitless.Stack {
		// The scene goes to the back buffer, and the HUD is blended there. A plain
		// overlay gets this plan unasked, and can use the scene's depth as well.
		return []blitless.Stack{scene, {Viewport: scene.Viewport, Overlays: []blitless.Overlay{{Draw: hud}}}}
	}},
}

var (
	scales = []float32{0.257, 0.7}
	size   = image.Pt(1260, 540)
	camera = studio.Camera(studio.Scene())
	setter = text.New()
)

func (s scheme) stacks(scale float32, viewport blitless.Viewport) []blitless.Stack {
	hud := new(ui.List)
	hud.Rect(ui.Rect{Box: ui.At(12, 12, 220, 56), Color: blitless.Gray(0), Radius: 6, Outline: 1, OutlineColor: blitless.Gray(1)})
	setter.Draw(hud, text.Label{Value: fmt.Sprintf("%s\nRender scale %v", s.name, scale), X: 24, Y: 20, Size: 17, Color: blitless.Gray(1)})
	return s.add(blitless.Stack{Viewport: viewport, Camera: camera, RenderScale: scale}, hud)
}

func sideBySide() *blitless.Frame {
	var frame blitless.Frame
	for row, scale := range scales {
		for column, s := range schemes {
			cell := blitless.Viewport{X: float32(column) / 3, Y: float32(row) / 2, Width: 1.0 / 3, Height: 0.5}
			frame.Stacks = append(frame.Stacks, s.stacks(scale, cell)...)
		}
	}
	return &frame
}

func (s scheme) planAt1080p(scale float32) (*blitless.Plan, error) {
	out := blitless.Output{Target: gpu.TargetDesc{Size: image.Pt(1920, 1080)}}
	return blitless.Explain(&blitless.Frame{Stacks: s.stacks(scale, blitless.Viewport{})}, out, gpu.WebGL2())
}

func main() {
	for _, scale := range scales {
		for _, s := range schemes {
			plan, err := s.planAt1080p(scale)
			if err != nil {
				log.Fatal(err)
			}
			fmt.Printf("%-20s scale %-5v  blits: %d  bytes a frame: %d\n", s.name, scale, plan.FullScreenPasses, plan.BytesPerFrame)
		}
	}
	studio.Save(sideBySide(), size, "nativeui.png")
}
