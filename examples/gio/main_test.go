//go:build novulkan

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

func TestWidgetsDrawOverTheSceneAndChangeIt(t *testing.T) {
	w := xtest.Start(t, xtest.Self())
	menuAndBall := func(grey bool) func(*image.NRGBA) error {
		return func(m *image.NRGBA) error {
			if c := m.NRGBAAt(420, 230); (c.R-min(c.R, c.G) < 3) != grey {
				return fmt.Errorf("the ball is %v", c)
			}
			materialIndigo := color.RGBA{0x3f, 0x51, 0xb5, 255}
			return errors.Join(xtest.Pixel(239, 5, color.White, 0)(m), xtest.Pixel(240, 5, m.At(900, 5), 0)(m), xtest.Pixel(30, 115, materialIndigo, 1)(m))
		}
	}
	scene := func(m *image.NRGBA) *image.NRGBA { return xtest.NRGBA(m.SubImage(image.Rect(250, 0, 960, 540))) }
	w.AwaitPicture("the menu over a red ball", menuAndBall(false))
	w.Do("mousemove", "120", "115", "click", "1", "mousemove", "600", "20")
	before := scene(w.AwaitPicture("a grey ball, and a button that keeps its colour", menuAndBall(true)))
	w.Do("mousemove", "30", "66", "click", "1")
	w.AwaitPicture("a lower render scale", func(m *image.NRGBA) error { return xtest.Not(xtest.Like(before, 16))(scene(m)) })
	w.Quit()
}
