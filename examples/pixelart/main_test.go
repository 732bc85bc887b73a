package main

import (
	"image"
	"testing"

	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestPixelsAreEvenBlocksAndThePointerFindsOne(t *testing.T) {
	saved, _ := exampletest.Run(t)
	const block = 6 // the most that fits
	shown := image.Rect(0, 0, 160*block, 90*block).Add(image.Pt(20, 30))
	belowLabel := image.Rect(0, 130, window.X, window.Y)
	pixeltest.ExpectFunc(t, saved, belowLabel, func(x, y int) [4]int {
		if !image.Pt(x, y).In(shown) {
			return [4]int{0, 0, 0, 255}
		}
		return pixeltest.Codes(saved, x-(x-shown.Min.X)%block, y-(y-shown.Min.Y)%block)
	}, 0)
	pixeltest.Expect(t, saved, image.Rect(20, 30, 21, 31), [4]int{28, 32, 48, 255}, 1)
	pixeltest.Expect(t, saved, image.Rect(698, 96, 704, 102), [4]int{255, 255, 255, 255}, 0)
}
