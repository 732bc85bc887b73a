package scene_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

// tile returns a level square that hangs at a height, under a sun that is 45 degrees
// up towards +X, so that its shadow is centred on (x, 0, z).
func tile(size, x, height, z float32) *scene.Node {
	return node(scene.Plane(size, size), unlit(red)).At(x+height, height, z)
}

// fieldStage has white ground, 300 units wide, with a large caster in two far corners.
func fieldStage(t *testing.T, dev gpu.Device, casters ...*scene.Node) *stage {
	sun := scene.NewSun(mgl32.Vec3{-1, -1, 0}, white, math.Pi*math.Sqrt2)
	s := newStage(t, dev, sun, node(scene.Plane(300, 300), matt(white)), tile(20, -120, 25, -120), tile(20, 100, 25, 120))
	s.Add(casters...).Shadow = new(scene.Shadow)
	s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{0, 3, 0}, mgl32.Vec3{})
	return s
}

// expectAt checks the pixel that shows a point of the world.
func (s *stage) expectAt(pic shot, point mgl32.Vec3, want blitless.Color) {
	s.t.Helper()
	view, projection := s.stack.Camera.Lens.Matrices(1)
	p := mgl32.TransformCoordinate(point, projection.Mul4(view))
	pic.expect(2*p[0], 2*p[1], want)
}

func (s *stage) shadowAtlas() image.Point {
	for _, texture := range s.pipe.Plan().Textures {
		if texture.Name == "shadow map" {
			return texture.Size
		}
	}
	return image.Point{}
}

func TestALevelHasSharpShadowsNearAndShadowsFarAway(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		s := fieldStage(t, dev, tile(0.4, 0, 1, 0))
		for _, lens := range []struct {
			eye    mgl32.Vec3
			fov    float32
			height float32
		}{{mgl32.Vec3{0, 3, 2}, 30, 0}, {mgl32.Vec3{0, 8, 6}, 12, 0}, {mgl32.Vec3{0, 200, 100}, 0, 2}} {
			s.stack.Camera.Lens = blitless.LookAt(lens.eye, mgl32.Vec3{})
			s.stack.Camera.Lens.FOV, s.stack.Camera.Lens.OrthoHeight = lens.fov, lens.height
			pic := s.draw()
			s.expectAt(pic, mgl32.Vec3{-0.1, 0, 0}, black)
			s.expectAt(pic, mgl32.Vec3{-0.3, 0, 0}, white)
		}
		s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{0, 60, 0}, mgl32.Vec3{-120, 0, -120})
		s.stack.Camera.Lens.FOV = 30
		pic := s.draw()
		s.expectAt(pic, mgl32.Vec3{-120, 0, -120}, black)
		s.expectAt(pic, mgl32.Vec3{-140, 0, -120}, white)
	})
}

func TestALevelFarFromTheOriginLooksTheSame(t *testing.T) {
	s := fieldStage(t, gputest.Device(t), tile(0.4, 0, 1, 0))
	far := mgl32.Vec3{1e5, 0, -2e5}
	s.Nodes = []*scene.Node{scene.NewNode().At(far.Elem()).Add(s.Nodes...)}
	s.stack.Camera.Lens = blitless.LookAt(far.Add(mgl32.Vec3{0, 2, 0}), far)
	s.stack.Camera.Lens.FOV = 90
	s.draw().expect(-0.1, 0.1, black).expect(-0.3, 0, white).expect(0, 0.35, white)
}

func TestACasterThatMovedUnseenLeavesNoOldShadow(t *testing.T) {
	prop, spot := tile(0.5, -1, 1, 0), spotAt(mgl32.Vec3{0, 4, 0})
	s := fieldStage(t, gputest.Device(t), prop, spot)
	s.Shadow.Size, s.Nodes[0].Hidden = 64, true
	for _, edit := range []func(){
		func() {},
		func() { prop.Hidden, spot.Hidden, s.Nodes[0].Hidden = true, true, false },
		func() { prop.Translation[2] = 0.5 },
		func() {},
		func() { prop.Hidden, spot.Hidden = false, false },
	} {
		edit()
		s.draw()
	}
	kept := s.draw()
	s.frame.Redraw = true
	pixeltest.Same(t, kept.Picture, s.draw().Picture, 1, 1)
}

func TestCascadesLeaveNoGapAndNoAcne(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		// A roof shades all the ground on the left, and the ground itself casts.
		s := fieldStage(t, dev, tile(400, -200, 5, 0), tile(1, 50, -1, 0))
		s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{0, 2, 140}, mgl32.Vec3{0, 0, 135})
		s.stack.Camera.Lens.FOV = 45
		for _, s.Shadow.Cascades = range []int{0, 2, 4} {
			pic := s.draw()
			pixeltest.Expect(t, pic.Picture, image.Rect(0, 3, 26, side), codes(black), 0)
			pixeltest.Expect(t, pic.Picture, image.Rect(46, 3, side, side), codes(white), 1)
		}
	})
}

