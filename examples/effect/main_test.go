package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestBothEffectsShareOnePassAndFollowTheirSettings(t *testing.T) {
	saved, _ := exampletest.Run(t)
	sonar := &Sonar{Range: 7}
	frame := newFrame(sonar)
	dark, plan := exampletest.Draw(t, frame, studio.Size)
	if plan.FullScreenPasses != 1 || plan.Stacks[0].FinalPass != blitless.Custom {
		t.Errorf("%d passes that end in %v, want 1 and Custom", plan.FullScreenPasses, plan.Stacks[0].FinalPass)
	}

	lens := frame.Stacks[0].Camera.Lens
	for z := float32(0); z < 3; z += 0.1 {
		onFloor := mgl32.Vec3{0, 0, z}
		at, off := exampletest.Project(lens, studio.Size, onFloor), mgl32.Abs(mgl32.TransformCoordinate(onFloor, lens.View).Z()+sonar.Range)
		gain := pixeltest.Codes(saved, at.X, at.Y)[1] - pixeltest.Codes(dark, at.X, at.Y)[1]
		if off < 0.1 && gain < 30 || off > 0.3 && gain != 0 {
			t.Errorf("%.2f from the sonar's range, green gains %d", off, gain)
		}
	}

	frame.Time = 0.5
	later, _ := exampletest.Draw(t, frame, studio.Size)
	if string(later.Pix) == string(dark.Pix) {
		t.Error("the ripple stands still")
	}
}
