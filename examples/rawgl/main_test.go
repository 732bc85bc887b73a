package main

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestTheRendererIsToneMappedUprightAndHidesTheLabel(t *testing.T) {
	size, dev := image.Pt(960, 540), gputest.Device(t).(*opengl.Device)
	var mine *renderer
	pixeltest.Check(t, dev.Foreign(func() (err error) {
		mine, err = newRenderer(dev.GetProcAddress)
		return err
	}))
	frame := newFrame(mine)
	frame.Stacks[0].Post = frame.Stacks[0].Post[1:] // without bloom, a formula gives the colours
	exampletest.Draw(t, frame, size)                // the renderer's state must outlast a frame
	picture, _ := exampletest.Draw(t, frame, size)

	lens := frame.Stacks[0].Camera.Lens
	label := exampletest.Project(lens, size, mgl32.Vec3{0, 2.6, -2})
	top := exampletest.Project(lens, size, mgl32.Vec3{0, 3, 0})
	pixel := image.Rect(0, 0, 1, 1)
	pixeltest.Expect(t, picture, pixel.Add(label).Add(image.Pt(-195, 0)), [4]int{255, 255, 255, 255}, 0)
	// The tower's top is (9, 3, 0.6), which x/(1+x) and sRGB take to these codes.
	pixeltest.Expect(t, picture, pixel.Add(top), [4]int{243, 225, 165, 255}, 1)
	if off := top.Y - label.Y; off < -12 || off > 12 {
		t.Errorf("the tower's top is %d pixels from the label's middle, so it does not show that it hides it", off)
	}
}

func TestItRunsInAWindow(t *testing.T) {
	w := xtest.Start(t, xtest.Self())
	w.AwaitPicture("the label, with the tower before it", func(m *image.NRGBA) error {
		return errors.Join(xtest.Pixel(285, 148, color.White, 0)(m), xtest.Not(xtest.Pixel(480, 148, color.White, 20))(m), xtest.Not(xtest.Pixel(480, 148, color.Black, 20))(m))
	})
	w.Quit()
}
