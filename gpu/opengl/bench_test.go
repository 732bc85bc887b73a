package opengl_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/gputest"
)

// BenchmarkDraw gives the cost of one draw that changes a uniform and covers
// next to nothing, the driver's work included.
func BenchmarkDraw(b *testing.B) {
	r := rig{b, gputest.Fast(b)}
	p := r.shade("uniform sampler2D tex; uniform vec4 color;", "texture(tex, uv) * color")
	textures, color := [...]gpu.Texture{r.plain(gpu.RGBA8), r.plain(gpu.RGBA8)}, p.Uniform("color")
	pass, values := cleared(r.plain(gpu.RGBA8), red), make([]float32, 4)
	pass.Area = whole
	for _, tt := range []struct {
		name     string
		textures int
	}{{"uniform", 1}, {"uniform+texture", 2}} {
		b.Run(tt.name, func(b *testing.B) {
			const draws = 1000
			b.ReportAllocs()
			var issuing time.Duration
			for b.Loop() {
				start := time.Now()
				e, err := r.dev.Begin(&pass)
				r.ok(err)
				e.SetProgram(p)
				for i := range draws {
					values[0] = float32(i)
					e.SetUniform(color, values)
					e.SetTexture(1, textures[i%tt.textures], nearest)
					e.Draw(gpu.Draw{Count: 3})
				}
				r.ok(e.End())
				issuing += time.Since(start)
				r.ok(r.dev.Finish())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*draws), "ns/draw")
			b.ReportMetric(float64(issuing)/float64(b.N*draws), "ns-to-issue/draw")
		})
	}
}

// BenchmarkLock gives the cost that holding the lock for a whole frame avoids.
func BenchmarkLock(b *testing.B) {
	r := rig{b, gputest.Fast(b)}
	for b.Loop() {
		if err := r.dev.Lock(); err != nil {
			b.Fatal(err)
		}
		r.dev.Unlock()
	}
}

// BenchmarkAdoptedFrame gives the cost of keeping a host's state.
func BenchmarkAdoptedFrame(b *testing.B) {
	for _, exclusive := range []bool{true, false} {
		b.Run(fmt.Sprint("exclusive=", exclusive), func(b *testing.B) {
			w := offscreenWorkload(rig{b, defaultHost(b).adopt(opengl.Options{Exclusive: exclusive})})
			w.check()
			b.ReportAllocs()
			for b.Loop() {
				w.ok(w.frame())
				w.ok(w.dev.Finish())
			}
		})
	}
}
