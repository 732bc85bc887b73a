//go:build !js

package blitless_test

import (
	"image"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/plan"
	"github.com/blitless/blitless/post"
)

// expectCallsToMatchPlan checks the GL calls of a frame against the attachments,
// clears, discards and resolves that its plan reports.
func expectCallsToMatchPlan(t *testing.T, dev gpu.Device, trace *gputest.Trace, stack blitless.Stack, samples int) {
	t.Helper()
	size := image.Pt(64, 36)
	pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: size, Depth: true, Samples: samples})
	frame := frameOf(stack)
	frame.Redraw = true
	pixeltest.Check(t, pipe.Render(frame, out))
	trace.Take()
	pixeltest.Check(t, pipe.Render(frame, out))
	calls, p := trace.Take(), pipe.Plan()
	if len(calls) != renderPasses(p) {
		t.Fatalf("GL got %v, and the plan is %s", calls, passNames(p))
	}

	var bytes int64 // as the calls show them
	for _, pass := range p.Passes {
		got := calls[pass.RenderPass]
		if pass.Kind == plan.Resolving {
			want := p.Textures[pass.Color.Texture]
			onTile := got.Color.TileSamples > 1 && got.Color.Format == want.Format && got.Color.Store == gpu.Save
			if !onTile && (got.Color.ResolvedTo.Format != want.Format || strings.HasPrefix(got.Color.ResolvedTo.Label, "target") != (want.Role == plan.Output)) {
				t.Errorf("%q: GL got %v, want a resolve into %q", pass.Name, got, want.Name)
			}
			continue
		}
		for i, planned := range []*plan.AttachmentInfo{pass.Color, pass.Depth} {
			if planned == nil {
				continue
			}
			a, want := []gputest.Attachment{got.Color, got.Depth}[i], p.Textures[planned.Texture]
			sameStore := a.Store == planned.Store || a.TileSamples > 1 // on the tile, what is stored is the resolved texture
			if a.Size != want.Size || a.Format != want.Format || max(a.Samples, a.TileSamples) != want.Samples || a.Load != planned.Load || !sameStore {
				t.Errorf("%q: GL got %v, and the plan has %+v on %+v", pass.Name, a, *planned, want)
			}
			whole := image.Rectangle{Max: want.Size}
			if a.Load != gpu.Keep && a.LoadRect != whole || a.Store == gpu.Discard && a.StoreRect != whole {
				t.Errorf("%q: the actions on %q reach %v and %v, want all of %v", pass.Name, want.Name, a.LoadRect, a.StoreRect, whole)
			}
		}
	}
	for _, got := range calls {
		bytes += trafficOf(got.Color) + trafficOf(got.Depth)
	}
	if want := p.BytesPerFrame - sampledBytes(p); bytes != want {
		t.Errorf("the calls move %d bytes of attachments, and the plan says %d: %v", bytes, want, calls)
	}
}

// trafficOf counts what an attachment's calls make a tiled GPU move.
func trafficOf(a gputest.Attachment) (bytes int64) {
	pixels := int64(a.Size.X*a.Size.Y) * int64(a.Format.Bytes())
	samples := pixels * int64(a.Samples)
	if a.Load == gpu.Keep {
		bytes += samples
	}
	switch {
	case a.ResolvedTo.Format != 0:
		bytes += 2*samples + pixels
	case a.Store == gpu.Save && strings.HasPrefix(a.Label, "target"):
		bytes += pixels
	case a.Store == gpu.Save:
		bytes += samples
	}
	return bytes
}

// sampledBytes counts each texture once for each render pass that samples it.
func sampledBytes(p *blitless.Plan) (bytes int64) {
	counted := map[[2]int]bool{}
	for _, pass := range p.Passes {
		for _, texture := range pass.Reads {
			if key := [2]int{pass.RenderPass, texture}; pass.Kind != plan.Resolving && !counted[key] {
				counted[key] = true
				bytes += p.Textures[texture].Bytes
			}
		}
	}
	return bytes
}

func TestPlanIsTrueToTheGLCalls(t *testing.T) {
	dev, trace := gputest.Traced(t, headless.Options{API: headless.GLES})
	msaa, curve := dev.Caps().Samples(gpu.RGBA8, 4), effects(reinhard())
	ranged := mobileStack(model(), pixeltest.Flat(blitless.Color{}))
	ranged.ScaleRange = blitless.ScaleRange{Min: 0.5, Max: 1}
	for name, tt := range map[string]struct {
		stack   blitless.Stack
		samples int
	}{
		"a multisampled window":  {blitless.Stack{Camera: camera(model()), MSAA: msaa, Post: curve}, msaa},
		"a resolve":              {blitless.Stack{Camera: camera(model()), MSAA: msaa, Post: curve}, 1},
		"grading under a HUD":    {blitless.Stack{Camera: camera(model()), Post: effects(&post.Vignette{Intensity: 0.3}, reinhard()), Overlays: overlays(pixeltest.Flat(blitless.Color{}))}, 1},
		"FXAA":                   {blitless.Stack{Camera: camera(model()), Post: curve, Antialias: &post.FXAA{}}, 1},
		"MSAA and an upscale":    {blitless.Stack{Camera: camera(model()), MSAA: msaa, RenderScale: 0.7, Post: curve}, 1},
		"a phone's frame":        {mobileStack(model(), pixeltest.Flat(blitless.Color{})), 1},
		"the same, in its range": {ranged, 1},
	} {
		t.Run(name, func(t *testing.T) { expectCallsToMatchPlan(t, dev, trace, tt.stack, tt.samples) })
	}
}

func TestSamplesStayOnTheTile(t *testing.T) {
	gputest.Tiled(t, func(t *testing.T, dev *opengl.Device, trace *gputest.Trace) {
		stack := blitless.Stack{Camera: blitless.Camera{Draw: model(), Background: blitless.Gray(1)}, MSAA: 4, RenderScale: 0.5, Post: effects(reinhard())}
		expectCallsToMatchPlan(t, dev, trace, stack, 1)
		pic := pixeltest.Render(t, dev, frameOf(stack), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(16, 8)}))
		pixeltest.Expect(t, pic, image.Rect(0, 0, 6, 8), grey(reinhardCode(3)), 1)
		pixeltest.Expect(t, pic, image.Rect(10, 0, 16, 8), grey(reinhardCode(1)), 1)
		if color := trace.Take()[0].Color; color.TileSamples != 4 || color.Samples != 1 {
			t.Errorf("the scene's colour is %v, want four samples on the tile alone", color)
		}
	})
}

func TestWarmReadsBackOnceForAllItsCaptures(t *testing.T) {
	dev, reads := gputest.New(t, headless.Options{Debug: true}), 0
	dev.OnCall(func(name string, _ []int, _ []byte) {
		if strings.HasSuffix(name, "ReadPixels") {
			reads++
		}
	})
	frame := frameOf(blitless.Stack{
		Camera: camera(corners()), Post: effects(&blitless.Toggle{Effect: soften()}), Overlays: overlays(pixeltest.Checker(image.Rect(0, 0, 4, 4))),
	})
	pixeltest.Check(t, pixeltest.Pipeline(t, dev).Warm(frame, pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(16, 16)})))
	if reads != 1 {
		t.Errorf("it read pixels %d times, want once", reads)
	}
}
