package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/check"
)

// RecordDraw implements [blitless.Drawer]. It records the shadow map, the
// opaque parts, the sky, glass, the blended parts and the motion vectors, as far
// as the scene and the stack need them.
func (s *Scene) RecordDraw(r *blitless.Recorder) {
	c := &camera{scene: s, view: r.View()}
	_, c.scaleVaries = r.SizeFunc(r.Color())
	if blitless.First(r, s) {
		r.EachFrame(func() error { return s.advance(c.view.Time) })
	}
	r.EachFrame(c.locate)
	r.EachFrame(c.declareFog)
	looks := c.version(func() uint64 { return s.layout.looks })
	needs := s.recordSurvey(r)
	r.EachFrame(c.findLamps)
	shadow := c.recordShadows(r, needs.spotShadows)
	shader := func(opaque bool) shadeFunc {
		return func(name string, run func(*blitless.DrawContext) error, inputs []blitless.Input) {
			r.Draw(blitless.Draw{Name: name, Color: r.Color(), Depth: r.Depth(), Opaque: opaque, Inputs: inputs, Version: looks, Run: run})
		}
	}
	shadeOpaque, shadeBlended := shader(!needs.crowded), shader(false)
	shadeOpaque("", c.drawOpaque, shadow)
	r.Reach(blitless.BeforeRenderingSkybox)
	blitless.Watch(r, &s.Sky)
	if s.Sky && !c.view.Overlay {
		r.Draw(blitless.Draw{Name: "sky", Color: r.Color(), Depth: r.Depth(), Opaque: true, FillsBackground: true, Version: looks, Run: c.drawSky})
	}
	r.Reach(blitless.BeforeRenderingTransparents)
	c.recordGlass(r, needs, shadeBlended, shadow)
	if needs.blends {
		shadeBlended("transparent", c.drawBlended, shadow)
	}
	if motion, wanted := r.Motion(); wanted {
		r.Draw(blitless.Draw{
			Name: "motion vectors", Why: "an effect needs to know how objects moved", Color: motion, Depth: r.Depth(),
			Version: c.motionVersion(), Run: c.drawMotion,
		})
	}
}

// advance reads the scene for a new frame.
func (s *Scene) advance(time float32) error {
	l := &s.layout
	s.timeBefore, s.time = s.time, time
	if l.lastFrame == 0 {
		s.timeBefore = time
	}
	now, err := s.surroundings()
	if err != nil {
		return fmt.Errorf("scene: %w", err)
	}
	if now != l.surroundings {
		l.surroundings, l.looks = now, l.looks+1
	}
	err = l.update(s.Nodes, true)
	if count := len(l.lights[Directional]) + len(l.lights[Point]) + len(l.lights[Spot]); count > MaxLights {
		return fmt.Errorf("scene: %d lights shine, and the limit is %d; hide the others", count, MaxLights)
	}
	shadowed := 0
	for _, spot := range l.lights[Spot] {
		if spot.castsShadow {
			shadowed++
		}
	}
	if shadowed > MaxSpotShadows {
		return fmt.Errorf("scene: %d spot lights cast shadows, and the limit is %d; hide the others, or clear their Shadow", shadowed, MaxSpotShadows)
	}
	return err
}

// surroundings reads and checks the scene's own settings.
func (s *Scene) surroundings() (now surroundings, err error) {
	now.strength, now.turn = clampAmount(s.EnvironmentStrength), s.EnvironmentTurn
	now.anisotropy = cmp.Or(s.Anisotropy, DefaultAnisotropy)
	if s.Shadow != nil {
		now.shadow = s.Shadow.clamped()
	}
	if s.Fog != nil {
		now.foggy, now.fog = true, s.Fog.clamped()
	}
	environment := s.Environment
	if environment == nil && (now.strength != 0 || s.Sky) {
		environment = studio()
	}
	if environment != nil {
		now.panorama = environment.panorama
		now.lightMaps, err = environment.prefiltered()
	}
	return now, cmp.Or(err, checkAmount("EnvironmentStrength", now.strength), check.Range("Anisotropy", float32(now.anisotropy), 1, 16),
		check.Range("EnvironmentTurn", now.turn, -math.MaxFloat32, math.MaxFloat32), now.shadow.check(), now.fog.check())
}

