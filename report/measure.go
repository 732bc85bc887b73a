package report

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// Measure is [Explain] on a device, with a time and a thumbnail for each pass.
// It draws the frame a few times on out, whose target must be of that device.
func Measure(title string, frame *blitless.Frame, out blitless.Output, dev gpu.Device) (*Report, error) {
	pipe := blitless.New(dev)
	defer pipe.Close()
	return compare(title, frame, out, dev.Caps(), func(f *blitless.Frame) (Plan, error) {
		thumbnails := map[int]image.Image{}
		inspection, err := pipe.Inspect(f, out, func(pass int, picture *blitless.Picture) { thumbnails[pass] = thumbnail(picture) })
		if err != nil {
			return Plan{}, err
		}
		// Reading pictures disturbs the caches, so the passes are timed again without.
		again, err := pipe.Inspect(f, out, nil)
		if err != nil {
			return Plan{}, err
		}
		plan := Plan{Plan: inspection.Plan}
		for i, pass := range inspection.Passes {
			plan.Measured = append(plan.Measured, Measurement{pass.Ran, min(pass.Time, again.Passes[i].Time), thumbnails[i]})
		}
		return plan, nil
	})
}

const thumbnailSide = 256

// thumbnail skips pixels first, because converting all of a float picture is slow.
func thumbnail(picture *blitless.Picture) image.Image {
	longest := max(picture.Size.X, picture.Size.Y)
	step, texel := max(1, longest/(2*thumbnailSide)), picture.Format.Bytes()
	sparse := *picture
	sparse.Size = picture.Size.Add(image.Pt(step-1, step-1)).Div(step)
	sparse.Pix = make([]byte, 0, sparse.Size.X*sparse.Size.Y*texel)
	for y := 0; y < picture.Size.Y; y += step {
		for x := 0; x < picture.Size.X; x += step {
			sparse.Pix = append(sparse.Pix, picture.Pix[(y*picture.Size.X+x)*texel:][:texel]...)
		}
	}
	size := picture.Size.Mul(min(thumbnailSide, longest)).Div(longest)
	small, full := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1))), sparse.Image()
	draw.BiLinear.Scale(small, small.Rect, full, full.Bounds(), draw.Src, nil)
	return small
}
