package blitless_test

import (
	"fmt"
	"image"
	"log"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

func Example() {
	dev, err := headless.Open(headless.Options{}) // or adopt a window's context, or a canvas
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	pipe := blitless.New(dev)

	ball := scene.NewNode(scene.Part{Mesh: scene.Sphere(1, 64), Material: scene.NewMaterial(blitless.Gray(0.5))})
	var hud ui.List
	text.New().Draw(&hud, text.Label{Value: "HP 120", X: 16, Y: 16, Size: 32, Color: blitless.Gray(1)})

	frame := blitless.Frame{Stacks: []blitless.Stack{{
		Camera:      blitless.Camera{Draw: scene.New(ball.At(0, 0, -3))},
		RenderScale: 0.7,
		Post:        []blitless.Effect{&post.Bloom{Threshold: 1, Intensity: 0.4}, &post.Tonemap{}},
		Overlays:    []blitless.Overlay{{Draw: &hud}},
	}}}
	picture, err := pipe.Snapshot(&frame, image.Pt(1280, 720)) // in a game loop: pipe.Render
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Size, pipe.Plan().FullScreenPasses)
	// Output: (1280,720) 1
}
