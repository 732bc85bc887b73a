package scene_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

// glass returns polished glass that reflects nothing, so that all light goes through.
func glass(tint blitless.Color) *scene.Material {
	m := matt(tint)
	m.Transmission, m.Roughness = 1, 0
	return m
}

// glassStage has a pane before a wall, which is red above y = 0 and white below.
func glassStage(t *testing.T, dev gpu.Device, m *scene.Material) (s *stage, pane *scene.Node) {
	pane = square(3, m).At(0, 0, 2)
	return newStage(t, dev, square(8, unlit(white)), square(8, unlit(red)).At(0, 4, 0.1), pane), pane
}

func TestGlassTintsAndAbsorbsWhatLiesBehind(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		m := glass(blitless.Color{R: 1, G: 0.5, B: 1, A: 1})
		s, pane := glassStage(t, dev, m)
		for _, s.stack.MSAA = range []int{1, 4} {
			s.draw().expect(0, 1, red).expect(0, -1, blitless.Color{R: 1, G: 0.5, B: 1}).expect(-1.75, -1, white)
		}
		m.Color, m.TransmissionMap = white, row([4]byte{0: 51})
		s.draw().expect(0, -1, blitless.Gray(0.2))
		// The path is 0.5 x 0.4 x 10 units long, which is twice the attenuation distance.
		m.TransmissionMap, m.Thickness, m.ThicknessMap, pane.Scale[2] = nil, 0.5, row([4]byte{1: 102}), 10
		m.AttenuationColor, m.AttenuationDistance = blitless.Color{R: 1, G: 0.5, A: 1}, 1
		s.draw().expect(0, -1, blitless.Color{R: 1, G: 0.25})
	})
}

func TestThickGlassBendsLightBySnellsLaw(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		m := glass(white)
		s, pane := glassStage(t, dev, m)
		// The pane faces up, so light bends down, and the wall's edge appears higher.
		m.Thickness, m.IOR, pane.Rotation = 2, 1.4, turn(-45, xAxis)
		shift := 2 * float32(math.Sin(math.Pi/4-math.Asin(math.Sqrt2/2/1.4)))
		for _, origin := range []gpu.Origin{gpu.TopLeft, gpu.BottomLeft} {
			s.out = pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(side, side), Origin: origin})
			s.draw().expect(0, shift+0.125, red).expect(0, shift-0.0625, white).expect(-1.75, 0.125, red)
		}
	})
}

func TestRoughGlassBlursEvenly(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		m := glass(white)
		s, _ := glassStage(t, dev, m)
		s.stack.ScaleRange, s.stack.RenderScale = blitless.ScaleRange{Min: 1, Max: 1.5}, 1
		var before float32
		for _, m.Roughness = range []float32{0.25, 0.4, 0.6} {
			pic := s.draw()
			above, below := pic.linear(32, 28), pic.linear(32, 35)
			if above[1] <= before || mgl32.Abs(above[1]+below[1]-1) > 0.03 || above[0] < 0.99 {
				t.Errorf("at roughness %v the edge's sides are %v and %v; before, %v had crossed it", m.Roughness, above, below, before)
			}
			before = above[1]
		}
		m.IOR = 1 // air
		s.draw().expect(0, 0.125, red).expect(0, -0.0625, white)
	})
}

// A large pane behind the wall changes no pixel, but has the whole picture copied and blurred.
func TestSmallGlassLooksAsIfTheWholePictureWereCopied(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		random := rand.New(rand.NewPCG(1, 2))
		between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
		m, roughest := glass(white), glass(white)
		roughest.Roughness = 1
		gem, pane := node(scene.Sphere(0.3, 16), m), square(100, roughest).At(0, 0, -1)
		s := newStage(t, dev, square(100, unlit(blue)), gem, pane)
		for range 200 {
			s.Add(square(0.3, unlit(blitless.Color{R: random.Float32(), G: 1, A: 1})).At(between(-5, 5), between(-4, 4), between(0.1, 0.5)))
		}
		s.stack.Camera.Lens = blitless.LookAt(mgl32.Vec3{0, 0, 7}, mgl32.Vec3{})
		s.stack.ScaleRange = blitless.ScaleRange{Min: 0.5, Max: 1}
		for i := range 24 {
			if i%6 == 0 {
				s.out = pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(601+i, 403-i), Origin: gpu.Origin(i / 6 % 2)})
			}
			s.stack.RenderScale, m.Roughness, m.Thickness = between(0.5, 1), max(between(-0.1, 0.6), 0), float32(i%3)/2
			gem.Scale[2], pane.Hidden = between(0.5, 2), true
			s.draw()
			gem.At(between(-3, 3), between(-2.5, 2.5), 2) // nothing else moves, so the copy could be kept
			got := s.draw()
			pane.Hidden = false
			pixeltest.Same(t, got.Picture, s.draw().Picture, 0, 1)
		}
	})
}

