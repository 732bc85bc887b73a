package main

import (
	"image"
	"testing"

	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestTheSchemesAreSharpWhereTheDefaultIsNot(t *testing.T) {
	saved, _ := exampletest.Run(t)
	cell := image.Pt(size.X/3, size.Y/2)
	for row, scale := range scales {
		scene := image.Rect(0, 80, cell.X, cell.Y).Add(image.Pt(0, row*cell.Y))
		for column, s := range schemes {
			// The panel's outline is one white pixel, with black inside it.
			x, y := column*cell.X+12, row*cell.Y+40
			sharp := pixeltest.Codes(saved, x, y)[0] == 255 && pixeltest.Codes(saved, x+1, y)[0] == 0
			if sharp != (column > 0) {
				t.Errorf("%s at %v: sharp is %v", s.name, scale, sharp)
			}
			pixeltest.Same(t, exampletest.Crop(saved, scene.Add(image.Pt(column*cell.X, 0))), exampletest.Crop(saved, scene), 2, 1)
		}
	}
}

func TestTheIntermediateCostsOneMoreBlit(t *testing.T) {
	const blit = 2 * 4 * 1920 * 1080 // read and written
	for _, scale := range scales {
		blurry, err := schemes[0].planAt1080p(scale)
		pixeltest.Check(t, err)
		for i, extra := range []int{1, 0} {
			plan, err := schemes[1+i].planAt1080p(scale)
			pixeltest.Check(t, err)
			if more := plan.BytesPerFrame - blurry.BytesPerFrame; plan.FullScreenPasses != 1+extra || more != int64(extra*blit) {
				t.Errorf("%s at %v has %d blits, and %d more bytes than the default", schemes[1+i].name, scale, plan.FullScreenPasses, more)
			}
		}
	}
}
