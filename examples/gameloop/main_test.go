package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestTheHUDIsSharpOverASceneThatMovesAndFollowsTheWindow(t *testing.T) {
	w := xtest.Start(t, xtest.Self())
	// The panel's edge falls between columns 15 and 16, which the scene's pixels straddle.
	sharp := func(m *image.NRGBA) error {
		return errors.Join(xtest.Pixel(16, 36, color.White, 0)(m), xtest.Pixel(15, 36, m.At(2, 36), 0)(m))
	}
	scene := func(m *image.NRGBA) *image.NRGBA { return xtest.NRGBA(m.SubImage(image.Rect(200, 0, 960, 540))) }
	first := scene(w.AwaitPicture("the HUD", sharp))
	w.AwaitPicture("movement", func(m *image.NRGBA) error { return xtest.Not(xtest.Like(first, 2))(scene(m)) })

	w.Resize(image.Pt(400, 300))
	w.AwaitPicture("the ball, just left of the middle", func(m *image.NRGBA) error {
		if c := m.NRGBAAt(175, 125); m.Rect.Dx() != 400 || c.R/2 < c.B {
			return fmt.Errorf("it is %v in a picture of %v", c, m.Rect.Size())
		}
		return sharp(m)
	})
	w.Quit()
}
