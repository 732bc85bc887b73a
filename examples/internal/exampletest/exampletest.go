// Package exampletest helps the tests of the examples that write a picture.
package exampletest

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/imagefile"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

// Run runs the example as a program, and returns what it wrote and printed. It needs [xtest.Main].
func Run(t *testing.T) (*blitless.Picture, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.png")
	printed, err := xtest.Self("-o", path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	m, err := imagefile.Load(path)
	pixeltest.Check(t, err)
	return &blitless.Picture{Size: m.Size, Format: m.Format, Pix: m.Pix}, string(printed)
}

// Draw renders a frame, and returns its picture and its plan.
func Draw(t *testing.T, frame *blitless.Frame, size image.Point) (*blitless.Picture, *blitless.Plan) {
	t.Helper()
	dev := gputest.Device(t)
	pipe := pixeltest.Pipeline(t, dev)
	return pixeltest.Draw(t, pipe, frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: size})), pipe.Plan()
}

// Crop returns a copy of a part of an 8-bit picture.
func Crop(pic *blitless.Picture, r image.Rectangle) *blitless.Picture {
	part := &blitless.Picture{Size: r.Size(), Format: pic.Format}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		part.Pix = append(part.Pix, pic.Pix[4*(y*pic.Size.X+r.Min.X):][:4*r.Dx()]...)
	}
	return part
}

// Project returns the pixel where a lens sees a point.
func Project(lens blitless.Lens, size image.Point, p mgl32.Vec3) image.Point {
	view, projection := lens.Matrices(float32(size.X) / float32(size.Y))
	at := mgl32.Project(p, view, projection, 0, 0, size.X, size.Y)
	return image.Pt(int(at.X()), int(float32(size.Y)-at.Y()))
}
