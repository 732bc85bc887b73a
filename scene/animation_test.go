package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

func clip(t *testing.T, channels ...scene.Channel) *scene.Animation {
	a, err := scene.NewAnimation(t.Name(), channels...)
	pixeltest.Check(t, err)
	return a
}

func TestInterpolationsFollowTheSpecification(t *testing.T) {
	// A quarter of the way, Hermite's weights are 27/32, 9/64, 5/32 and -3/64. Tangents are per second.
	const spline = 10*27.0/32 + 4*3*9.0/64 + 30*5.0/32 + 4*7*-3.0/64
	for _, tt := range []struct {
		interpolation scene.Interpolation
		values        []float32
		want          float32
	}{
		{scene.Linear, []float32{10, 30}, 15},
		{scene.Step, []float32{10, 30}, 10},
		{scene.CubicSpline, []float32{99, 10, 3, 7, 30, 99}, spline},
	} {
		n := scene.NewNode()
		n.Weights = []float32{0}
		a := clip(t, scene.Channel{Node: n, Property: scene.Weights, Interpolation: tt.interpolation, Times: []float32{1, 5}, Values: tt.values})
		for seconds, want := range map[float64]float32{-1: 10, 1: 10, 2: tt.want, 5: 30, 9: 30} {
			if a.Apply(seconds); mgl32.Abs(n.Weights[0]-want) > 1e-4 {
				t.Errorf("interpolation %d at %v s gives %v, want %v", tt.interpolation, seconds, n.Weights[0], want)
			}
		}
		for _, seconds := range []float64{7, -3, 5e9 + 2} {
			if a.Loop(seconds); mgl32.Abs(n.Weights[0]-tt.want) > 1e-4 {
				t.Errorf("interpolation %d looped to %v s gives %v, want %v", tt.interpolation, seconds, n.Weights[0], tt.want)
			}
		}
	}
}

func TestRotationsTurnSteadilyTheShortWayRound(t *testing.T) {
	n, to := scene.NewNode(), turn(240, zAxis)
	clip(t, scene.Channel{Node: n, Property: scene.Rotation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 0, 0, to.V[2], to.W}}).Apply(0.25)
	if got, want := n.Rotation.Rotate(xAxis), (mgl32.Vec3{float32(math.Sqrt(3) / 2), -0.5}); !near(got, want) {
		t.Errorf("+X went to %v, want %v", got, want)
	}
}

func TestPlaySkipsRivalClipsAndBlendFadesBetweenThem(t *testing.T) {
	a, b := scene.NewNode(), scene.NewNode()
	hold := func(n *scene.Node, x float32) *scene.Animation {
		return clip(t, scene.Channel{Node: n, Times: []float32{0}, Values: []float32{x, 0, 0}})
	}
	s := scene.New(a, b)
	s.Animations = []*scene.Animation{hold(a, 1), hold(a, 5), hold(b, 3)}
	s.Play(0)
	if a.Translation[0] != 1 || b.Translation[0] != 3 {
		t.Errorf("the nodes are at %v and %v, want 1 and 3", a.Translation[0], b.Translation[0])
	}
	if s.Animations[1].Blend(0, 0.25); a.Translation[0] != 2 {
		t.Errorf("a quarter of the way from 1 to 5 is %v", a.Translation[0])
	}
}

func TestBadChannelsAreRefused(t *testing.T) {
	n := scene.NewNode()
	for want, c := range map[string]scene.Channel{
		"no Node": {}, "no keys": {Node: n},
		"not in order":    {Node: n, Times: []float32{1, 0}, Values: make([]float32, 6)},
		"1 keys need 3":   {Node: n, Times: []float32{1}},
		"NaN or infinite": {Node: n, Times: []float32{float32(math.Inf(1))}, Values: make([]float32, 3)},
	} {
		_, err := scene.NewAnimation("", c)
		expectError(t, err, want)
	}
}
