package main

import (
	"testing"

	"github.com/blitless/blitless/imagefile"
	"github.com/blitless/blitless/internal/pixeltest"
)

func TestItWritesARedBallOnGrey(t *testing.T) {
	t.Chdir(t.TempDir())
	pixeltest.Check(t, run())
	m, err := imagefile.Load("ball.png")
	pixeltest.Check(t, err)
	if middle, corner := m.At(320, 180), m.At(0, 0); middle.R < 3*middle.G || corner.R != corner.G || corner.R == 0 {
		t.Errorf("the middle is %v and the corner %v", middle, corner)
	}
}