func TestOnlyALevelGetsCascades(t *testing.T) {
	one, six := image.Pt(1024, 1024), image.Pt(3072, 2048)
	s := fieldStage(t, gputest.Device(t), tile(1, 0, 1, 0))
	expect := func(name string, want image.Point) {
		t.Helper()
		s.draw()
		s.draw()
		if got := s.shadowAtlas(); got != want {
			t.Errorf("%s has an atlas of %v, want %v", name, got, want)
		}
	}
	expect("a level", six)
	s.Shadow.Cascades = 1
	expect("a level with one cascade", one)
	s.Shadow.Cascades, s.Nodes = 0, append(s.Nodes[:2], tile(0.02, 0, 0.05, 0))
	s.stack.Camera.Lens.FOV = 1
	expect("what was a level", six)
	s.expectAt(s.draw(), mgl32.Vec3{-0.005, 0, 0}, black)
	s.expectAt(s.draw(), mgl32.Vec3{-0.015, 0, 0}, white)

	s = fieldStage(t, gputest.Device(t))
	s.Nodes = append(s.Nodes[:2], tile(1, 0, 1, 0))
	expect("a model on a vast floor", one)
	s.Nodes[2] = node(scene.Box(100, 100, 100), nil)
	s.lookFrom(mgl32.Vec3{0, 100, 300})
	expect("a large model", one)
	s.lookFrom(mgl32.Vec3{0, 52, 10})
	expect("a model that the camera stands on", six)
}

func TestShadowsDoNotShimmer(t *testing.T) {
	unseen, caster := tile(1, 5, 1, 5), tile(1, 0, 1, 0)
	caster.Rotation = turn(25, yAxis)
	for name, nodes := range map[string]int{"a level": 4, "a small scene": 2} {
		t.Run(name, func(t *testing.T) {
			s := fieldStage(t, gputest.Device(t))
			s.Nodes = append(s.Nodes[:nodes], caster, unseen.At(5, 1, 5))
			s.Shadow.Size = 64
			want := s.draw()
			for _, x := range []float32{5.3, 9, 17, 40, 12} {
				unseen.At(x, x/4, 5)
				pixeltest.Same(t, s.draw().Picture, want.Picture, 1, 1)
			}
		})
	}
	for _, height := range []float32{0, 4} {
		// The camera looks straight down, and slides by whole pixels of the ground.
		s := fieldStage(t, gputest.Device(t), caster)
		s.Shadow.Size, caster.Translation = 128, mgl32.Vec3{4, 4, 0}
		var first shot
		for _, pixels := range []int{0, 1, 3, 10, 18} {
			x := float32(pixels) / 16
			s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{x, 2, 0}, mgl32.Vec3{x, 0, 0})
			s.stack.Camera.Lens.FOV, s.stack.Camera.Lens.OrthoHeight = 90, height
			pic := s.draw()
			if pixels == 0 {
				first = pic.expect(0, 0, black)
			}
			pixeltest.ExpectFunc(t, pic.Picture, image.Rect(0, 0, 40, side), func(x, y int) [4]int { return pixeltest.Codes(first.Picture, x+pixels, y) }, 2)
		}
	}
}

// countingDevice counts the draws of a mesh, which it knows by its number of indices.
type countingDevice struct {
	gpu.Device
	encoder countingEncoder
}

type countingEncoder struct {
	gpu.Encoder
	indices, draws int
}

func (d *countingDevice) Begin(p *gpu.Pass) (_ gpu.Encoder, err error) {
	d.encoder.Encoder, err = d.Device.Begin(p)
	return &d.encoder, err
}

func (e *countingEncoder) Draw(call gpu.Draw) {
	if call.Count == e.indices {
		e.draws++
	}
	e.Encoder.Draw(call)
}

func TestStaticCastersAreDrawnOnce(t *testing.T) {
	gputest.Each(t, func(t *testing.T, real gpu.Device) {
		// The rock is behind the camera, so only shadow maps draw it.
		rock, mover := node(scene.Sphere(0.7, 10), nil).At(5, 5, 0), tile(1, -1, 1, 0)
		dev := &countingDevice{Device: real, encoder: countingEncoder{indices: len(rock.Parts[0].Mesh.Indices)}}
		s := fieldStage(t, dev, rock, mover)
		s.Shadow.Size = 128
		s.frame.Stacks = append(s.frame.Stacks, blitless.Stack{Camera: s.stack.Camera, Viewport: blitless.Viewport{Width: 0.1, Height: 0.1}})
		for frame := range 12 {
			mover.Translation[0] += 0.2
			s.frame.Stacks[0].Camera.Lens.View[12] += 0.005
			dev.encoder.draws = 0
			s.draw()
			if frame > 5 && dev.encoder.draws > 0 || frame == 0 && dev.encoder.draws == 0 {
				t.Errorf("frame %d drew the rock %d times", frame, dev.encoder.draws)
			}
		}
	})
}

