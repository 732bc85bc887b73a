package scene_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

// down returns a ray along -Z from z = 10.
func down(x, y float32) scene.Ray {
	return scene.Ray{Origin: mgl32.Vec3{x, y, 10}, Direction: mgl32.Vec3{0, 0, -3}}
}

func expectNear(t *testing.T, name string, got, want mgl32.Vec3, tolerance float32) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// Each node has its own colour, so the picture says what every pixel's ray must hit.
func TestPicksAgreeWithThePicture(t *testing.T) {
	model := character(12)
	model.Play(0.2)
	bent := model.Clone().Children[0]
	bent.Parts[0].Material = unlit(red)
	morphed := morphing(unlit(green)).At(-2, 0, 0.5)
	copy(morphed.Weights, []float32{0.7, -0.6})
	mirrored := node(scene.Torus(0.6, 0.2, 12), unlit(blue)).At(1, 0, -0.5)
	mirrored.Scale, mirrored.Rotation = mgl32.Vec3{-1, 2, 1}, turn(50, xAxis)
	card := square(1.5, unlit(blitless.Color{R: 1, G: 1, A: 1})).At(0.5, -1, 1)
	card.Billboard, card.Rotation = scene.FaceCamera, turn(30, zAxis)
	card.Parts[0].Material.Alpha, card.Parts[0].Material.ColorMap = scene.Mask, row([4]byte{}, [4]byte{255, 255, 255, 255})
	nodes := []*scene.Node{bent.At(-0.3, -1, 0), morphed, mirrored, card}

	for name, change := range map[string]func(*blitless.Stack){
		"perspective":  func(*blitless.Stack) {},
		"orthographic": func(s *blitless.Stack) { s.Camera.Lens.OrthoHeight = 4 },
		"a viewport":   func(s *blitless.Stack) { s.Viewport = blitless.Viewport{X: 0.25, Y: 0.125, Width: 0.75, Height: 0.5} },
		"a letterbox":  func(s *blitless.Stack) { s.SceneSize = image.Pt(side, side/2) },
		"a scale":      func(s *blitless.Stack) { s.RenderScale = 2 },
		"a near plane": func(s *blitless.Stack) { s.Camera.Lens.Near, s.Camera.Lens.Far = 3.8, 4.4 },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, gputest.Device(t), nodes...)
			s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{1, 1, 4}, mgl32.Vec3{})
			change(s.stack)
			pic, hits, wrong := s.draw(), 0, 0
			picked := func(x, y int, offset mgl32.Vec2) blitless.Color {
				ray, inside := scene.RayAt(s.stack, image.Pt(side, side), mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}.Add(offset))
				if hit := must(s.Pick(ray)); inside && hit.Node != nil {
					return hit.Node.Parts[hit.Part].Material.Color
				}
				return black
			}
			// OpenGL lets a rasteriser round corners to a sixteenth of a pixel.
			const snap = 1.0 / 16
			offsets := []mgl32.Vec2{{}, {snap, snap}, {snap, -snap}, {-snap, snap}, {-snap, -snap}}
			for i := range side * side {
				x, y := i%side, i/side
				if picked(x, y, offsets[0]) != black {
					hits++
				}
				got := pixeltest.Codes(pic.Picture, x, y)
				filtered := got[0]%255+got[1]%255+got[2]%255 != 0
				agrees := func(offset mgl32.Vec2) bool { return [3]int(got[:]) == [3]int(new(codes(picked(x, y, offset)))[:]) }
				if !filtered && !slices.ContainsFunc(offsets, agrees) {
					wrong++
				}
			}
			if hits < 50 || wrong > 0 {
				t.Errorf("%d rays hit, and %d disagree with the picture", hits, wrong)
			}
		})
	}
}

