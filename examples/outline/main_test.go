package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestTheLineGoesRoundTheChosenAndTellsWhereTheyAreHidden(t *testing.T) {
	saved, _ := exampletest.Run(t)
	frame := newFrame(studio.Size)
	plain, _ := exampletest.Draw(t, frame, studio.Size)
	// Along a row through the ball's middle: behind the pillar, out into the open, then twice through the ring.
	y := exampletest.Project(frame.Stacks[1].Camera.Lens, studio.Size, mgl32.Vec3{-0.9, 0.8, -0.8}).Y
	var lines string
	changed, onLine := 0, false
	for x := range studio.Size.X {
		codes := pixeltest.Codes(saved, x, y)
		name := map[[4]int]string{{255, 255, 255, 255}: "seen ", {0, 255, 160, 255}: "hidden "}[codes]
		if name != "" && !onLine {
			lines += name
		}
		if onLine = name != ""; codes != pixeltest.Codes(plain, x, y) {
			changed++
		}
	}
	if want := "hidden seen seen seen seen seen "; lines != want || changed > 6*int(width+1) {
		t.Errorf("the row crosses %q in %d pixels, want %q", lines, changed, want)
	}
}
