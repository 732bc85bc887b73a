package scene

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/check"
)

// Shadow describes a scene's shadow maps. The zero value suits most scenes.
type Shadow struct {
	Size int // texels along a side of each map, from 16 to 8192; zero means 1024
	// Cascades is how many maps the sun has, up to MaxCascades. Each serves a
	// range of distances from the camera. Zero means one for a model or a small
	// scene, and several for a level.
	Cascades int
	// Distance is how far from the camera the sun's shadows reach. Zero means the whole scene.
	Distance float32
	Hard     bool // take one filtered sample of a map, not four
}

// The most shadow maps that one camera has.
const (
	MaxCascades    = 6
	MaxSpotShadows = 8
)

func (s Shadow) size() int { return cmp.Or(s.Size, 1024) }

// cascades returns the number of the sun's maps. Larger maps come in smaller numbers.
func (s Shadow) cascades(level bool) int {
	if s.Cascades == 0 && level {
		return min(8192/s.size(), MaxCascades)
	}
	return max(s.Cascades, 1)
}

func (s Shadow) clamped() Shadow {
	s.Distance = clampLimit(s.Distance)
	return s
}

func (s Shadow) check() error {
	return cmp.Or(check.Range("Shadow.Size", float32(s.size()), 16, 8192), check.Range("Shadow.Cascades", float32(s.Cascades), 0, MaxCascades),
		checkAmount("Shadow.Distance", s.Distance))
}

// shadowNeeds is what a scene has learnt of its casters that changes the plan.
type shadowNeeds struct {
	measured bool
	level    bool // one map would be too coarse
	wasLevel bool // it has been so once; the plan keeps its cascades, which spares a hitch
	cache    bool // some casters move among many that stand still
}

func (n *shadowNeeds) setLevel(level bool) { n.level, n.wasLevel = level, n.wasLevel || level }