// Two pipelines follow the same edits, and one draws everything in each frame.
func TestKeptShadowsEqualFreshOnes(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		var stages [2]*stage
		for i := range stages {
			bent, _ := skinned(nil)
			bent.At(0, 0.5, 0).Rotation = turn(-90, xAxis)
			hole := tile(1, 1, 1.5, 1)
			hole.Parts[0].Material.Alpha = scene.Mask
			s := fieldStage(t, dev, tile(1, 0, 1, 0), tile(1, -1, 2, 1), hole, bent, spotAt(mgl32.Vec3{0, 4, 0}))
			s.Shadow.Size, s.frame.Redraw, stages[i] = 64, i == 1, s
			s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{0, 4, 5}, mgl32.Vec3{})
		}
		random := rand.New(rand.NewPCG(3, 4))
		for frame := range 120 {
			edit, amount := random.IntN(30), random.Float32()
			for _, s := range stages {
				mover, prop, hole, bent := s.Nodes[4], s.Nodes[5], s.Nodes[6], s.Nodes[7]
				switch edit {
				case 0:
					prop.Hidden = !prop.Hidden
				case 1:
					hole.Parts[0].Material.Color.A = amount
				case 2:
					s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{6 * amount, 4, 5}, mgl32.Vec3{})
				case 3:
					s.Nodes[0].Hidden = !s.Nodes[0].Hidden
				case 4:
					s.Nodes[8].Translation[0] = amount
				case 5:
					s.Nodes[5] = tile(1, -1, 2, 2*amount)
				case 6:
					pixeltest.Check(t, s.pipe.Warm(&s.frame, s.out))
				case 7, 8, 9:
					bent.Skin.Joints[1].At(amount, 0, 0)
				case 10, 11:
				default:
					mover.At(4*amount-1, 1, 2*amount-1)
				}
			}
			pixeltest.Same(t, stages[0].draw().Picture, stages[1].draw().Picture, 1, 1)
			if t.Failed() {
				t.Fatalf("at frame %d, after edit %d", frame, edit)
			}
		}
	})
}

// spotAt returns a spot light that shines straight down and casts shadows.
func spotAt(at mgl32.Vec3) *scene.Node {
	n := scene.NewNode().At(at.Elem()).Facing(mgl32.Vec3{0, -1, 0})
	n.Light = &scene.Light{Kind: scene.Spot, Color: white, Intensity: 20, InnerAngle: 40, OuterAngle: 50, Shadow: true}
	return n
}

func TestSpotLightsCastShadows(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		left, right := spotAt(mgl32.Vec3{-1, 4, 0}), spotAt(mgl32.Vec3{1, 4, 0})
		left.Light.Color, right.Light.Color, right.Light.Range = red, blue, 100
		floor := node(scene.Box(8, 1, 8), matt(white)).At(0, -0.5, 0)
		s := newStage(t, dev, floor, node(scene.Plane(0.5, 0.5), unlit(green)).At(0, 2, 0), left, right)
		s.lookFrom(mgl32.Vec3{0, 10, 0})
		shadowed := s.draw()
		left.Light.Shadow, right.Light.Shadow = false, false
		plain := s.draw()
		// Each shadow is twice the caster's size, and lies under the other light.
		for _, tt := range []struct {
			x, y float32
			lost int // the channel
		}{{1, 0, 0}, {1.4, 0.4, 0}, {-1.4, -0.4, 2}, {1.6, 0, 1}, {-1, 0.6, 1}, {0, 1.5, 1}} {
			at := pixel(tt.x, tt.y)
			want := pixeltest.Codes(plain.Picture, at.Min.X, at.Min.Y)
			want[tt.lost] = 0
			pixeltest.Expect(t, shadowed.Picture, at, want, 1)
		}
		pixeltest.ExpectFunc(t, shadowed.Picture, image.Rect(0, 0, side, 20), func(x, y int) [4]int { return pixeltest.Codes(plain.Picture, x, y) }, 1)

		for range scene.MaxSpotShadows + 1 {
			s.Add(spotAt(yAxis))
		}
		expectError(t, s.pipe.Render(&s.frame, s.out), "the limit is 8")
	})
}

