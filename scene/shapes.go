package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box returns a box about the origin. Each face shows the whole texture.
func Box(width, height, depth float32) *Mesh {
	m := &Mesh{Name: "box"}
	half := mgl32.Vec3{width / 2, height / 2, depth / 2}
	for _, face := range [][2]mgl32.Vec3{ // right and up, as seen from outside
		{{1, 0, 0}, {0, 1, 0}}, {{-1, 0, 0}, {0, 1, 0}},
		{{0, 0, -1}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
		{{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
	} {
		right, up := face[0], face[1]
		normal := right.Cross(up)
		m.addSheet(1, 1, func(u, v float32) (_, _ mgl32.Vec3) {
			p := normal.Add(right.Mul(2*u - 1)).Add(up.Mul(1 - 2*v))
			return mgl32.Vec3{p[0] * half[0], p[1] * half[1], p[2] * half[2]}, normal
		})
	}
	return m
}

// Plane returns a level rectangle about the origin, facing up.
func Plane(width, depth float32) *Mesh {
	m := &Mesh{Name: "plane"}
	m.addSheet(1, 1, func(u, v float32) (_, _ mgl32.Vec3) {
		return mgl32.Vec3{(u - 0.5) * width, 0, (v - 0.5) * depth}, mgl32.Vec3{0, 1, 0}
	})
	return m
}

// Quad returns an upright rectangle about the origin, facing +Z.
func Quad(width, height float32) *Mesh {
	m := &Mesh{Name: "quad"}
	m.addSheet(1, 1, func(u, v float32) (_, _ mgl32.Vec3) {
		return mgl32.Vec3{(u - 0.5) * width, (0.5 - v) * height, 0}, mgl32.Vec3{0, 0, 1}
	})
	return m
}

// Sphere returns a sphere about the origin, with at least 3 segments round its equator.
func Sphere(radius float32, segments int) *Mesh {
	m := &Mesh{Name: "sphere"}
	m.addLathe(segments, max(segments/2, 2), func(v float32) (_, _ mgl32.Vec2) {
		out, up := sincos(v * math.Pi)
		return mgl32.Vec2{out * radius, up * radius}, mgl32.Vec2{out, up}
	})
	return m
}

// Cylinder returns a closed, upright cylinder about the origin, with at least 3 sides.
func Cylinder(radius, height float32, segments int) *Mesh {
	m := &Mesh{Name: "cylinder"}
	y := height / 2
	outline := []mgl32.Vec2{{0, y}, {radius, y}, {radius, -y}, {0, -y}}
	for i, normal := range []mgl32.Vec2{{0, 1}, {1, 0}, {0, -1}} {
		m.addLathe(segments, 1, func(v float32) (_, _ mgl32.Vec2) {
			return outline[i].Mul(1 - v).Add(outline[i+1].Mul(v)), normal
		})
	}
	return m
}

// Torus returns a level ring about the origin, with at least 3 segments. The
// radius reaches to the middle of the tube.
func Torus(radius, tubeRadius float32, segments int) *Mesh {
	m := &Mesh{Name: "torus"}
	m.addLathe(segments, max(segments/2, 3), func(v float32) (_, _ mgl32.Vec2) {
		out, up := sincos(v * 2 * math.Pi)
		return mgl32.Vec2{radius + out*tubeRadius, up * tubeRadius}, mgl32.Vec2{out, up}
	})
	return m
}

// addLathe turns an outline, given as distance from the Y axis and height, round that axis.
func (m *Mesh) addLathe(segments, rows int, outline func(v float32) (position, normal mgl32.Vec2)) {
	m.addSheet(max(segments, 3), rows, func(u, v float32) (_, _ mgl32.Vec3) {
		p, n := outline(v)
		x, z := sincos((u - 0.5) * 2 * math.Pi)
		return mgl32.Vec3{p[0] * x, p[1], p[0] * z}, mgl32.Vec3{n[0] * x, n[1], n[0] * z}
	})
}

// addSheet adds a grid of triangles. Seen from the front, u runs right and v down.
func (m *Mesh) addSheet(columns, rows int, at func(u, v float32) (position, normal mgl32.Vec3)) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			if row < rows && column < columns {
				here := uint32(len(m.Positions))
				below := here + uint32(columns) + 1
				m.Indices = append(m.Indices, here, below, here+1, here+1, below, below+1)
			}
			uv := mgl32.Vec2{float32(column) / float32(columns), float32(row) / float32(rows)}
			position, normal := at(uv[0], uv[1])
			m.Positions = append(m.Positions, position)
			m.Normals = append(m.Normals, normal)
			m.UVs[0] = append(m.UVs[0], uv)
		}
	}
}
