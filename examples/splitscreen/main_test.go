package main

import (
	"image"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestEachViewIsAsItWouldBeAloneUnderOneHUD(t *testing.T) {
	saved, _ := exampletest.Run(t)
	half := image.Pt(studio.Size.X/2, studio.Size.Y)
	clearOfHUD := image.Rect(2, 60, half.X-2, half.Y)
	for i, stack := range newFrame().Stacks[:2] {
		stack.Viewport = blitless.Viewport{}
		alone, _ := exampletest.Draw(t, &blitless.Frame{Stacks: []blitless.Stack{stack}}, half)
		pixeltest.Same(t, exampletest.Crop(saved, clearOfHUD.Add(image.Pt(i*half.X, 0))), exampletest.Crop(alone, clearOfHUD), 2, 1)
	}
	pixeltest.Expect(t, saved, image.Rect(half.X-2, 60, half.X+2, half.Y), [4]int{255, 255, 255, 255}, 0)
}
