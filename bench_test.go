package blitless_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/peers"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
)

// compare draws a baseline and a frame in turns, so that noise meets both alike,
// and reports their median times and how many times as fast the frame is.
func compare(b *testing.B, size image.Point, baseline, frame *blitless.Frame, between func()) {
	dev := gputest.Fast(b)
	out := pixeltest.Output(b, dev, gpu.TargetDesc{Size: size})
	pipes := [...]*blitless.Pipeline{pixeltest.Pipeline(b, dev), pixeltest.Pipeline(b, dev)}
	var times [2][]time.Duration
	round := func() {
		between()
		for i, f := range [...]*blitless.Frame{baseline, frame} {
			began := time.Now()
			pixeltest.Check(b, pipes[i].Render(f, out))
			pixeltest.Check(b, dev.Finish())
			times[i] = append(times[i], time.Since(began))
		}
	}
	round()
	for times = [2][]time.Duration{}; b.Loop(); {
		round()
	}
	median := func(list []time.Duration) float64 { slices.Sort(list); return 1000 * list[len(list)/2].Seconds() }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "baseline-ms")
	b.ReportMetric(median(times[1]), "ms")
	b.ReportMetric(median(times[0])/median(times[1]), "times-as-fast")
}

func eachSize(b *testing.B, run func(*testing.B, image.Point)) {
	for _, size := range []image.Point{{640, 360}, fullHD, {3840, 2160}} {
		b.Run(fmt.Sprint(size.Y, "p"), func(b *testing.B) { run(b, size) })
	}
}

func hudBar(size image.Point) *pixeltest.Boxes {
	return pixeltest.NewBoxes(pixeltest.Box{Pixels: image.Rect(0, size.Y*8/9, size.X, size.Y), Color: blitless.SRGB8(16, 24, 44, 192)})
}

func BenchmarkAgainstLiteralPlan(b *testing.B) {
	eachSize(b, func(b *testing.B, size image.Point) {
		stacks := []blitless.Stack{{Camera: blitless.Camera{Draw: blitless.Nothing, Background: blue}, RenderScale: 0.7, Overlays: overlays(hudBar(size))}}
		compare(b, size, &blitless.Frame{Stacks: stacks, Redraw: true, Literal: true}, &blitless.Frame{Stacks: stacks, Redraw: true}, func() {})
	})
}

func BenchmarkUnderOpaqueMenu(b *testing.B) {
	scene := peers.Quad(peers.Picture(true))
	for name, menu := range map[string]blitless.Viewport{"side": {Width: 0.7, Height: 1}, "centre": {X: 0.0817, Y: 0.0817, Width: 0.8367, Height: 0.8367}} {
		b.Run(name, func(b *testing.B) {
			var frames [2]*blitless.Frame
			for i := range frames {
				hud := pixeltest.NewBoxes(pixeltest.Box{Pixels: (&blitless.Stack{Viewport: menu}).Layout(fullHD).View, Color: blue})
				hud.Silent = i == 0
				frames[i] = frameOf(blitless.Stack{Camera: camera(scene), Post: effects(&post.Tonemap{Curve: post.ACES}), Antialias: &post.FXAA{}, Overlays: overlays(hud)})
				frames[i].Redraw = true
			}
			compare(b, fullHD, frames[0], frames[1], func() {})
		})
	}
}

func BenchmarkPausedUnderMovingHUD(b *testing.B) {
	scene := peers.Quad(peers.Picture(false))
	eachSize(b, func(b *testing.B, size image.Point) {
		hud := hudBar(size)
		stacks := []blitless.Stack{mobileStack(scene, hud)}
		compare(b, size, &blitless.Frame{Stacks: stacks, Redraw: true}, frameOf(stacks...), func() { hud.List[0].Pixels.Min.X ^= 1 })
	})
}

// idleDevice leaves out the driver's share of a frame.
type idleDevice struct{ gpu.Device }

type idleEncoder struct{ gpu.Encoder }

func (d idleDevice) Begin(p *gpu.Pass) (gpu.Encoder, error) {
	p.Color.Load, p.Depth.Load = gpu.Keep, gpu.Keep
	encoder, err := d.Device.Begin(p)
	idle.Encoder = encoder
	return &idle, err
}

var idle idleEncoder

func (*idleEncoder) Draw(gpu.Draw) {}

// BenchmarkHostSide times a steady frame with every call to GL but the draws and clears.
func BenchmarkHostSide(b *testing.B) {
	dev := gputest.Fast(b)
	pipe, out := pixeltest.Pipeline(b, idleDevice{dev}), pixeltest.Output(b, dev, gpu.TargetDesc{Size: fullHD})
	frame, err := peers.Frame("mobile", peers.Picture(false), peers.Panel())
	pixeltest.Check(b, err)
	pixeltest.Check(b, pipe.Render(frame, out))
	for b.ReportAllocs(); b.Loop(); {
		if err := pipe.Render(frame, out); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkExplain(b *testing.B) {
	frame := frameOf(mobileStack(corners(), hudBar(fullHD)))
	for b.Loop() {
		explain(b, frame)
	}
}

func BenchmarkRead(b *testing.B) {
	eachSize(b, func(b *testing.B, size image.Point) {
		dev := gputest.Fast(b)
		pipe, out := pixeltest.Pipeline(b, dev), pixeltest.Output(b, dev, gpu.TargetDesc{Size: size, Origin: gpu.BottomLeft})
		for b.Loop() {
			pixeltest.Draw(b, pipe, frameOf(), out)
		}
	})
}
