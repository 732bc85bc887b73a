package graph

import (
	_ "embed"
	"slices"

	"github.com/blitless/blitless/internal/shadergen"
	"github.com/blitless/blitless/plan"
	"github.com/blitless/blitless/shader"
)

//go:embed background.glsl
var backgroundCode string

// backgroundProgram returns a program that fills the view with blBackground, a colour
// in the given space. If the steps do not depend on the place, they can run three
// times in the vertex shader, and not once for every pixel.
func backgroundProgram(space shadergen.Space, inVertexShader bool) *shader.Program {
	color := "outputColor(blBackground)"
	if space == shadergen.Encoded {
		color = "outputEncoded(clamp(blBackground, 0.0, 1.0))"
	}
	vertexHead, fragment := "", "out vec4 color; void main() { color = "+color+"; }"
	if inVertexShader {
		vertexHead = "flat out vec4 result;\n#define SHADE result = " + color + ";"
		fragment = "flat in vec4 result; out vec4 color; void main() { color = result; }"
	}
	return &shader.Program{
		Name:          "background",
		Vertex:        []shader.File{{Name: "background head", Text: vertexHead}, {Name: "background.glsl", Text: backgroundCode}},
		Fragment:      []shader.File{{Name: "background", Text: fragment}},
		SpareVaryings: 14,
	}
}

// drawBackground replaces the clear that a folded scene starts with by a draw,
// since the background has to go through the steps too. It returns the new pass, if any.
func (g *Graph) drawBackground(draws []*pass, space shadergen.Space, steps []step) []*pass {
	first := draws[0]
	fillsIt := func(p *pass) bool { return p.draw.FillsBackground && p.when == nil }
	if first.clear == nil || slices.ContainsFunc(draws, fillsIt) {
		return nil
	}
	program := backgroundProgram(space, !slices.ContainsFunc(steps, func(s step) bool { return !s.Code.RunsInVertexShader() }))
	color, keepsBlack := first.clear, !slices.ContainsFunc(steps, func(s step) bool { return s.Code != nil && !s.KeepsBlack })
	background := &pass{name: "background", kind: plan.Drawing, color: first.color, covers: true, draw: Draw{
		Why: "it fills the view with the camera's background", Tag: first.draw.Tag, Opaque: true,
		Params:    []Param{{Uniform: shader.Uniform{Name: "blBackground", Type: shader.Vec4}, Values: color[:]}},
		Unchanged: func() bool { return true },
		Run: func(c *Context) error {
			err := c.Use(program)
			cleared := keepsBlack && [3]float32(color[:3]) == [3]float32{}
			if err == nil && (!cleared || c.Warming) {
				c.Fill()
			}
			return err
		},
	}}
	if keepsBlack {
		background.clear = color // which is all that black needs, and much cheaper than a draw
	}
	first.clear = nil
	g.passes = slices.Insert(g.passes, first.index, background)
	if first.draw.Run == nil && first.depth.resource == nil {
		g.passes = slices.Delete(g.passes, first.index+1, first.index+2) // it did nothing but clear
	}
	return []*pass{background}
}
