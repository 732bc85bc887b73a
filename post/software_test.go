package post_test

import (
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/go-gl/mathgl/mgl32"
)

// Software gets other generated code than a GPU does, and there quality FXAA interpolates texels itself.
func TestFiltersGiveTheSamePictureInSoftwareAsOnAGPU(t *testing.T) {
	software, hardware := gputest.Device(t), gputest.New(t, headless.Options{AsHardware: true})
	for _, stack := range []blitless.Stack{
		{Name: "quality FXAA", Antialias: &post.FXAA{Preset: post.Quality}},
		{Name: "TAA", Antialias: &post.TAA{}},
		{Name: "TAA in a scale range", Antialias: &post.TAA{}, RenderScale: 0.8, ScaleRange: blitless.ScaleRange{Min: 0.5, Max: 1}},
		{Name: "temporal upscale", Upscale: &post.TemporalUpscale{}, RenderScale: 0.5},
	} {
		t.Run(stack.Name, func(t *testing.T) {
			afterTurning := func(dev gpu.Device) *blitless.Picture {
				stack.Camera = yard()
				pipe, out, frame := pixeltest.Pipeline(t, dev), output(t, dev, 160, 90), frameOf(stack)
				lens, turn := &frame.Stacks[0].Camera.Lens, mgl32.HomogRotate3DY(0.004).Mul4(mgl32.HomogRotate3DX(0.003))
				for range 6 {
					pixeltest.Check(t, pipe.Render(frame, out))
					lens.View = turn.Mul4(lens.View)
				}
				return pixeltest.Draw(t, pipe, frame, out)
			}
			pixeltest.Same(t, afterTurning(software), afterTurning(hardware), 2, 0.995)
		})
	}
}
