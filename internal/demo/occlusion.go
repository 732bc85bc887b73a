package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/scene"
)

const (
	cellSize = 0.2
	gridSide = 128 // cells, about the origin
)

// A grid holds the cells that a mesh passes through.
type grid [gridSide * gridSide * gridSide]bool

func (g *grid) cell(p mgl32.Vec3) *bool {
	index := func(v float32) int { return min(max(int(v*(1/cellSize)+gridSide/2), 0), gridSide-1) }
	return &g[(index(p[1])*gridSide+index(p[2]))*gridSide+index(p[0])]
}

func (g *grid) addTriangle(a, b, c mgl32.Vec3) {
	u, v := b.Sub(a), c.Sub(a)
	steps := int(max(u.Len(), v.Len())/cellSize) + 1
	u, v = u.Mul(1/float32(steps)), v.Mul(1/float32(steps))
	for i := range steps + 1 {
		for j := range steps + 1 - i {
			*g.cell(a.Add(u.Mul(float32(i))).Add(v.Mul(float32(j)))) = true
		}
	}
}

// darkenCorners bakes ambient occlusion into a mesh's colours, which costs nothing to draw.
func darkenCorners(m *scene.Mesh) {
	solid := new(grid)
	for i := 0; i < len(m.Indices); i += 3 {
		solid.addTriangle(m.Positions[m.Indices[i]], m.Positions[m.Indices[i+1]], m.Positions[m.Indices[i+2]])
	}
	var sphere [12]mgl32.Vec3
	for i := range sphere {
		y := 1 - (2*float32(i)+1)/float32(len(sphere))
		sphere[i] = around(float32(i)*2*math.Pi/math.Phi, float32(math.Sqrt(float64(1-y*y))), y)
	}
	for i, p := range m.Positions {
		normal, open := m.Normals[i], float32(1)
		p = p.Add(normal.Mul(1.2 * cellSize))
		for _, direction := range sphere {
			step := normal.Add(direction).Mul(cellSize)
			for distance := float32(1); distance <= 4; distance++ {
				if *solid.cell(p.Add(step.Mul(distance))) {
					open -= 0.8 / float32(len(sphere))
					break
				}
			}
		}
		m.Colors[i] = m.Colors[i].Vec3().Mul(open).Vec4(1)
	}
}
