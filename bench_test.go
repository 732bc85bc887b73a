package blitless_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/demo"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/peers"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
	"github.com/go-gl/mathgl/mgl32"
)

// compare draws a baseline and a frame in turns, so that noise meets both alike,
// and reports their median times and how many times as fast the frame is.
func compare(b *testing.B, size image.Point, baseline, frame *blitless.Frame, between func()) {
	dev := gputest.Fast(b)
	out := pixeltest.Output(b, dev, gpu.TargetDesc{Size: size, Depth: true})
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
	for range 6 { // a still scene takes a few frames to be kept
		round()
	}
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

// panel fills a list with one rectangle, given in fractions of the view.
func panel(hud *ui.List, size mgl32.Vec2, anchor ui.Anchor, c blitless.Color) *ui.List {
	hud.Reset()
	hud.Rect(ui.Rect{Box: ui.Box{Stretch: size, Anchor: anchor}, Color: c})
	return hud
}

func hudBar(hud *ui.List, alpha uint8) *ui.List {
	return panel(hud, mgl32.Vec2{1, 0.11}, ui.Bottom, blitless.SRGB8(16, 24, 44, alpha))
}

func BenchmarkAgainstLiteralPlan(b *testing.B) {
	for _, buffer := range []blitless.ColorBuffer{blitless.AutoColor, blitless.EncodedColor} {
		stacks := []blitless.Stack{{
			Camera: blitless.Camera{Draw: blitless.Nothing, Background: blue}, RenderScale: 0.7, Color: buffer, Overlays: overlays(hudBar(new(ui.List), 192)),
		}}
		b.Run(buffer.String(), func(b *testing.B) {
			eachSize(b, func(b *testing.B, size image.Point) {
				compare(b, size, &blitless.Frame{Stacks: stacks, Redraw: true, Literal: true}, &blitless.Frame{Stacks: stacks, Redraw: true}, func() {})
			})
		})
	}
}

// BenchmarkUnderOpaqueMenu covers 70% of the screen. Its baseline does not even draw the menu.
func BenchmarkUnderOpaqueMenu(b *testing.B) {
	bare := blitless.Stack{Camera: camera(peers.Quad(peers.Picture(true))), Post: effects(&post.Tonemap{Curve: post.ACES}), Antialias: &post.FXAA{}}
	for name, menu := range map[string]*ui.List{
		"side":   panel(new(ui.List), mgl32.Vec2{0.7, 1}, ui.Left, blue),
		"centre": panel(new(ui.List), mgl32.Vec2{0.8367, 0.8367}, ui.Center, blue),
	} {
		covered := bare
		covered.Overlays = overlays(menu)
		b.Run(name, func(b *testing.B) {
			compare(b, fullHD, &blitless.Frame{Stacks: []blitless.Stack{bare}, Redraw: true}, &blitless.Frame{Stacks: []blitless.Stack{covered}, Redraw: true}, func() {})
		})
	}
}

func BenchmarkPausedUnderChangingHUD(b *testing.B) {
	scene := peers.Quad(peers.Picture(false))
	eachSize(b, func(b *testing.B, size image.Point) {
		hud, alpha := new(ui.List), uint8(192)
		stacks := []blitless.Stack{mobileStack(scene, hud)}
		compare(b, size, &blitless.Frame{Stacks: stacks, Redraw: true}, frameOf(stacks...), func() {
			alpha ^= 1
			hudBar(hud, alpha)
		})
	})
}

// BenchmarkFoldedAndPaused has a frame that leaves no texture to reuse until it has stood still.
func BenchmarkFoldedAndPaused(b *testing.B) {
	d, err := demo.New()
	pixeltest.Check(b, err)
	everyday, _ := d.Everyday()
	for _, msaa := range []int{1, 4} {
		hud, alpha := new(ui.List), uint8(192)
		stack := everyday.Stacks[0]
		stack.MSAA, stack.Overlays = msaa, overlays(hud)
		b.Run(fmt.Sprint("MSAA ", msaa), func(b *testing.B) {
			compare(b, fullHD, &blitless.Frame{Stacks: []blitless.Stack{stack}, Redraw: true}, frameOf(stack), func() {
				alpha ^= 1
				hudBar(hud, alpha)
			})
		})
	}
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
	frame := frameOf(mobileStack(corners(), hudBar(new(ui.List), 192)))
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
