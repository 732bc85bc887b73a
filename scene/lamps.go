package scene

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// Past a few point and spot lights, a fragment looks up the ones that may reach it.
// The view is cut into columns, rows and slices of depth, and each of those bins
// has a bit for each lamp that touches it. A fragment takes the lamps that are in
// all three of its bins, which needs no texture and little work on the host.

const (
	// This many lamps, of which so many cast shadows, cost less than looking them up does.
	fewLamps, fewShadowedLamps = 4, 2
	lampBins                   = 64 // along each axis
)

// lamps is a scene's point and spot lights as one camera sees them.
type lamps struct {
	// words is how many 32-bit words a bin needs. It is zero if every fragment takes every lamp.
	words    int
	list     []*placedLight // in the order of their slots
	shadowed []*placedLight // the first of those, which cast shadows
	reaches  []box          // of each, in the camera's space; empty for one without a range
	block    lampBlock
}

// lampBlock is SceneLamps in lamps.glsl, which describes the fields.
type lampBlock struct {
	depthPlane, shadows mgl32.Vec4
	toSpotShadow        [MaxSpotShadows]mgl32.Mat4
	bins                [3 * lampBins * MaxLights / 32]uint32
}

// stride is the length of a bin: whole vectors of four words.
func (l *lamps) stride() int { return (l.words + 3) / 4 * 4 }

func (l *lamps) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&l.block)), int(unsafe.Offsetof(l.block.bins))+4*3*lampBins*l.stride())
}

// findLamps lists the lamps for a frame.
func (c *camera) findLamps() error {
	l, all := &c.lamps, &c.scene.layout.lights
	count := len(all[Point]) + len(all[Spot])
	l.words, l.list, l.shadowed, l.reaches = 0, l.list[:0], nil, l.reaches[:0]
	if count > fewLamps || c.shadows.spotMaps > fewShadowedLamps {
		l.words = max((count+31)/32, 1)
	}
	for i := range all[Spot] {
		if spot := &all[Spot][i]; spot.castsShadow && len(l.list) < c.shadows.spotMaps {
			c.addLamp(spot)
		}
	}
	shadowed := len(l.list)
	for _, list := range all[Point:] {
		for i := range list {
			if !list[i].castsShadow {
				c.addLamp(&list[i])
			}
		}
	}
	l.shadowed = l.list[:shadowed]
	l.block.shadows = mgl32.Vec4{float32(shadowed), float32(c.shadows.sunMaps)}
	if l.words > 0 {
		c.fillBins()
	}
	return nil
}

// addLamp lists a lamp, unless there are bins and it lights nothing in sight.
func (c *camera) addLamp(lamp *placedLight) {
	l, reach := &c.lamps, lamp.bounds(c.origin)
	if l.words > 0 && !c.seesLightOf(lamp, &reach) {
		return
	}
	// A sphere's box is the same along any axes, but the view may be scaled.
	toView := toAffine(&c.toView)
	reach = box{toView.apply(&reach.center), reach.half.Mul(max(toView.columnLength(0), toView.columnLength(1), toView.columnLength(2)))}
	l.list, l.reaches = append(l.list, lamp), append(l.reaches, reach)
}

// seesLightOf takes a lamp and its bounds.
func (c *camera) seesLightOf(lamp *placedLight, reach *box) bool {
	return lamp.color != mgl32.Vec3{} && (lamp.reach == 0 || c.sight.touches(reach))
}

// bounds returns the box round a sphere that holds all that a lamp with a range lights.
func (l *placedLight) bounds(origin mgl32.Vec3) box {
	center, radius := l.from(origin).position, l.reach
	if l.outerAngle > 0 && l.outerAngle < 60 { // the sphere through the cone's tip and its rim
		_, cos := sincos(mgl32.DegToRad(l.outerAngle))
		radius /= 2 * cos
		center = center.Sub(l.backwards.Mul(radius))
	}
	return box{center, mgl32.Vec3{radius, radius, radius}}
}

func (c *camera) fillBins() {
	l := &c.lamps
	near, far := float32(huge), float32(-huge)
	for i, reach := range l.reaches {
		if l.list[i].reach > 0 {
			near, far = min(near, -reach.center[2]-reach.half[2]), max(far, -reach.center[2]+reach.half[2])
		}
	}
	if near >= far {
		near, far = 0, 1
	}
	// What is nearer or farther than every lamp falls into the first or the last slice, which stay empty.
	depth := (far - near) * 1.04
	near -= depth / 1024
	l.block.depthPlane = c.toView.Row(2).Add(mgl32.Vec4{3: near}).Mul(-1 / depth)

	stride, jitter := l.stride(), 2/float32(max(min(c.view.Size.X, c.view.Size.Y), 1))
	clear(l.block.bins[:3*lampBins*stride])
	for i := range l.reaches {
		// These go from -1 to 1 across the view, down it, and through the slices.
		low, high := mgl32.Vec3{-1, -1, -1}, mgl32.Vec3{1, 1, 1}
		if reach := &l.reaches[i]; l.list[i].reach > 0 {
			least, most := clipBounds(reach, &c.view.Projection)
			slice := func(z float32) float32 { return 2*sqrt(max(-z-near, 0)/depth) - 1 }
			low = mgl32.Vec3{least[0] - jitter, -most[1] - jitter, slice(reach.center[2] + reach.half[2])}
			high = mgl32.Vec3{most[0] + jitter, -least[1] + jitter, slice(reach.center[2] - reach.half[2])}
		}
		for axis := range 3 {
			for bin := binOf(low[axis], lampBins); bin <= binOf(high[axis], lampBins); bin++ {
				l.block.bins[(axis*lampBins+bin)*stride+i/32] |= 1 << (i % 32)
			}
		}
	}
}
