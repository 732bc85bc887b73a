package dynres_test

import (
	"fmt"
	"image"
	"log"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/dynres"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
)

func Example() {
	dev, err := headless.Open(headless.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	target, err := dev.NewTarget(gpu.TargetDesc{Size: image.Pt(320, 180)})
	if err != nil {
		log.Fatal(err)
	}
	pipe, out := blitless.New(dev), blitless.Output{Target: target}
	defer pipe.Close()
	frame := blitless.Frame{Stacks: []blitless.Stack{{Camera: blitless.Camera{Draw: blitless.Nothing}}}}

	stack := &frame.Stacks[0]
	stack.ScaleRange = blitless.ScaleRange{Min: 0.5, Max: 1}
	controller, err := dynres.New(time.Second/60, stack.ScaleRange)
	if err != nil {
		log.Fatal(err)
	}
	for range 3 {
		stack.RenderScale = controller.Next(pipe)
		if err := pipe.Render(&frame, out); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(stack.RenderScale)
	// Output: 1
}