func TestBlendedPartsShowOnBothSidesOfGlass(t *testing.T) {
	s, _ := glassStage(t, gputest.Device(t), glass(blitless.Gray(0.5)))
	s.Add(square(1, blended(black, 0.5)).At(-1, -1, 1), square(1, blended(blue, 0.5)).At(1, -1, 3))
	s.draw().expect(-1, -1, blitless.Gray(0.25)).expect(1, -1, blitless.Color{R: 0.25, G: 0.25, B: 0.75})
}

func TestGlassShowsATransparentBackground(t *testing.T) {
	s := newStage(t, gputest.Device(t), square(3, glass(blitless.Gray(0.75))))
	s.stack.Camera.Background, s.out.Transparent = blitless.Color{}, true
	pixeltest.Expect(t, s.draw().Picture, pixel(0, 0), [4]int{0, 0, 0, 64}, 1)
}

func TestGlassInAnOverlayShowsTheScene(t *testing.T) {
	for _, resolution := range []blitless.Resolution{blitless.NativeResolution, blitless.SceneResolution} {
		s, pane := glassStage(t, gputest.Device(t), glass(blitless.Gray(0.5)))
		s.Nodes, s.stack.RenderScale = s.Nodes[:2], 0.5
		s.stack.Overlays = []blitless.Overlay{{Draw: scene.New(pane), Resolution: resolution}}
		s.draw().expect(0, 1, blitless.Color{R: 0.5}).expect(0, -1, blitless.Gray(0.5)).expect(-1.9, -1, white)
	}
}

func TestOnlyGlassInSightPaysForTheCopy(t *testing.T) {
	dev, m := gputest.Device(t), matt(white)
	s, pane := glassStage(t, dev, m)
	passesFor := func(reason string) (count int) {
		s.draw()
		for _, p := range s.pipe.Plan().Passes {
			if strings.Contains(p.Why, reason) {
				count++
			}
		}
		return count
	}
	if n := passesFor("transmissive"); n != 0 {
		t.Errorf("a scene without glass has %d passes for it", n)
	}
	*m = *glass(white)
	if n := passesFor("transmissive"); n != 1 {
		t.Errorf("polished glass has %d passes, want one copy", n)
	}
	m.Roughness, pane.Hidden, s.frame.Redraw = 0.5, true, true
	pixeltest.Check(t, s.pipe.Warm(&s.frame, s.out))
	if draws := s.draws(dev); draws > 3 {
		t.Errorf("with the glass hidden, a frame takes %d draw calls, want the walls' and the output's", draws)
	}
	compiled := dev.Stats().Compiled
	pane.Hidden = false
	if n := passesFor("blurs what lies behind"); n == 0 || dev.Stats().Compiled != compiled {
		t.Errorf("rough glass has %d blur passes, and compiled %d programs after Warm", n, dev.Stats().Compiled-compiled)
	}
	gputest.NoAllocs(t, 5, func() { pixeltest.Check(t, s.pipe.Render(&s.frame, s.out)) })
}

func TestAWindowLetsTheSunInAndALumpOfGlassDoesNot(t *testing.T) {
	m := glass(white)
	s := shadowStage(t, gputest.Device(t), square(1, m))
	s.draw().expect(-1, 0, white)
	m.Thickness = 1
	s.draw().expect(-1, 0, black)
}
