package main

import (
	_ "embed"
	"errors"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/go-gl/mathgl/mgl32"
)

//go:embed cubes.glsl
var cubes string

// renderer stands for your own. It calls OpenGL 3.3, and knows nothing of
// Blitless. Any binding will do; this one loads only what it needs.
type renderer struct {
	drawArraysInstanced func(mode uint32, first, count, instances int32)
	uniformMatrix4fv    func(location, count int32, transpose bool, value *float32)
	toClip              int32
}

const (
	glTriangleStrip  = 0x0005
	glDepthTest      = 0x0B71
	glFragmentShader = 0x8B30
	glVertexShader   = 0x8B31
	glLinkStatus     = 0x8B82
)

// newRenderer sets its GL state once, and counts on finding it so in every frame.
func newRenderer(getProcAddress func(string) unsafe.Pointer) (*renderer, error) {
	var (
		r                                                               renderer
		createProgram                                                   func() uint32
		createShader                                                    func(kind uint32) uint32
		shaderSource                                                    func(shader uint32, count int32, text **byte, length *int32)
		attachShader                                                    func(program, shader uint32)
		getProgramiv                                                    func(program, name uint32, value *int32)
		getUniformLocation                                              func(program uint32, name string) int32
		genVertexArrays                                                 func(count int32, names *uint32)
		compileShader, linkProgram, useProgram, bindVertexArray, enable func(uint32)
	)
	for name, function := range map[string]any{
		"glCreateProgram": &createProgram, "glCreateShader": &createShader, "glShaderSource": &shaderSource,
		"glCompileShader": &compileShader, "glAttachShader": &attachShader, "glLinkProgram": &linkProgram,
		"glGetProgramiv": &getProgramiv, "glUseProgram": &useProgram, "glGetUniformLocation": &getUniformLocation,
		"glGenVertexArrays": &genVertexArrays, "glBindVertexArray": &bindVertexArray, "glEnable": &enable,
		"glUniformMatrix4fv": &r.uniformMatrix4fv, "glDrawArraysInstanced": &r.drawArraysInstanced,
	} {
		purego.RegisterFunc(function, uintptr(getProcAddress(name)))
	}

	program := createProgram()
	for kind, stage := range map[uint32]string{glVertexShader: "VERTEX", glFragmentShader: "FRAGMENT"} {
		shader, source := createShader(kind), &[]byte("#version 330 core\n#define " + stage + "\n" + cubes + "\x00")[0]
		shaderSource(shader, 1, &source, nil)
		compileShader(shader)
		attachShader(program, shader)
	}
	linkProgram(program)
	var linked int32
	if getProgramiv(program, glLinkStatus, &linked); linked == 0 {
		return nil, errors.New("cubes.glsl does not compile")
	}
	var vertexArray uint32
	genVertexArrays(1, &vertexArray)
	bindVertexArray(vertexArray)
	useProgram(program)
	enable(glDepthTest)
	r.toClip = getUniformLocation(program, "toClip")
	return &r, nil
}

// draw puts 49 cubes, of 6 faces each, on the framebuffer that is bound.
func (r *renderer) draw(toClip mgl32.Mat4) {
	r.uniformMatrix4fv(r.toClip, 1, false, &toClip[0])
	r.drawArraysInstanced(glTriangleStrip, 0, 4, 49*6)
}
