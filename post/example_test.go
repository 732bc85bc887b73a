package post_test

import (
	"fmt"
	"image"
	"log"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/post"
	"github.com/go-gl/mathgl/mgl32"
)

func Example() {
	stack := blitless.Stack{
		Camera:      blitless.Camera{Draw: blitless.Nothing},
		RenderScale: 0.7,
		Post: []blitless.Effect{
			&post.Bloom{Threshold: 1, Intensity: 0.4},
			&post.Vignette{Intensity: 0.3},
			&post.Tonemap{Curve: post.ACES},
			&post.ColorAdjust{Contrast: 10, Saturation: 10},
		},
		Antialias: &post.FXAA{},
		Upscale:   post.FSR{},
		Sharpen:   &post.Sharpen{Amount: 0.4},
		AfterAA:   []blitless.Effect{&post.FilmGrain{Intensity: 0.2}},
	}

	out := blitless.Output{Target: gpu.TargetDesc{Size: image.Pt(1920, 1080)}}
	plan, err := blitless.Explain(&blitless.Frame{Stacks: []blitless.Stack{stack}}, out, gpu.WebGL2())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.FullScreenPasses, "full-screen passes")
	// Output: 4 full-screen passes
}

func ExampleIntegerScale() {
	stack := blitless.Stack{SceneSize: image.Pt(320, 180), Upscale: post.IntegerScale{}}
	layout := stack.Layout(image.Pt(1366, 768))
	pixel, inside := layout.ToScene(mgl32.Vec2{683, 384})
	fmt.Println(layout.Scene, pixel, inside)
	// Output: (43,24)-(1323,744) [160 90] true
}
