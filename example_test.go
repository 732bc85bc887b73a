package blitless_test

import (
	"fmt"
	"image"
	"log"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/shader"
	"github.com/blitless/blitless/ui"
)

// show renders a stack over middle grey, and prints its passes and first pixel.
func show(stack blitless.Stack) {
	dev, err := headless.Open(headless.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	pipe := blitless.New(dev)
	defer pipe.Close()
	if stack.Camera.Draw == nil {
		stack.Camera = blitless.Camera{Draw: blitless.Nothing, Background: blitless.Gray(0.18)}
	}
	picture, err := pipe.Snapshot(&blitless.Frame{Stacks: []blitless.Stack{stack}}, image.Pt(64, 64))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(passNames(pipe.Plan()), picture.Image().At(0, 0))
}

func ExampleExplain() {
	var hud ui.List
	hud.Rect(ui.Rect{Box: ui.At(40, 40, 420, 96), Color: blitless.SRGB8(16, 24, 44, 192)})
	frame := blitless.Frame{Stacks: []blitless.Stack{{
		Camera:      blitless.Camera{Draw: blitless.Nothing},
		RenderScale: 0.7,
		Post:        []blitless.Effect{&post.Vignette{Intensity: 0.3}, &post.Tonemap{}},
		Overlays:    []blitless.Overlay{{Name: "hud", Draw: &hud}},
	}}}

	canvas := blitless.Output{Target: gpu.TargetDesc{Size: image.Pt(1920, 1080)}}
	plan, err := blitless.Explain(&frame, canvas, gpu.WebGL2())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.FullScreenPasses, plan.Stacks[0].FinalPass, plan.Stacks[0].UIRoute)
	// Output: 1 UberPost backbuffer
}

func ExampleStep() {
	amount := float32(1)
	flash := &blitless.Step{
		Code: shader.File{Name: "flash", Text: `
			vec4 effect(vec4 color, vec2 uv) {
				return mix(color, vec4(color.a, 0.0, 0.0, color.a), amount);
			}`},
		Params: []blitless.Param{blitless.Float("amount", &amount)},
	}
	hurt := &blitless.Toggle{Effect: flash, On: true}
	stack := blitless.Stack{Post: []blitless.Effect{&post.Tonemap{}, hurt}}

	show(stack)
	// Output: background, tonemap+flash {255 0 0 255}
}

type Haze struct{ Amount float32 }

func (h *Haze) RecordEffect(r *blitless.Recorder) {
	small := r.NewTexture(blitless.TextureDesc{Name: "haze", Halvings: 1})
	r.Copy(r.Color(), small)
	r.Apply(blitless.Step{
		Code:   shader.File{Name: "haze", Text: `vec4 effect(vec4 color, vec2 uv) { return mix(color, soft(uv), amount); }`},
		Params: []blitless.Param{blitless.Float("amount", &h.Amount)},
		Inputs: []blitless.Input{{Name: "soft", From: small}},
	})
}

func ExampleEffect() {
	show(blitless.Stack{Post: []blitless.Effect{&Haze{Amount: 0.5}}})
	// Output: background, Haze copy, haze {118 118 118 255}
}

func ExampleNewPass() {
	invert := blitless.Step{Space: blitless.Encoded, Code: shader.File{
		Name: "invert", Text: `vec4 effect(vec4 color, vec2 uv) { return vec4(color.a - color.rgb, color.a); }`,
	}}

	pass := blitless.NewPass("invert", blitless.AfterRenderingPostProcessing, func(r *blitless.Recorder) {
		result := r.NewTexture(blitless.TextureDesc{Like: r.Color()})
		r.Blit(invert, r.Color(), result)
		r.SetColor(result)
	})

	show(blitless.Stack{Passes: []blitless.Pass{pass}})
	// Output: background, invert {137 137 137 255}
}

func ExampleDrawFunc() {
	green := &shader.Program{
		Vertex:   []shader.File{shader.FullScreen},
		Fragment: []shader.File{{Text: `out vec4 color; void main() { color = outputColor(vec4(0.0, 1.0, 0.0, 1.0)); }`}},
	}
	camera := blitless.Camera{Draw: blitless.DrawFunc(func(c *blitless.DrawContext) error {
		return c.Fill(green)
	})}

	show(blitless.Stack{Camera: camera, RenderScale: 0.5})
	// Output: scene, upscale {0 255 0 255}
}
