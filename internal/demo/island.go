package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/scene"
)

const (
	islandRadius = 8.6
	plazaRadius  = 5.4
	floorHeight  = 0.14
)

var (
	sandstone = rgb(0xd9c3a5)
	slate     = rgb(0x7d8aa0)
	grass     = rgb(0x6f9c3f)
	moss      = rgb(0x3f7a48)
	rock      = rgb(0x8a7480)
	bark      = rgb(0x5d4037)
)

func matt() *scene.Material {
	m := scene.NewMaterial(blitless.Gray(1))
	m.Roughness = 0.9
	return m
}

// glowing returns a material that gives off light of its own.
func glowing(light mgl32.Vec3) *scene.Material {
	m := scene.NewMaterial(blitless.Gray(1))
	m.Roughness, m.Emissive = 0.3, color(light, 1)
	return m
}

func newIsland() *scene.Node {
	b, flames := newBuilder(1), newBuilder(2)
	b.cliff(mgl32.Ident4(), 30)
	b.lawn()
	b.plaza()
	b.arcade(2.05, 5)
	b.wall(-0.95, -0.4, 5, 0.35)
	b.wall(0.72, 1.34, 9, 0.55)
	for _, angle := range []float32{-0.05, 0.41, 1.65, -1.4} {
		b.lantern(around(angle, plazaRadius+0.55, 0), flames)
	}
	b.tree(around(-1.75, 7, 0), 1.25, rgb(0xc2456b), rgb(0xffa9b4))
	b.tree(around(1.9, 7.2, 0), 0.9, rgb(0xc9501e), rgb(0xffb43c))
	b.tree(around(-2.35, 7.4, 0), 0.9, rgb(0xc2456b), rgb(0xffa9b4))
	for _, angle := range []float32{1.35, 2.45, 2.7, -2.85, -1.3} {
		b.cypress(around(angle, b.between(7.2, 7.7), 0), b.between(0.8, 1.3))
	}
	b.undergrowth()
	darkenCorners(&b.mesh)
	return scene.NewNode(b.part(matt()), flames.part(glowing(rgb(0xffa040).Mul(9))))
}

// cliff adds the island's rock and its rim of turf.
func (b *builder) cliff(place mgl32.Mat4, sides int) {
	const r = islandRadius
	deep := rgb(0x4b4468)
	b.lathe(place, sides, 1.3/float32(sides), ring{0, -9, deep}, ring{0.25 * r, -7.2, deep}, ring{0.5 * r, -5, mix(deep, rock, 0.3)},
		ring{0.62 * r, -3.9, mix(deep, rock, 0.6)}, ring{0.82 * r, -2.7, rock}, ring{0.86 * r, -1.7, rgb(0xb08d78)},
		ring{0.96 * r, -1, rgb(0x7a5a48)}, ring{0.95 * r, -0.3, rock})
	b.lathe(place, sides, 0.4/float32(sides), ring{0.85 * r, -0.6, moss}, ring{1.01 * r, -0.45, moss}, ring{r, -0.15, grass},
		ring{0.94 * r, -0.04, grass}, ring{0, -0.3, grass})
}

// lawn has enough vertices to take the shade of what stands on it.
func (b *builder) lawn() {
	rings := []ring{{0.97 * islandRadius, -0.14, grass}}
	for radius := float32(0.93 * islandRadius); radius > plazaRadius-0.5; radius -= 0.45 {
		rings = append(rings, ring{radius, 0.03, b.vary(grass, 0.08)})
	}
	b.lathe(mgl32.Ident4(), 72, 0.008, rings...)
}

func (b *builder) plaza() {
	const course = 0.6
	for i := 1; float32(i)*course < plazaRadius-0.1; i++ {
		inner := float32(i) * course
		count, height := 4+6*i, floorHeight+0.2*float32(max(3-i, 0))
		for j := range count {
			c := mix(sandstone, rgb(0xb9a08c), b.between(0, 1))
			if i == 3 || i == 8 {
				c = b.vary(slate, 0.15)
			}
			span := 2 * math.Pi / float32(count)
			b.wedge(mgl32.Ident4(), float32(j)*span+inner, float32(j+1)*span+inner, inner, inner+course, height+b.between(0, 0.025), c)
		}
	}
	b.lathe(mgl32.Ident4(), 12, 0, ring{0.8, 0, slate}, ring{0.8, 0.75, slate}, ring{0.45, 0.9, slate}, ring{0.4, 1.15, sandstone},
		ring{0.7, 1.35, sandstone}, ring{0.7, 1.45, sandstone}, ring{0, 1.45, sandstone})
	for i := range 4 { // a path to the edge
		b.block(at(around(0.18, plazaRadius+0.45+0.7*float32(i), -0.06), 0.18+b.between(-0.12, 0.12)), 1.5, 0.16, 0.58, b.vary(sandstone, 0.15))
	}
}