// Past a few lamps, shaders look them up in bins. Lamps that are off must change nothing.
func TestAShadowedSpotAmongFewLampsLooksAsAmongMany(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		bulb, plain, shadowed, off := spotAt(mgl32.Vec3{2, 1, 2}), spotAt(mgl32.Vec3{-2, 1, -2}), spotAt(mgl32.Vec3{1, 4, 0}), spotAt(yAxis)
		bulb.Light = &scene.Light{Kind: scene.Point, Color: red, Intensity: 1}
		plain.Light.Shadow, plain.Light.Color, off.Light.Intensity = false, blue, 0
		floor := node(scene.Box(8, 1, 8), matt(white)).At(0, -0.5, 0)
		s := newStage(t, dev, floor, node(scene.Plane(0.5, 0.5), unlit(green)).At(0, 2, 0), off, plain, bulb, shadowed)
		s.lookFrom(mgl32.Vec3{0, 10, 0})
		few := s.draw()
		for _, lamp := range scatterLamps(8, 4) {
			lamp.Light.Intensity = 0
			s.Add(lamp)
		}
		pixeltest.Same(t, few.Picture, s.draw().Picture, 1, 1)
	})
}

func TestWhatIsCloseToAFarReachingSpotCastsAShadow(t *testing.T) {
	for _, reach := range []float32{0, 500} {
		torch, hand := spotAt(mgl32.Vec3{0, 1, 0}), node(scene.Plane(0.1, 0.1), unlit(red)).At(0, 0.9, 0)
		torch.Light.Range = reach
		s := fieldStage(t, gputest.Device(t), torch, hand)
		s.Nodes[0].Hidden, s.Shadow = true, nil
		s.lookFrom(mgl32.Vec3{0, 10, 0})
		s.draw().expect(0.3, 0, black).expect(0.7, 0, white)
	}
}

// scatterLamps returns small lights over a floor of 40 by 40 units.
func scatterLamps(count int, reach float32) (lamps []*scene.Node) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		n := scene.NewNode().At(40*random.Float32()-20, 0.5+random.Float32(), 40*random.Float32()-20).Facing(mgl32.Vec3{1, -1, 0})
		color := blitless.Color{R: random.Float32(), G: random.Float32(), B: random.Float32(), A: 1}
		n.Light = &scene.Light{Kind: scene.Point + scene.LightKind(i%2), Color: color, Intensity: 2, Range: reach, OuterAngle: float32(20 + i%70)}
		lamps = append(lamps, n)
	}
	return lamps
}

// Light adds up, so many lamps must give the sum of what they give a few at a time.
func TestManyLampsAddUp(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, tt := range []struct {
			count  int
			height float32
		}{{40, 0}, {160, 0}, {40, 30}} {
			floor, lamps := node(scene.Plane(40, 40), matt(blitless.Gray(0.2))), scatterLamps(tt.count, 4)
			lamps[2].Light.Range = 0
			s := newStage(t, dev)
			s.out = pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(side, side), Origin: gpu.Origin(tt.count / 160)})
			s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{3, 4, 12}, mgl32.Vec3{0, 0, 4})
			s.stack.Camera.Lens.OrthoHeight = tt.height
			var sum [side * side][3]float32
			for i := 0; i < tt.count; i += 4 {
				s.Nodes = append(lamps[i:i+4:i+4], floor)
				pic := s.draw()
				for p := range sum {
					for channel, code := range pixeltest.Codes(pic.Picture, p%side, p/side) {
						if channel < 3 {
							sum[p][channel] += blitless.DecodeSRGB(float32(code) / 255)
						}
					}
				}
			}
			s.Nodes = append(lamps, floor)
			pixeltest.ExpectFunc(t, s.draw().Picture, image.Rect(0, 0, side, side), func(x, y int) [4]int {
				c := sum[y*side+x]
				return codes(blitless.Color{R: c[0], G: c[1], B: c[2]})
			}, 2)
		}
	})
}

// BenchmarkLamps looks over a floor with point and spot lights that each reach 3 units.
func BenchmarkLamps(b *testing.B) {
	for _, count := range []int{0, 4, 64, 256} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := scene.New(scatterLamps(count, 3)...).Add(node(scene.Plane(40, 40), nil))
			defer s.Close()
			camera := blitless.Camera{Lens: blitless.LookAt(mgl32.Vec3{0, 14, 20}, mgl32.Vec3{0, 0, 4}), Draw: s}
			benchmarkFrames(b, gputest.Fast(b), image.Pt(1280, 720), blitless.Stack{Camera: camera}, func() {})
		})
	}
}

func TestALevelIsSteadyFromItsThirdFrame(t *testing.T) {
	dev, mover := gputest.Device(t), tile(1, 0, 1, 0)
	s := fieldStage(t, dev, mover, tile(1, 1, 2, 0))
	s.Shadow.Size = 32
	frame := func() {
		mover.Translation[2] += 0.01
		pixeltest.Check(t, s.pipe.Render(&s.frame, s.out))
	}
	frame()
	frame()
	created := dev.Stats().Created
	gputest.NoAllocs(t, 5, frame)
	if made := dev.Stats().Created - created; made != 0 {
		t.Errorf("%d objects were made", made)
	}
}
