package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestTheWaysTakeThreeTwoAndOneBlitsForOnePicture(t *testing.T) {
	saved, printed := exampletest.Run(t)
	blits := map[string]int{"copy back": 3, "swap": 2, "switch": 1, "effect": 1}
	for _, w := range ways() {
		picture, plan := exampletest.Draw(t, w.frame, studio.Size)
		if plan.FullScreenPasses != blits[w.name] {
			t.Errorf("%s ran %d blits, want %d", w.name, plan.FullScreenPasses, blits[w.name])
		}
		pixeltest.Same(t, picture, saved, 1, 1)

		w.frame.Literal = false
		if _, plan := exampletest.Draw(t, w.frame, studio.Size); plan.FullScreenPasses != 1 {
			t.Errorf("compiled, %s ran %d blits, want 1", w.name, plan.FullScreenPasses)
		}
	}
	if want := "copy back  blits: 3"; !strings.Contains(printed, want) {
		t.Errorf("it printed %q, which lacks %q", printed, want)
	}
}

func TestTheFilterSoftensASlopeAndSparesFlatAreas(t *testing.T) {
	size := studio.Size.Div(10)
	stack := blitless.Stack{Camera: blitless.Camera{Draw: pixeltest.NewBoxes(pixeltest.Box{
		Rect: blitless.Viewport{X: -1, Y: 0.4, Width: 3, Height: 2}, Color: blitless.Gray(1), Tilt: 0.2,
	})}}
	mixed := func() int {
		picture, _ := exampletest.Draw(t, &blitless.Frame{Stacks: []blitless.Stack{stack}}, size)
		return (len(picture.Pix) - bytes.Count(picture.Pix, []byte{0}) - bytes.Count(picture.Pix, []byte{255})) / 3
	}
	before := mixed()
	stack.Post = []blitless.Effect{&fxaa}
	if after := mixed(); before != 0 || after < size.X/2 || after > 3*size.X {
		t.Errorf("an edge %d pixels long has %d grey pixels, and with the filter %d", size.X, before, after)
	}
}
