// Package pixeltest renders frames in tests and checks their pixels.
package pixeltest

import (
	"image"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// TB is the part of a test that this package needs. A property test has it too.
type TB interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Output returns an opaque sRGB output on a new target, which ends with the test.
func Output(t TB, dev gpu.Device, desc gpu.TargetDesc) blitless.Output {
	t.Helper()
	target, err := dev.NewTarget(desc)
	Check(t, err)
	t.Cleanup(target.Release)
	return blitless.Output{Target: target}
}

// Pipeline returns a new pipeline, which ends with the test.
func Pipeline(t TB, dev gpu.Device) *blitless.Pipeline {
	pipe := blitless.New(dev)
	t.Cleanup(pipe.Close)
	return pipe
}

// Draw renders a frame and reads the output.
func Draw(t TB, pipe *blitless.Pipeline, frame *blitless.Frame, out blitless.Output) *blitless.Picture {
	t.Helper()
	Check(t, pipe.Render(frame, out))
	pic, err := pipe.Read(out)
	Check(t, err)
	return pic
}

// Render is [Draw] on a new pipeline.
func Render(t TB, dev gpu.Device, frame *blitless.Frame, out blitless.Output) *blitless.Picture {
	t.Helper()
	pipe := blitless.New(dev)
	defer pipe.Close()
	return Draw(t, pipe, frame, out)
}

// Check ends the test on an error.
func Check(t TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Codes returns a pixel as stored: in 10-bit codes for RGB10A2, and otherwise
// in 8-bit ones. Alpha goes to 255 in either case.
func Codes(pic *blitless.Picture, x, y int) (codes [4]int) {
	for i, v := range pic.At(x, y) {
		top := 255.0
		if pic.Format == gpu.RGB10A2 && i < 3 {
			top = 1023
		}
		codes[i] = int(math.Round(float64(v) * top))
	}
	return codes
}

func distance(a, b int) int { return max(a-b, b-a) }

// Expect checks that every pixel of a rectangle has the wanted codes.
func Expect(t TB, pic *blitless.Picture, r image.Rectangle, want [4]int, tolerance int) {
	t.Helper()
	ExpectFunc(t, pic, r, func(int, int) [4]int { return want }, tolerance)
}

// ExpectFunc is [Expect] for codes that depend on the place.
func ExpectFunc(t TB, pic *blitless.Picture, r image.Rectangle, want func(x, y int) [4]int, tolerance int) {
	t.Helper()
	if r.Empty() || !r.In(image.Rectangle{Max: pic.Size}) {
		t.Fatalf("%v is no part of a picture of %v", r, pic.Size)
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			got := Codes(pic, x, y)
			for i, code := range want(x, y) {
				if distance(got[i], code) > tolerance {
					t.Errorf("pixel (%d, %d) is %v, want %v within %d", x, y, got, want(x, y), tolerance)
					return
				}
			}
		}
	}
}

// Same checks that at least a share of two pictures' channels, 1 for all, agree
// within a tolerance.
func Same(t TB, a, b *blitless.Picture, tolerance int, share float64) {
	t.Helper()
	if a.Size != b.Size {
		t.Fatalf("the pictures are %v and %v", a.Size, b.Size)
	}
	var differing, worst int
	var at image.Point
	for y := range a.Size.Y {
		for x := range a.Size.X {
			other := Codes(b, x, y)
			for i, code := range Codes(a, x, y) {
				d := distance(code, other[i])
				if d > tolerance {
					differing++
				}
				if d > worst {
					worst, at = d, image.Pt(x, y)
				}
			}
		}
	}
	if all := 4 * a.Size.X * a.Size.Y; float64(differing) > (1-share)*float64(all) {
		t.Errorf("%d of %d channels differ by more than %d; the worst pixel is %v, with %v and %v",
			differing, all, tolerance, at, Codes(a, at.X, at.Y), Codes(b, at.X, at.Y))
	}
}