// camera is a scene as one camera of one recording sees it.
type camera struct {
	scene   *Scene
	view    *blitless.View
	shadows shadows
	lamps   lamps
	glass   glass
	block   viewBlock
	shifts  [cutoutLevels]mgl32.Vec2 // scratch space for a uniform

	scaleVaries bool // from frame to frame

	origin     mgl32.Vec3 // near the lens; everything that is drawn is relative to it
	toView     mgl32.Mat4 // from there
	eye        mgl32.Vec3 // the lens's place
	sight      frustum
	billboards billboardAxes
}

// locate chooses the frame's origin.
func (c *camera) locate() error {
	toWorld := c.view.Camera.Inv()
	c.origin, c.billboards = originNear(toWorld.Col(3).Vec3()), billboardAxesOf(toWorld.Mat3())
	c.toView = rebased(c.origin, c.view.PreciseCamera)
	c.eye, c.sight = c.toView.Inv().Col(3).Vec3(), frustumOf(c.view.Projection.Mul4(c.toView))
	return nil
}

// version returns a [blitless.Draw.Version] that follows count, and the time if a hook reads it.
func (c *camera) version(count func() uint64) func() uint64 {
	type state struct {
		count uint64
		time  float32
	}
	return versionOf(func() state {
		if c.scene.layout.timed {
			return state{count(), c.scene.time}
		}
		return state{count: count()}
	})
}

// motionVersion also changes in the frame after the last movement, when the vectors return to zero.
func (c *camera) motionVersion() func() uint64 {
	type state struct {
		shapes           uint64
		moving           bool
		time, timeBefore float32
	}
	return versionOf(func() state {
		l := &c.scene.layout
		s := state{shapes: l.shapes}
		for i := 0; i < len(l.items) && !s.moving; i++ {
			s.moving = l.items[i].moved
		}
		if l.timed {
			s.time, s.timeBefore = c.scene.time, c.scene.timeBefore
		}
		return s
	})
}

// versionOf returns a function that counts the changes of a state.
func versionOf[T comparable](state func() T) func() uint64 {
	var before T
	var version uint64
	return func() uint64 {
		if now := state(); now != before {
			before, version = now, version+1
		}
		return version
	}
}

// gather queues the items in sight that a pass wants. See [queue.add] for reach.
func (c *camera) gather(reach float32, wanted func(*item) bool) *queue {
	q, items := &c.scene.queue, c.scene.layout.items
	along := c.toView.Row(2).Mul(-1)
	q.reset(c)
	for i := range items {
		if it := &items[i]; it.layers&c.view.Layers != 0 && wanted(it) {
			q.add(it, &c.sight, &along, reach)
		}
	}
	return q
}

func (it *item) blends() bool { return blendedPass.takes(it.batch) }

func (it *item) adds() bool { return it.batch.material.alpha == Additive }

func (c *camera) drawOpaque(ctx *blitless.DrawContext) error {
	// By their far sides, a floor comes after what stands on it.
	q := c.gather(1, func(it *item) bool { return opaquePass.takes(it.batch) })
	q.nearFirst()
	return c.paint(ctx, q, opaquePass)
}

func (c *camera) drawBlended(ctx *blitless.DrawContext) error {
	q := c.gather(0, (*item).blends)
	q.drop(c.behindGlass)
	q.farFirst()
	return c.paint(ctx, q, blendedPass)
}

func (c *camera) drawMotion(ctx *blitless.DrawContext) error {
	q := c.gather(0, func(it *item) bool { return (it.moved || c.view.Overlay) && !it.adds() })
	q.nearFirst()
	return c.paint(ctx, q, motionVectorPass)
}

// pass is one of the ways to draw items.
type pass struct {
	feature feature // zero for colour
	state   gpu.State
	glass   bool // it has the picture behind
}

var (
	opaquePass       = pass{state: gpu.State{DepthTest: gpu.LessEqual, DepthWrite: true}}
	glassPass        = pass{state: opaquePass.state, glass: true}
	blendedPass      = pass{state: gpu.State{DepthTest: gpu.LessEqual, Blend: gpu.Over}}
	motionVectorPass = pass{feature: motionPass, state: gpu.State{DepthTest: gpu.LessEqual}}
	shadowMapPass    = pass{feature: shadowPass, state: gpu.State{DepthTest: gpu.Less, DepthWrite: true}}
)

// takes reports whether the pass may ever draw a batch.
func (p *pass) takes(b *batch) bool {
	switch m := b.material; {
	case p.feature != 0:
		return m.alpha != Additive
	case m.transmits() || p.glass:
		return m.transmits() == p.glass
	default:
		return m.alpha.blends() == (p.state.Blend == gpu.Over)
	}
}