func TestAHitHasThePointAndTheNormal(t *testing.T) {
	egg := node(scene.Sphere(1, 256), nil).At(1, 0, 0)
	egg.Scale = mgl32.Vec3{2, 1, 1}
	hit := must(scene.New(egg, square(9, nil).At(0, 0, -5)).Pick(down(2.2, 0)))
	expectNear(t, "the point", hit.Point, mgl32.Vec3{2.2, 0, 0.8}, 1e-3)
	expectNear(t, "the normal", hit.Normal, mgl32.Vec3{0.3, 0, 0.8}.Normalize(), 1e-3)

	bent, joint := skinned(nil)
	bent.Parts[0].Mesh.Joints = [][4]uint16{{1}, {1}, {1}, {1}}
	joint.At(5, 0, 0).Rotation = turn(45, yAxis)
	world := scene.New(bent)
	hit = must(world.Pick(down(5.25, 0.25)))
	expectNear(t, "the skin's point", hit.Point, mgl32.Vec3{5.25, 0.25, -0.25}, 1e-5)
	expectNear(t, "its normal", hit.Normal, mgl32.Vec3{1, 0, 1}.Normalize(), 1e-5)
	expectNear(t, "its UV and distance", hit.UV.Vec3(hit.Distance), mgl32.Vec3{0.5 + 0.25*math.Sqrt2, 0.25, 10.25}, 1e-5)

	joint.Rotation = turn(180, yAxis)
	if hit := must(world.Pick(down(5, 0))); hit.Node != nil {
		t.Error("a ray hit the back of a single-sided face")
	}
	bent.Parts[0].Material = matt(white)
	bent.Parts[0].Material.DoubleSided = true
	expectNear(t, "the back's normal", must(world.Pick(down(5, 0))).Normal, zAxis, 1e-5)
}

func TestWhatARayPassesThrough(t *testing.T) {
	for name, change := range map[string]func(*scene.Node, *scene.Ray){
		"a hidden node":  func(n *scene.Node, _ *scene.Ray) { n.Hidden = true },
		"another layer":  func(n *scene.Node, r *scene.Ray) { n.Layers, r.Layers = 2, 1 },
		"a spark":        func(n *scene.Node, _ *scene.Ray) { n.Parts[0].Material.Alpha = scene.Additive },
		"lines":          func(n *scene.Node, _ *scene.Ray) { n.Parts[0].Mesh.Primitive = gpu.Lines },
		"what is behind": func(_ *scene.Node, r *scene.Ray) { r.Origin[2] = 0.5 },
		"an edited mesh": func(n *scene.Node, _ *scene.Ray) { n.Parts[0].Mesh.Positions = scene.Quad(0.1, 0.1).Positions },
		"what has faded": func(n *scene.Node, _ *scene.Ray) {
			n.Parts[0].Material.Alpha, n.Tint = scene.Blend, new(blitless.Color)
		},
	} {
		front, back, ray := square(1, matt(white)).At(0, 0, 1), square(1, nil), down(0.2, 0.2)
		world := scene.New(back, front)
		before := must(world.Pick(ray))
		change(front, &ray)
		if before.Node != front || must(world.Pick(ray)).Node != back {
			t.Errorf("the ray does not pass through %s", name)
		}
	}
	_, err := scene.New().Pick(scene.Ray{})
	expectError(t, err, "Direction")
}

func TestNoRaySlipsBetweenTriangles(t *testing.T) {
	ball := node(scene.Sphere(1, 32), matt(white))
	ball.Parts[0].Material.DoubleSided = true
	world, eye := scene.New(ball), mgl32.Vec3{0.1, 0.2, 0.3}
	for _, p := range ball.Parts[0].Mesh.Positions {
		onSeam := math.Abs(float64(p[0])) < 1e-6 // the sphere itself is open by a rounding error there
		if !onSeam && must(world.Pick(scene.Ray{Origin: eye, Direction: p.Sub(eye)})).Node == nil {
			t.Fatalf("a ray left the sphere at %v", p)
		}
	}
}

