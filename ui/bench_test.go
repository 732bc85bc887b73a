package ui_test

import (
	"fmt"
	"image"
	"strconv"
	"testing"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

// busyHUD is name plates, all of which move and count in every frame.
type busyHUD struct {
	ui.List
	setter *text.Setter
	icon   *blitless.Image
	frame  int
}

// plateSize is how many elements and glyphs a plate has.
const plateSize = 10

func (h *busyHUD) fill(count int) {
	h.Reset()
	h.frame++
	for i := range count / plateSize {
		x, y := float32((i*7919+h.frame)%1840), float32((i*104729/7+h.frame)%1060)
		h.Rect(ui.Rect{Box: ui.At(x, y, 76, 18), Color: blitless.Color{A: 0.6}, Radius: 4})
		h.Rect(ui.Rect{Box: ui.At(x+2, y+15, float32(1+(i+h.frame)%72), 2), Color: green})
		h.Image(ui.Image{Box: ui.Box{X: x + 2, Y: y + 2}, Source: h.icon})
		value := strconv.AppendInt(append(make([]byte, 0, 16), "HP"...), int64(10000+(i*31+h.frame)%90000), 10)
		h.setter.Draw(&h.List, text.Label{Value: string(value), X: x + 16, Y: y, Size: 12, Color: white})
	}
}

// idleDevice begins no render pass, which leaves the time spent in Go and on
// uploads. A software driver does its vertex work inside each draw call.
type idleDevice struct {
	gpu.Device
	encoder idleEncoder
}

func (d *idleDevice) Begin(*gpu.Pass) (gpu.Encoder, error) { return &d.encoder, nil }

type idleEncoder struct{ gpu.Encoder }

func (*idleEncoder) SetViewport(image.Rectangle)              {}
func (*idleEncoder) SetScissor(image.Rectangle)               {}
func (*idleEncoder) SetState(gpu.State)                       {}
func (*idleEncoder) SetProgram(gpu.Program)                   {}
func (*idleEncoder) SetUniform(gpu.Uniform, []float32)        {}
func (*idleEncoder) SetTexture(int, gpu.Texture, gpu.Sampler) {}
func (*idleEncoder) Draw(gpu.Draw)                            {}
func (*idleEncoder) End() error                               { return nil }

// BenchmarkChangingElements times filling a list and rendering it at 1080p:
// without the driver's drawing, and with it and a wait for the picture.
func BenchmarkChangingElements(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		for _, drawn := range []bool{false, true} {
			b.Run(fmt.Sprintf("%d/drawn=%v", count, drawn), func(b *testing.B) {
				dev := gputest.Fast(b)
				if !drawn {
					dev = &idleDevice{Device: dev}
				}
				hud := &busyHUD{setter: text.New(), icon: flatImage(12, red)}
				r, frame := newRig(b, dev, 1920, 1080), over(blue, &hud.List)
				var issuing time.Duration
				render := func() {
					start := time.Now()
					hud.fill(count)
					pixeltest.Check(b, r.Render(frame, r.out))
					issuing += time.Since(start)
					pixeltest.Check(b, dev.Finish())
				}
				for range 20 {
					render()
				}
				draws := dev.Stats().Draws
				issuing = 0
				b.ReportAllocs()
				for b.Loop() {
					render()
				}
				if drawn {
					b.ReportMetric(float64(dev.Stats().Draws-draws)/float64(b.N), "draws/op")
					b.ReportMetric(float64(issuing)/float64(b.N), "issuing-ns/op")
				}
			})
		}
	}
}

func (r *rig) bench(b *testing.B, frame *blitless.Frame, before func()) {
	r.draw(frame)
	b.ReportAllocs()
	for b.Loop() {
		before()
		pixeltest.Check(b, r.Render(frame, r.out))
		pixeltest.Check(b, r.dev.Finish())
	}
}

// BenchmarkFill times one element over 70% of a 1080p frame at scale 0.7.
func BenchmarkFill(b *testing.B) {
	box, glass := ui.At(160, 86, 1600, 908), blitless.Color{A: 0.5}
	for _, tt := range []struct {
		name string
		add  func(*ui.List)
	}{
		{"nothing", func(*ui.List) {}},
		{"opaque", func(l *ui.List) { l.Rect(ui.Rect{Box: box, Color: red}) }},
		{"translucent", func(l *ui.List) { l.Rect(ui.Rect{Box: box, Color: glass}) }},
		{"rounded", func(l *ui.List) { l.Rect(ui.Rect{Box: box, Color: glass, Radius: 16, Outline: 2, OutlineColor: white}) }},
		{"image", func(l *ui.List) { l.Image(ui.Image{Box: box, Source: flatImage(256, glass)}) }},
		{"frosted", func(l *ui.List) { l.Rect(ui.Rect{Box: box, Color: glass, Radius: 16, Blur: 16}) }},
		{"frosted-400x300", func(l *ui.List) { l.Rect(ui.Rect{Box: ui.At(40, 40, 400, 300), Color: glass, Radius: 16, Blur: 16}) }},
	} {
		b.Run(tt.name, func(b *testing.B) {
			var list ui.List
			tt.add(&list)
			frame := over(blue, &list)
			frame.Stacks[0].RenderScale, frame.Redraw = 0.7, true
			newRig(b, gputest.Fast(b), 1920, 1080).bench(b, frame, func() {})
		})
	}
}

// BenchmarkNewLabel times a paragraph of 200 characters that is set anew each time.
func BenchmarkNewLabel(b *testing.B) {
	var list ui.List
	setter, label := text.New(), text.Label{Width: 300, Color: white}
	for range 5 {
		label.Value += "The quick brown fox jumps over the dog. "
	}
	for b.Loop() {
		list.Reset()
		label.Width += 1.0 / 1024
		setter.Draw(&list, label)
	}
}
