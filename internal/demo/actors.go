package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/scene"
)

var (
	white = mgl32.Vec3{1, 1, 1}
	cyan  = rgb(0x35d6ff)
)

// The beacon is a crystal within turning rings.
type beacon struct {
	node, crystal *scene.Node
	rings         [3]*scene.Node
}

func newBeacon() *beacon {
	gem := newBuilder(0)
	gem.lathe(mgl32.Ident4(), 6, 0, ring{0, -0.85, cyan}, ring{0.4, -0.2, cyan}, ring{0.36, 0.3, cyan}, ring{0, 0.85, cyan})
	b := &beacon{node: scene.NewNode().At(0, 2.9, 0), crystal: scene.NewNode(gem.part(glowing(cyan.Mul(3))))}
	b.node.Light = &scene.Light{Kind: scene.Point, Color: color(cyan, 1), Intensity: 9, Range: 8}
	b.node.Add(b.crystal)
	gold := scene.NewMaterial(color(rgb(0xffcf70), 1))
	gold.Metallic, gold.Roughness = 1, 0.35
	for i := range b.rings {
		hoop := newBuilder(0)
		hoop.smooth(scene.Torus(1+0.17*float32(i), 0.055, 32), mgl32.Ident4(), white)
		b.rings[i] = scene.NewNode(hoop.part(gold))
		b.node.Add(b.rings[i])
	}
	return b
}

func (b *beacon) pose(seconds float32) {
	b.crystal.Translation, b.crystal.Rotation = up(0.08*sin(1.3*seconds)), mgl32.QuatRotate(0.6*seconds, up(1))
	for i, r := range b.rings {
		n := float32(i)
		r.Rotation = mgl32.AnglesToQuat(2.2*n+0.5+(0.9-0.7*n)*seconds, 1.15-0.35*n, 0, mgl32.YXZ)
	}
}

// A sentry is a robot that hovers round the plaza.
type sentry struct {
	name          string
	paint         mgl32.Vec3
	start, radius float32 // of its round
	vigour        float32 // its health at time zero
	health        float32 // from 0 to 1
	node          *scene.Node
}

func newSentries() []*sentry {
	sentries := []*sentry{
		{name: "Warden", paint: rgb(0xff5d5d), start: 1.12, radius: 4.4, vigour: 0.85},
		{name: "Scout", paint: rgb(0x3fe0a0), start: -0.25, radius: 3.3, vigour: 0.7},
		{name: "Medic", paint: rgb(0xffc23d), start: -1.55, radius: 3.6, vigour: 0.4},
		{name: "Ranger", paint: rgb(0xb48cff), start: 2.55, radius: 3.8, vigour: 0.6},
	}
	shell := scene.NewMaterial(blitless.Gray(1))
	shell.Roughness = 0.28
	ball := scene.Sphere(1, 18)
	for _, s := range sentries {
		body, lights := newBuilder(0), newBuilder(0)
		body.smooth(ball, sized(up(0.42), 0, 0.42, 0.36), rgb(0xf0ece6))
		body.smooth(ball, sized(mgl32.Vec3{0, 0.42, 0.14}, 0, 0.33, 0.22), rgb(0x10141f))
		body.smooth(ball, sized(up(-0.14), 0, 0.27, 0.3), s.paint)
		body.smooth(scene.Cylinder(0.018, 0.25, 5), at(up(0.86), 0), slate)
		lights.smooth(ball, sized(up(1), 0, 0.05, 0.05), s.paint)
		lights.smooth(ball, sized(up(-0.43), 0, 0.13, 0.06), s.paint)
		for _, side := range []float32{-1, 1} {
			body.smooth(ball, sized(mgl32.Vec3{0.4 * side, 0.42, 0}, 0, 0.09, 0.15), s.paint)
			body.smooth(ball, sized(mgl32.Vec3{0.37 * side, -0.12, 0.05}, 0, 0.08, 0.17), rgb(0xf0ece6))
			lights.smooth(ball, sized(mgl32.Vec3{0.12 * side, 0.44, 0.42}, 0, 0.045, 0.07), s.paint)
		}
		s.node = scene.NewNode(body.part(shell), lights.part(glowing(s.paint.Mul(6))))
	}
	return sentries
}

func (s *sentry) pose(seconds float32) {
	// They patrol at one rate, so they never meet, and look about as they go.
	angle := s.start + 0.25*seconds
	s.node.Translation = around(angle, s.radius, floorHeight+0.75+0.07*sin(2.2*seconds+3*s.start))
	s.node.Rotation = mgl32.QuatRotate(angle+math.Pi/3-s.start*cos(0.4*seconds)-0.7, up(1))
	s.health = s.vigour + 0.15*sin(0.7*seconds*s.vigour)
}

// overhead returns where the sentry's health bar stands.
func (s *sentry) overhead() mgl32.Vec3 { return s.node.Translation.Add(up(1.15)) }
