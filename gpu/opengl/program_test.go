package opengl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/blitless/blitless/gpu"
)

func TestUniformsOfEveryTypeArrive(t *testing.T) {
	each(t, func(r rig) {
		for _, tt := range []struct {
			declaration, expression string
			values                  []float32
			want                    [4]float32
		}{
			{"float u", "vec4(u)", []float32{0.5}, [4]float32{0.5, 0.5, 0.5, 0.5}},
			{"vec3 u", "vec4(u, 1)", []float32{1, 2, 3}, [4]float32{1, 2, 3, 1}},
			{"ivec2 u", "vec4(u, 0, 1)", []float32{-3, 7}, [4]float32{-3, 7, 0, 1}},
			{"uint u", "vec4(u >> 31, 0, 0, 1)", []float32{1 << 31}, red},
			{"bvec4 u", "vec4(u)", []float32{0, 0.5, 0, 1}, green},
			{"mat2 u", "vec4(u * vec2(1, 0), u * vec2(0, 1))", []float32{1, 2, 3, 4}, [4]float32{1, 2, 3, 4}},
			{"mat2x3 u", "vec4(u[1], 1)", []float32{1, 2, 3, 4, 5, 6}, [4]float32{4, 5, 6, 1}},
			{"vec2 u[3]", "vec4(u[1], u[2])", []float32{1, 2, 3, 4}, [4]float32{3, 4, 0, 0}},
			{"float u[8]", "vec4(u[1])", []float32{0, 1, 2, 3, 4, 5, 6, 7}, [4]float32{1, 1, 1, 1}},
			{"float u", "vec4(0, 0, 1, 1)", []float32{1}, blue}, // unused
		} {
			p := r.shade("uniform "+tt.declaration+";", tt.expression)
			r.render(func(e gpu.Encoder) {
				e.SetProgram(p)
				e.SetUniform(p.Uniform("u"), tt.values)
			})
			r.Log(tt.declaration)
			r.drawn(p, gpu.Draw{Count: 3}).expectAll(tt.want) // the program remembers
		}
	})
}

func TestEverySlotReadsItsOwnTexture(t *testing.T) {
	each(t, func(r rig) {
		var names, terms []string
		for slot := range gpu.MaxSamplers {
			names = append(names, string(rune('a'+slot))+"_")
			terms = append(terms, "texture("+names[slot]+", uv)")
		}
		p := r.program(gpu.ProgramDesc{Vertex: fullscreen, Samplers: names, Fragment: "uniform sampler2D " + strings.Join(names, ", ") +
			"; in vec2 uv; out vec4 o; void main() { o = vec4[](" + strings.Join(terms, ", ") + ")[int(gl_FragCoord.y) * 4 + int(gl_FragCoord.x)]; }"})
		r.render(func(e gpu.Encoder) {
			e.SetProgram(p)
			for slot := range gpu.MaxSamplers {
				tex := r.plain(gpu.R8)
				r.ok(tex.Write(0, 0, whole, repeat([]byte{byte(17 * slot)})))
				e.SetTexture(slot, tex, nearest)
			}
			e.Draw(gpu.Draw{Count: 3})
		}).expect(func(x, y int) [4]float32 { return [4]float32{float32(4*y+x) / 15, 0, 0, 1} })
	})
}

func TestCompileErrorsGiveTheAuthorsLine(t *testing.T) {
	const good = "out vec4 o; void main() { o = vec4(1); }"
	each(t, func(r rig) {
		before := r.dev.Stats().Objects
		for _, tt := range []struct {
			vertex, fragment string
			stage            gpu.Stage
			line             int
			word             string
		}{
			{"void main() { gl_Position = oops; }", good, gpu.VertexStage, 1, "oops"},
			{fullscreen, "out vec4 o;\r\n// é\r\nvoid main() { o = oops; }", gpu.FragmentStage, 3, "oops"},
			{fullscreen, "#line 40\n\n#error oops\n" + good, gpu.FragmentStage, 41, "oops"},
			{fullscreen, "in vec4 uv; out vec4 o; void main() { o = uv; }", gpu.LinkStage, 0, "uv"},
		} {
			_, err := r.dev.NewProgram(gpu.ProgramDesc{Label: "bad", Vertex: tt.vertex, Fragment: tt.fragment})
			got, ok := errors.AsType[*gpu.CompileError](err)
			if !ok || got.Label != "bad" || got.Stage != tt.stage || got.Diagnostics[0].Line != tt.line || !strings.Contains(got.Diagnostics[0].Message, tt.word) {
				r.Errorf("error = %v, want %q at line %d of the %v", err, tt.word, tt.line, tt.stage)
			}
		}
		if after := r.dev.Stats().Objects; after != before {
			r.Errorf("objects went from %d to %d", before, after)
		}
	})
}

func TestProgramsThatCannotBeFedAreRefused(t *testing.T) {
	each(t, func(r rig) {
		for want, desc := range map[string]gpu.ProgramDesc{
			`"tex", which Samplers does not name`: {Vertex: fullscreen, Fragment: "uniform sampler2D tex; out vec4 o; void main() { o = texture(tex, vec2(0)); }"},
			"must name each once":                 {Vertex: fullscreen, Fragment: "uniform Data { vec4 c; }; out vec4 o; void main() { o = c; }"},
			`"id" must be made of floats`:         {Vertex: "in int id; void main() { gl_Position = vec4(id); }", Fragment: "out vec4 o; void main() { o = vec4(1); }"},
			"names 17 samplers":                   {Samplers: make([]string, 17)},
		} {
			_, err := r.dev.NewProgram(desc)
			r.refused(err, want)
		}
	})
}
