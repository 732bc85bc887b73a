package blitless_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/scene/gltf"
	"github.com/blitless/blitless/ui"
)

//go:embed frames/yard.gltf
var yardFile []byte

// A feature is one change to a tone-mapped picture of the yard, said once in Go and
// once in a frame file, so that the same frame can be timed through each interface.
type feature struct {
	name  string
	apply func(*blitless.Stack, *scene.Scene)
	// The keys that it adds to a frame file's stack and scene, and its effect.
	stackKeys, sceneKeys, effect string
	glass                        bool // turns the gold into glass
}

func features() []feature {
	before := func(e blitless.Effect) func(*blitless.Stack, *scene.Scene) {
		return func(s *blitless.Stack, _ *scene.Scene) { s.Post = slices.Insert(s.Post, 0, e) }
	}
	down := mgl32.Vec3{-0.4, -1, -0.5}
	return []feature{
		{name: "none", apply: func(*blitless.Stack, *scene.Scene) {}},
		{name: "msaa", stackKeys: "msaa: 4", apply: func(s *blitless.Stack, _ *scene.Scene) { s.MSAA = 4 }},
		{name: "smaa", stackKeys: "antialias: smaa", apply: func(s *blitless.Stack, _ *scene.Scene) { s.Antialias = &post.SMAA{} }},
		{name: "taa", stackKeys: "antialias: taa", apply: func(s *blitless.Stack, _ *scene.Scene) { s.Antialias = &post.TAA{} }},
		{name: "occlusion", effect: "ambientOcclusion: {}", apply: before(&post.AmbientOcclusion{Intensity: 1})},
		{name: "depthOfField", effect: "depthOfField: {focusDistance: 3, aperture: 1.4}", apply: before(&post.DepthOfField{FocusDistance: 3, Aperture: 1.4})},
		{name: "motionBlur", effect: "motionBlur: {intensity: 0.5}", apply: before(&post.MotionBlur{Intensity: 0.5})},
		{name: "glass", glass: true, apply: func(*blitless.Stack, *scene.Scene) {}},
		{
			name: "fog", sceneKeys: "fog: {color: [0.5, 0.5, 0.5], density: 0.1}",
			apply: func(_ *blitless.Stack, w *scene.Scene) { w.Fog = &scene.Fog{Color: blitless.Gray(0.5), Density: 0.1} },
		},
		{
			name: "cascades", sceneKeys: "lights: [sun], shadow: {cascades: 4}",
			apply: func(_ *blitless.Stack, w *scene.Scene) {
				w.Add(scene.NewSun(down, blitless.Gray(1), 3)).Shadow = &scene.Shadow{Cascades: 4}
			},
		},
		{
			name: "spotShadow", sceneKeys: "lights: [spot: {at: [2, 5, 2], direction: [-0.4, -1, -0.5], intensity: 60, shadow: true}]",
			apply: func(_ *blitless.Stack, w *scene.Scene) {
				spot := scene.NewNode().At(2, 5, 2).Facing(down)
				spot.Light = &scene.Light{Kind: scene.Spot, Color: blitless.Gray(1), Intensity: 60, OuterAngle: 45, Shadow: true}
				w.Add(spot)
			},
		},
		manyLamps(),
		{
			name: "dial", stackKeys: "overlays: [ui: [rect: {stretch: [0.3, 0.5], anchor: center, rotation: 20, radial: 0.75}]]",
			apply: func(s *blitless.Stack, _ *scene.Scene) {
				var hud ui.List
				box := ui.Box{Stretch: mgl32.Vec2{0.3, 0.5}, Anchor: ui.Center, Rotation: 20}
				hud.Rect(ui.Rect{Box: box, Color: blitless.Gray(1), Radial: ui.RadialFill(0.75)})
				s.Overlays = overlays(&hud)
			},
		},
	}
}

func manyLamps() feature {
	var nodes []*scene.Node
	var keys []string
	for i := range 64 {
		x, z := float32(i%8)-3.5, float32(i/8)-3.5
		lamp := scene.NewNode().At(x, 0.5, z)
		lamp.Light = &scene.Light{Kind: scene.Point, Color: blitless.Gray(1), Intensity: 3, Range: 1}
		nodes, keys = append(nodes, lamp), append(keys, fmt.Sprintf("point: {at: [%v, 0.5, %v], range: 1}", x, z))
	}
	return feature{
		name: "lamps", sceneKeys: "lights: [" + strings.Join(keys, ", ") + "]",
		apply: func(_ *blitless.Stack, w *scene.Scene) { w.Add(nodes...) },
	}
}

func (f feature) model() []byte {
	if !f.glass {
		return yardFile
	}
	const glass = `"metallicFactor": 0, "roughnessFactor": 0.35}, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}`
	return bytes.Replace(yardFile, []byte(`"metallicFactor": 1, "roughnessFactor": 0.35}`), []byte(glass), 1)
}

func (f feature) frame(tb testing.TB) (*blitless.Frame, *scene.Scene) {
	world, err := gltf.Decode(tb.Context(), f.model(), gltf.Options{})
	pixeltest.Check(tb, err)
	world.Play(0)
	lens := blitless.LookAt(mgl32.Vec3{1, 4, 5}, mgl32.Vec3{})
	lens.FOV, lens.Near, lens.Far = 40, 0.1, 50
	stack := blitless.Stack{Camera: blitless.Camera{Draw: world, Lens: lens}, Post: effects(&post.Tonemap{Curve: post.Neutral})}
	f.apply(&stack, world)
	return frameOf(stack), world
}

func eachFeature(b *testing.B, run func(*testing.B, feature, image.Point)) {
	for _, f := range features() {
		b.Run(f.name, func(b *testing.B) {
			eachSize(b, func(b *testing.B, size image.Point) { run(b, f, size) })
		})
	}
}

// BenchmarkFeature times steady frames of the animated yard, and the first one apart.
func BenchmarkFeature(b *testing.B) {
	eachFeature(b, func(b *testing.B, f feature, size image.Point) {
		dev := gputest.Fast(b)
		pipe, out := pixeltest.Pipeline(b, dev), pixeltest.Output(b, dev, gpu.TargetDesc{Size: size, Depth: true})
		frame, world := f.frame(b)
		seconds := 0.0
		draw := func() time.Duration {
			began := time.Now()
			seconds += 1.0 / 60
			world.Play(seconds)
			pixeltest.Check(b, pipe.Render(frame, out))
			pixeltest.Check(b, dev.Finish())
			return time.Since(began)
		}
		first := draw()
		draw()
		for b.Loop() {
			draw()
		}
		b.ReportMetric(1000*first.Seconds(), "first-ms")
	})
}
