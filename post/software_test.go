package post_test

import (
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
)

// In software the filter interpolates texels itself, where a GPU takes bilinear taps.
func TestQualityFXAAGivesTheSamePictureInSoftwareAsOnAGPU(t *testing.T) {
	draw := func(dev gpu.Device) *blitless.Picture {
		stack := blitless.Stack{Camera: yard(), Antialias: &post.FXAA{Preset: post.Quality}}
		return pixeltest.Draw(t, pixeltest.Pipeline(t, dev), frameOf(stack), output(t, dev, 160, 90))
	}
	pixeltest.Same(t, draw(gputest.Device(t)), draw(gputest.New(t, headless.Options{AsHardware: true})), 2, 0.995)
}
