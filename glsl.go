package blitless

import (
	"embed"

	"github.com/blitless/blitless/shader"
)

//go:embed glsl
var glslFiles embed.FS

func glsl(name string) shader.File { return shader.Embedded(glslFiles, "glsl/"+name) }

func fullScreenProgram(name string) *shader.Program {
	return &shader.Program{Name: name, Vertex: []shader.File{shader.FullScreen}, Fragment: []shader.File{glsl(name)}}
}