func TestPickingFarFromTheOrigin(t *testing.T) {
	far := mgl32.Vec3{1e6, 0, 1e6}
	coin := square(0.01, nil).At(0.02, 0, 0)
	world := scene.New(scene.NewNode().At(far.Elem()).Add(coin))
	stack := blitless.Stack{Camera: blitless.Camera{Lens: blitless.LookAt(far.Add(zAxis), far)}}
	stack.Camera.Lens.OrthoHeight = 0.1
	for x, want := range map[float32]*scene.Node{63: nil, 66: coin, 74: coin, 77: nil} {
		ray, _ := scene.RayAt(&stack, image.Pt(100, 100), mgl32.Vec2{x, 50})
		if got := must(world.Pick(ray)).Node; got != want {
			t.Errorf("at x = %v, the ray hits %v", x, got)
		}
	}
}

func TestBoundsOfANodeFollowItsPose(t *testing.T) {
	bent, joint := skinned(nil)
	joints := scene.NewNode().Add(bent.Children...)
	bent.Children = nil
	holder := scene.NewNode().At(10, 0, 0).Add(bent, joints, square(1, nil).At(0, 3, 0))
	world := scene.New(holder, square(100, nil))
	for _, reach := range []float32{1, 2} {
		joint.At(reach, 0, 0)
		b := must(world.BoundsOf(bent))
		expectNear(t, "the skin's low corner", b.Min, mgl32.Vec3{9.5, -0.5, 0}, 1e-5)
		expectNear(t, "its high corner", b.Max, mgl32.Vec3{10.5 + reach, 0.5, 0}, 1e-5)
		expectNear(t, "its holder's", must(world.BoundsOf(holder)).Max, mgl32.Vec3{10.5 + reach, 3.5, 0}, 1e-5)
	}
	if !must(world.BoundsOf(joints)).Empty() || !holder.Contains(joint) || bent.Contains(joint) {
		t.Error("the joints have bounds, or lie in the wrong branch")
	}
	_, err := world.BoundsOf(scene.NewNode())
	expectError(t, err, "not in the scene")
}

// BenchmarkPick casts random rays at scenes of about a million triangles.
func BenchmarkPick(b *testing.B) {
	props := func(count, segments int) *scene.Scene {
		world, mesh, columns := scene.New(), scene.Sphere(0.5, segments), int(math.Sqrt(float64(count)))
		for i := range count {
			world.Add(node(mesh, nil).At(float32(i%columns), float32(i/columns), 0))
		}
		return world
	}
	posed := func(count, segments int) *scene.Scene {
		world, step := crowd(character(segments), count)
		step()
		return world
	}
	for _, tt := range []struct {
		build           func(count, segments int) *scene.Scene
		kind            string
		count, segments int
	}{{props, "props", 1, 1000}, {props, "props", 1000, 32}, {props, "props", 10000, 10}, {posed, "clones", 200, 72}, {posed, "clones", 1, 1000}} {
		b.Run(fmt.Sprint(tt.count, " ", tt.kind), func(b *testing.B) {
			world, random := tt.build(tt.count, tt.segments), rand.New(rand.NewPCG(1, 2))
			stack := blitless.Stack{Camera: blitless.Camera{Lens: must(world.Lens(1))}}
			pixeltest.Check(b, world.PreparePicking())
			runtime.GC() // as in benchmarkFrames
			b.ReportAllocs()
			for b.Loop() {
				ray, _ := scene.RayAt(&stack, image.Pt(100, 100), mgl32.Vec2{40 + 20*random.Float32(), 40 + 20*random.Float32()})
				must(world.Pick(ray))
			}
		})
	}
}

func BenchmarkPreparePicking(b *testing.B) {
	ball := node(scene.Sphere(1, 1000), nil)
	for b.Loop() {
		pixeltest.Check(b, scene.New(ball).PreparePicking())
	}
}
