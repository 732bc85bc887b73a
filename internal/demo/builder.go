package demo

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/scene"
)

// A builder gathers shapes into one mesh. Every mesh of the demo has normals
// and vertex colours and nothing else, so that one shader draws them all.
type builder struct {
	mesh   scene.Mesh
	random *rand.Rand
}

func newBuilder(seed uint64) *builder { return &builder{random: rand.New(rand.NewPCG(seed, 0))} }

func (b *builder) between(low, high float32) float32 { return low + (high-low)*b.random.Float32() }

// vary returns a colour a little lighter or darker.
func (b *builder) vary(c mgl32.Vec3, amount float32) mgl32.Vec3 {
	return c.Mul(b.between(1-amount, 1+amount))
}

func (b *builder) part(material *scene.Material) scene.Part {
	return scene.Part{Mesh: &b.mesh, Material: material}
}

func (b *builder) vertex(position, normal, c mgl32.Vec3) {
	m := &b.mesh
	m.Positions, m.Normals, m.Colors = append(m.Positions, position), append(m.Normals, normal), append(m.Colors, c.Vec4(1))
}

// face adds a flat, convex polygon whose corners run anticlockwise.
func (b *builder) face(c mgl32.Vec3, corners ...mgl32.Vec3) {
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	if normal.Len() < 1e-7 {
		return
	}
	first := uint32(len(b.mesh.Positions))
	for i, p := range corners {
		if b.vertex(p, normal.Normalize(), c); i >= 2 {
			b.mesh.Indices = append(b.mesh.Indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// smooth adds a copy of a mesh, with its normals.
func (b *builder) smooth(m *scene.Mesh, place mgl32.Mat4, c mgl32.Vec3) {
	first, turn := uint32(len(b.mesh.Positions)), mgl32.Mat4Normal(place)
	for i, p := range m.Positions {
		b.vertex(mgl32.TransformCoordinate(p, place), turn.Mul3x1(m.Normals[i]).Normalize(), c)
	}
	for _, index := range m.Indices {
		b.mesh.Indices = append(b.mesh.Indices, first+index)
	}
}

// A ring is one level of a lathed shape.
type ring struct {
	radius, height float32
	color          mgl32.Vec3 // of the band above it
}

// lathe turns rings, listed from the bottom, about the Y axis into flat facets.
// With roughness, each corner moves by up to that share of its radius.
func (b *builder) lathe(place mgl32.Mat4, sides int, roughness float32, rings ...ring) {
	var below []mgl32.Vec3
	for level, r := range rings {
		above := make([]mgl32.Vec3, sides)
		for i := range above {
			p := around(2*math.Pi*float32(i)/float32(sides), r.radius, r.height)
			shake := mgl32.Vec3{b.between(-1, 1), b.between(-0.5, 0.5), b.between(-1, 1)}
			above[i] = mgl32.TransformCoordinate(p.Add(shake.Mul(roughness*r.radius)), place)
		}
		for i := range below {
			next, c := (i+1)%sides, rings[level-1].color
			b.face(b.vary(c, roughness/2), below[i], below[next], above[next])
			b.face(b.vary(c, roughness/2), below[i], above[next], above[i])
		}
		below = above
	}
}

// lump adds a faceted ball of unit radius, darker underneath.
func (b *builder) lump(place mgl32.Mat4, sides int, low, high mgl32.Vec3) {
	rings := make([]ring, sides/2+2)
	for i := range rings {
		t := float32(i) / float32(len(rings)-1)
		rings[i] = ring{max(sin(t*math.Pi), 0), -cos(t * math.Pi), mix(low, high, 1.3*t)}
	}
	b.lathe(place, sides, 0.9/float32(sides), rings...)
}

// stone adds a prism on a level, anticlockwise outline, with bevels that catch the light.
func (b *builder) stone(place mgl32.Mat4, outline [4]mgl32.Vec3, height float32, c mgl32.Vec3) {
	const bevel = 0.035
	var levels [3][4]mgl32.Vec3
	for i, p := range outline {
		inward := outline[(i+1)%4].Sub(p).Normalize().Add(outline[(i+3)%4].Sub(p).Normalize()).Mul(bevel)
		for level, corner := range [...]mgl32.Vec3{p, p.Add(up(height - bevel)), p.Add(inward).Add(up(height))} {
			levels[level][i] = mgl32.TransformCoordinate(corner, place)
		}
	}
	for level := range 2 {
		for i := range 4 {
			low, high, next := levels[level], levels[level+1], (i+1)%4
			b.face(c, low[i], low[next], high[next], high[i])
		}
	}
	b.face(c, levels[2][:]...)
	b.face(c, levels[0][3], levels[0][2], levels[0][1], levels[0][0])
}

// block adds a stone of a size, standing on the origin.
func (b *builder) block(place mgl32.Mat4, width, height, depth float32, c mgl32.Vec3) {
	x, z := width/2, depth/2
	b.stone(place, [4]mgl32.Vec3{{-x, 0, z}, {x, 0, z}, {x, 0, -z}, {-x, 0, -z}}, height, c)
}

// wedge adds a stone that fills a part of a level ring, less a joint on each side.
func (b *builder) wedge(place mgl32.Mat4, from, to, inner, outer, height float32, c mgl32.Vec3) {
	const joint = 0.015
	from, to, inner, outer = from+joint/outer, to-joint/outer, inner+joint, outer-joint
	b.stone(place, [4]mgl32.Vec3{around(from, outer, 0), around(to, outer, 0), around(to, inner, 0), around(from, inner, 0)}, height, c)
}

func up(height float32) mgl32.Vec3 { return mgl32.Vec3{0, height, 0} }

// at moves to a point, and turns about +Y.
func at(p mgl32.Vec3, angle float32) mgl32.Mat4 {
	return mgl32.Translate3D(p.Elem()).Mul4(mgl32.HomogRotate3DY(angle))
}

// sized is [at] with a width and a height.
func sized(p mgl32.Vec3, angle, width, height float32) mgl32.Mat4 {
	return at(p, angle).Mul4(mgl32.Scale3D(width, height, width))
}