// arcade adds columns round the plaza from an angle on. The last arch has fallen in.
func (b *builder) arcade(start float32, arches int) {
	const span, radius, height = 0.47, plazaRadius + 0.35, 2.9
	half := radius * sin(span/2)
	for i := range arches + 1 {
		angle := start + float32(i)*span
		if i == arches {
			b.column(around(angle, radius, 0), angle, 0.55*height)
			break
		}
		b.column(around(angle, radius, 0), angle, height)
		upright := at(around(angle+span/2, radius*cos(span/2), height), angle+span/2).
			Mul4(mgl32.HomogRotate3DX(-math.Pi / 2)).Mul4(mgl32.Translate3D(0, -0.3, 0))
		const stones = 9
		for j := range stones {
			if from := math.Pi * (float32(j)/stones - 0.5); i < arches-1 || j < 4 {
				b.wedge(upright, from, from+math.Pi/stones, half-0.32, half+0.16+0.12*float32(j%2), 0.6, b.vary(sandstone, 0.14))
			}
		}
	}
}

func (b *builder) column(foot mgl32.Vec3, angle, height float32) {
	b.block(at(foot, angle), 0.9, 0.4, 0.9, b.vary(slate, 0.1))
	const drum = 0.55
	y := float32(0.4)
	for ; y+drum < height; y += drum {
		c := b.vary(sandstone, 0.1)
		b.lathe(at(foot.Add(up(y)), b.between(0, 0.2)), 10, 0, ring{0.27, 0, c}, ring{0.31, 0.03, c}, ring{0.3, drum - 0.03, c}, ring{0.26, drum, c}, ring{0, drum, c})
	}
	b.block(at(foot.Add(up(y)), angle), 0.8, height-y, 0.8, b.vary(sandstone, 0.1))
}

// wall adds a broken wall round the plaza. It is tallest at a share of the way along.
func (b *builder) wall(from, to float32, courses int, peak float32) {
	const height, brick = 0.36, 0.125
	for course := range courses {
		for angle := from + brick/2*float32(course%2); angle < to; angle += brick {
			along := (angle + brick/2 - from) / (to - from)
			if left := min(along/peak, (1-along)/(1-peak)); float32(course) <= float32(courses)*left*1.5 {
				c := mix(mix(moss, slate, 0.7), sandstone, float32(course)/3+b.between(-0.3, 0.3))
				out := plazaRadius + b.between(0, 0.05)
				b.wedge(at(up(float32(course)*height), 0), angle, angle+brick, out, out+0.55, height, b.vary(c, 0.14))
			}
		}
	}
	for range 3 {
		b.block(at(around(b.between(from, to), b.between(6.4, 7.2), -0.05), b.between(0, 3)).Mul4(mgl32.HomogRotate3DZ(0.2)), 0.65, height, 0.45, b.vary(sandstone, 0.14))
	}
}

func (b *builder) lantern(foot mgl32.Vec3, flames *builder) {
	place := at(foot, math.Pi/4)
	b.lathe(place, 4, 0, ring{0.36, 0, slate}, ring{0.32, 0.2, slate}, ring{0.15, 0.3, slate}, ring{0.13, 0.8, slate}, ring{0.3, 0.92, slate}, ring{0, 0.92, slate})
	flames.lathe(place, 4, 0, ring{0.15, 0.92, mgl32.Vec3{}}, ring{0.19, 1.2, mgl32.Vec3{}})
	b.lathe(place, 4, 0, ring{0, 1.2, slate}, ring{0.4, 1.2, slate}, ring{0.12, 1.38, slate}, ring{0, 1.55, slate})
}

func (b *builder) tree(foot mgl32.Vec3, size float32, shade, light mgl32.Vec3) {
	trunk := sized(foot, b.between(0, 6), size, size)
	b.lathe(trunk, 6, 0.25, ring{0.38, -0.1, bark}, ring{0.2, 0.4, bark}, ring{0.16, 1.3, bark}, ring{0.13, 2.6, bark})
	for i := range 13 {
		rise := float32(i) / 12
		radius := b.between(0.55, 0.8)
		b.lump(trunk.Mul4(sized(around(2.4*float32(i), 1.25*(1-rise*rise), 2.3+1.3*rise), b.between(0, 6), radius, 0.8*radius)), 7, shade, b.vary(light, 0.12))
	}
}

func (b *builder) cypress(foot mgl32.Vec3, size float32) {
	dark, light := rgb(0x1f5148), rgb(0x4f8f4f)
	b.lathe(sized(foot, b.between(0, 6), size, size), 7, 0.16, ring{0.09, -0.1, bark}, ring{0.08, 0.3, dark}, ring{0.42, 0.55, dark},
		ring{0.52, 1.1, mix(dark, light, 0.5)}, ring{0.42, 1.8, light}, ring{0.24, 2.5, light}, ring{0, 3.2, light})
}

func (b *builder) undergrowth() {
	for i := range 150 {
		angle, size := b.between(0.4, 2*math.Pi-0.05), b.between(0.5, 1) // clear of the path
		foot := around(angle, b.between(plazaRadius+0.7, islandRadius-0.5), 0.05)
		switch {
		case i < 22:
			b.lump(sized(foot, angle, 0.55*size, 0.45*size), 7, moss, mix(moss, grass, size))
		case i < 36:
			b.lump(sized(foot, angle, 0.4*size, 0.3*size), 5, rock, slate)
		default:
			petals := [...]mgl32.Vec3{rgb(0xfff2d8), rgb(0xffc94a), rgb(0xff8fa3), rgb(0xfff2d8), rgb(0xa5c94f)}[i%5]
			b.lathe(sized(foot, angle, size, size), 4, 0, ring{0.015, -0.1, grass}, ring{0.015, 0.12, petals}, ring{0.1, 0.17, petals}, ring{0, 0.22, petals})
		}
	}
}