// measure gives the first frame the plan that later ones would ask for.
func (n *shadowNeeds) measure(s *Scene) {
	if n.measured || s.layout.update(s.Nodes, false) != nil { // the frame reports the error
		return
	}
	var casters casterSet
	casters.collect(&s.layout, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	n.setLevel(casters.isLevel())
	var still []*item
	for _, c := range casters.list {
		if !c.moves {
			still = append(still, c.item)
		}
	}
	willMove := len(still) < len(casters.list) || len(s.Animations) > 0 && len(still) > 1
	n.measured, n.cache = true, n.level || willMove && worthCaching(still)
}

// atlas is how a camera's shadow maps lie in one texture: the sun's, then the spots'.
type atlas struct{ size, sunMaps, spotMaps int }

func (a atlas) grid() (columns, rows int) {
	count := a.sunMaps + a.spotMaps
	columns = int(math.Ceil(math.Sqrt(float64(count))))
	return columns, (count + columns - 1) / columns
}

func (a atlas) tile(i int) image.Rectangle {
	columns, _ := a.grid()
	return image.Rect(0, 0, a.size, a.size).Add(image.Pt(i%columns, i/columns).Mul(a.size))
}

func (s *Scene) atlasFor(spots int) atlas {
	if s.Shadow == nil {
		return atlas{Shadow{}.size(), 0, spots}
	}
	if s.Shadow.clamped().check() != nil { // each frame reports the error
		return atlas{}
	}
	return atlas{s.Shadow.size(), s.Shadow.cascades(s.shadowNeeds.wasLevel), spots}
}

// shadowMargin is how many texels stay clear round a map, so that what lies beyond its edge is lit.
const shadowMargin = 3

// shadows is one camera's shadow maps.
type shadows struct {
	atlas
	maps     []shadowMap
	amends   bool // the atlas is updated in place
	cast     bool // some light uses them in this frame
	features feature
	subject  shadowSubject
	casters  casterSet
	sun      sunMaps
	version  uint64 // counts changes to what the atlas must hold
	cache    shadowCache
	drawing  *shadowMap
}

// shadowSubject is all that the maps depend on.
type shadowSubject struct {
	looks, shapes      uint64
	time               float32 // if a hook reads it
	toView, projection mgl32.Mat4
	origin             mgl32.Vec3
	layers             blitless.Layers
}

// recordShadows returns the input through which the colour passes read the maps, if there are any.
func (c *camera) recordShadows(r *blitless.Recorder, spots int) []blitless.Input {
	s, sh := c.scene, &c.shadows
	if s.Shadow != nil || spots > 0 {
		s.shadowNeeds.measure(s)
	}
	sh.atlas = blitless.WatchFunc(r, func() atlas { return s.atlasFor(spots) })
	if sh.sunMaps+sh.spotMaps == 0 {
		return nil
	}
	if sh.sunMaps > 0 && !s.hasSun() && spots == 0 {
		r.Note("the scene has a Shadow, but no directional light to cast it")
	}
	columns, rows := sh.grid()
	if most := r.Caps().MaxTextureSize / columns; sh.size > most {
		r.Note(fmt.Sprintf("the shadow maps have %d texels a side, not %d, so that all of them fit in one texture", most, sh.size))
		sh.size = most
	}
	sh.maps = make([]shadowMap, sh.sunMaps+sh.spotMaps)
	r.EachFrame(c.updateShadows)

	desc := blitless.TextureDesc{Name: "shadow map", Size: image.Pt(columns, rows).Mul(sh.size), Format: gpu.Depth24, Space: blitless.Data}
	cache := c.recordShadowCache(r, desc)
	// One map without a cache is drawn whole, and a clear is the cheapest start for that.
	sh.amends = cache != nil || len(sh.maps) > 1
	depth := r.NewTexture(desc)
	r.Draw(blitless.Draw{
		Name: "shadow map", Why: "a light casts shadows", Depth: depth, Inputs: cache, When: &sh.cast, AnyView: true, Amends: sh.amends,
		Version: func() uint64 { return sh.version }, Run: c.drawShadows,
	})
	return []blitless.Input{{Name: "sceneShadowMap", From: depth, Sampler: gpu.Sampler{Compare: true}, Type: "sampler2DShadow"}}
}

func (s *Scene) hasSun() bool {
	for n := range descend(s.Nodes) {
		if n.Light != nil && n.Light.Kind == Directional {
			return true
		}
	}
	return false
}

// updateShadows places the maps for a frame, and finds what each must hold.
func (c *camera) updateShadows() error {
	l, sh := &c.scene.layout, &c.shadows
	subject := shadowSubject{looks: l.looks, shapes: l.shapes, toView: c.toView, projection: c.view.Projection, origin: c.origin, layers: c.view.Layers}
	if l.timed {
		subject.time = c.scene.time
	}
	if subject != sh.subject {
		reshaped := subject.shapes != sh.subject.shapes || subject.time != sh.subject.time
		sh.subject = subject
		c.placeShadowMaps()
		for i := range sh.maps {
			if m := &sh.maps[i]; m.used && m.choose(&sh.casters, reshaped) {
				sh.version++
			}
		}
	}
	sh.cache.plan(sh.maps)
	return nil
}

func (c *camera) placeShadowMaps() {
	l, sh := &c.scene.layout, &c.shadows
	settings, suns := &l.surroundings.shadow, l.lights[Directional]
	sunny := sh.sunMaps > 0 && len(suns) > 0
	toSun := mgl32.Vec3{0, 1, 0}
	if sunny {
		toSun = suns[0].backwards
	}
	sh.casters.collect(l, c.origin, toSun)
	sh.casters.keepLayers(c.view.Layers)
	for i := range sh.maps {
		sh.maps[i].used = false
	}
	sh.cast, sh.features = sunny, withSpotShadows.when(sh.spotMaps > 0)|withHardShadow.when(settings.Hard)
	if sunny {
		sh.features |= withShadow | withCascades.when(sh.sunMaps > 1) | withFadingShadow.when(settings.Distance > 0)
		c.placeSunMaps(toSun)
	}
	for i, spot := range c.lamps.shadowed {
		m := &sh.maps[sh.sunMaps+i]
		m.placeAtSpot(spot, c.origin, &sh.casters, sh.size)
		c.lamps.block.toSpotShadow[i] = m.toClip
		reach := spot.bounds(c.origin)
		m.used = c.seesLightOf(spot, &reach)
		sh.cast = sh.cast || m.used
	}
}

// uniform returns shadow in view.glsl.
func (sh *shadows) uniform(settings *Shadow) mgl32.Vec4 {
	// The filter reaches this many texels from the point that it is asked for.
	reach := float32(2.2)
	if settings.Hard {
		reach = 1.5
	}
	return mgl32.Vec4{float32(sh.size), reach * sh.sun.squares[0].texel, settings.Distance, reach}
}

// placeAtSpot gives the map a spot light's view. Past widestSpotShadow from its axis, the spot casts no shadow.
func (m *shadowMap) placeAtSpot(spot *placedLight, origin mgl32.Vec3, casters *casterSet, size int) {
	const widestSpotShadow = 75
	position, far := spot.from(origin).position, spot.reach
	if far == 0 {
		farthest := casters.world.Center().Sub(position).Len() + casters.world.Size().Len()/2
		far = float32(math.Exp2(math.Ceil(math.Log2(float64(max(farthest, 1e-6))))))
	}
	sin, cos := sincos(mgl32.DegToRad(min(spot.outerAngle, widestSpotShadow)))
	// Nothing nearer than this casts, so it stays at 5 cm for as long as the depth's precision allows.
	near := clamp(0.05, far/16384, far/1024)
	half := near * sin / cos * float32(size) / float32(size-2*shadowMargin)
	toLight := basisFacing(spot.backwards.Mul(-1)).Transpose().Mat4().Mul4(mgl32.Translate3D(position.Mul(-1).Elem()))
	m.place(mgl32.Frustum(-half, half, -half, half, near, far).Mul4(toLight), position.Vec4(1))
}
