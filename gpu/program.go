package gpu

import "fmt"

// ProgramDesc describes a program. Sources are GLSL ES 3.00 with no #version
// line; every type has high precision unless they say otherwise.
type ProgramDesc struct {
	Label            string
	Vertex, Fragment string
	// Samplers names the sampler uniforms in the order of their slots for
	// [Encoder.SetTexture]. Names that the program does not use are allowed.
	Samplers []string
	// Blocks does the same for uniform blocks and [Encoder.SetBlock].
	Blocks []string
}

// Program is a linked pair of shaders.
type Program interface {
	// Uniform finds a uniform, or an array of them, by its plain name. For one
	// that the program does not use it returns zero, which is safe to set.
	Uniform(name string) Uniform
	Release()
}

// Uniform identifies a uniform within its program.
type Uniform int32

// Stage is a part of a program.
type Stage uint8

// The stages.
const (
	VertexStage Stage = iota
	FragmentStage
	LinkStage
)

func (s Stage) String() string { return [...]string{"vertex shader", "fragment shader", "link"}[s] }

// Diagnostic is one message of a shader compiler.
type Diagnostic struct {
	Line    int // in the source as given, from 1; zero if the driver named none
	Message string
}

// CompileError reports GLSL that the driver refused.
type CompileError struct {
	Label       string
	Stage       Stage
	Diagnostics []Diagnostic // errors only, and at least one
}

func (e *CompileError) Error() string {
	d := e.Diagnostics[0]
	return fmt.Sprintf("gpu: program %q: %v: line %d: %s", e.Label, e.Stage, d.Line, d.Message)
}
