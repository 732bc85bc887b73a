package scene_test

import (
	"fmt"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

// idleDevice drops draw calls, whose work a software driver does on the calling thread.
type idleDevice struct {
	gpu.Device
	encoder idleEncoder
}

type idleEncoder struct{ gpu.Encoder }

func (d *idleDevice) Begin(p *gpu.Pass) (_ gpu.Encoder, err error) {
	d.encoder.Encoder, err = d.Device.Begin(p)
	return &d.encoder, err
}

func (*idleEncoder) Draw(gpu.Draw) {}

func benchmarkFrames(b *testing.B, dev gpu.Device, size image.Point, stack blitless.Stack, step func()) {
	pipe, out := pixeltest.Pipeline(b, dev), pixeltest.Output(b, dev, gpu.TargetDesc{Size: size, Format: gpu.SRGBA8, Depth: true})
	frame := blitless.Frame{Stacks: []blitless.Stack{stack}, Redraw: true}
	render := func() {
		step()
		pixeltest.Check(b, pipe.Render(&frame, out))
		pixeltest.Check(b, dev.Finish())
	}
	render()
	render()
	runtime.GC() // in wasm, a collection that set-up began would otherwise last for the whole loop
	b.ReportAllocs()
	for b.Loop() {
		render()
	}
}

// BenchmarkMovingObjects is the host's side of a frame with a shadow map, in
// which every object is in sight and moves. They share 4 meshes and 5 materials.
func BenchmarkMovingObjects(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			meshes := []*scene.Mesh{scene.Box(1, 1, 1), scene.Sphere(0.5, 8), scene.Cylinder(0.5, 1, 8), scene.Torus(0.4, 0.1, 8)}
			materials := []*scene.Material{matt(red), matt(green), matt(blue), scene.NewMaterial(white), blended(white, 0.5)}
			s := scene.New(sunAt(30, 3))
			defer s.Close()
			s.Shadow = &scene.Shadow{Size: 16}
			for i := range count {
				s.Add(node(meshes[i%4], materials[i%5]).At(float32(i%100), 0, float32(i/100)))
			}
			lens, err := s.Lens(1)
			pixeltest.Check(b, err)
			frames := 0
			benchmarkFrames(b, &idleDevice{Device: gputest.Fast(b)}, image.Pt(16, 16), blitless.Stack{Camera: blitless.Camera{Lens: lens, Draw: s}}, func() {
				frames++
				for i, n := range s.Nodes[1:] {
					n.Translation[1] = float32((i+frames)%16) / 16
				}
			})
		})
	}
}

// BenchmarkShading fills a 1280x720 view with one surface.
func BenchmarkShading(b *testing.B) {
	noise := &blitless.Image{Size: image.Pt(512, 512), Format: gpu.RGBA8, Pix: make([]byte, 512*512*4)}
	for i := range noise.Pix {
		noise.Pix[i] = byte(128 + 100*math.Sin(float64(i)))
	}
	texture := scene.NewTexture(noise)
	for _, tt := range []struct {
		name  string
		setUp func(*scene.Scene, *scene.Material)
	}{
		{"unlit", func(_ *scene.Scene, m *scene.Material) { m.Unlit = true }},
		{"sky", func(s *scene.Scene, _ *scene.Material) { s.Nodes, s.Sky = nil, true }},
		{"environment", func(*scene.Scene, *scene.Material) {}},
		{"sun", func(s *scene.Scene, _ *scene.Material) { s.Add(sunAt(30, 3)).EnvironmentStrength = 0 }},
		{"environment+sun", func(s *scene.Scene, _ *scene.Material) { s.Add(sunAt(30, 3)) }},
		{"environment+hard shadow", func(s *scene.Scene, _ *scene.Material) { s.Add(sunAt(30, 3)).Shadow = &scene.Shadow{Hard: true} }},
		{"environment+shadow", func(s *scene.Scene, _ *scene.Material) { s.Add(sunAt(30, 3)).Shadow = new(scene.Shadow) }},
		{"environment+colour map", func(_ *scene.Scene, m *scene.Material) { m.ColorMap = texture }},
		{"environment+3 maps", func(_ *scene.Scene, m *scene.Material) {
			m.ColorMap, m.NormalMap, m.MetallicRoughnessMap = texture, texture, texture
		}},
	} {
		b.Run(tt.name, func(b *testing.B) {
			m := scene.NewMaterial(white)
			s := scene.New(node(scene.Sphere(2, 24), m))
			defer s.Close()
			tt.setUp(s, m)
			camera := blitless.Camera{Lens: blitless.LookAt(mgl32.Vec3{0, 0, 2.5}, mgl32.Vec3{}), Draw: s}
			benchmarkFrames(b, gputest.Fast(b), image.Pt(1280, 720), blitless.Stack{Camera: camera}, func() {})
		})
	}
}

func BenchmarkNewEnvironment(b *testing.B) {
	for _, width := range []int{256, 1024, 4096} {
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			img := blitless.NewHDRImage(image.Pt(width, width/2))
			for b.Loop() {
				_, err := scene.NewEnvironment(img)
				pixeltest.Check(b, err)
			}
		})
	}
}
