package blitless

import (
	"slices"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

// Step is one GLSL function over the picture. By itself it is an [Effect].
//
// Its code defines one of these, with uv from (0, 0) at the top-left to (1, 1):
//
//	vec4 effect(vec4 color, vec2 uv) // ReadsPixel
//	vec4 effect(vec2 uv)             // ReadsNeighbours; may call source(uv), sourceTexel() and sourceSize()
//
// It may also use:
//
//	float time                  // seconds
//	vec2 targetSize()           // how many pixels the step fills
//	float sceneDepth(vec2 uv)   // the distance along the base camera's axis
//	vec3 scenePosition(vec2 uv) // that point in the base camera's space, where -Z is ahead
//	vec2 sceneMotion(vec2 uv)   // how far, in uv, that point has moved since the last frame
//	float luminance(vec3 linear)
//	vec3 encodeSRGB(vec3), decodeSRGB(vec3)
//	bool sourceEncoded          // a constant: whether colours are Encoded
//
// No step flips, encodes or knows whether it is last. Steps that read one
// pixel join the pass before them, or the shaders that draw the scene.
type Step struct {
	Name     string        // shown in plans; empty means the name of Code
	Code     shader.File   // without a #version line or uniforms
	Includes []shader.File // come before Code, and share its names
	Reads    Reads
	Space    Space // the space of the step's source, its inputs and its result
	Params   []Param
	Inputs   []Input

	// Nearest reads the source without bilinear filtering.
	Nearest bool
	// Reach promises that source(uv) goes at most this many texels from uv, so
	// that pixels which opaque UI hides can be skipped. Zero promises nothing.
	Reach float32
	// Resamples says that a step which reads neighbours can write a result of any
	// size, as a lens distortion can. It may then do a bilinear upscale as well.
	Resamples bool
	// Finished says that the step wants display-referred colours, which are no
	// brighter than white, unless the output is HDR.
	Finished bool
	// MapsTones says that its result is display-referred. Later textures then need only 8 bits.
	MapsTones bool
	// KeepsBlack promises that a step which reads one pixel returns black as it
	// is, whatever its alpha. A black background can then be a plain clear.
	KeepsBlack bool
	// Kind is what plans call the pass that ends in this step.
	Kind Kind
	// When, for [Recorder.Blit] only, is read each frame. While it is false the
	// step does not run, and its destination is undefined unless written before.
	When *bool
}

// Reads says how much of the picture a step needs for each pixel.
type Reads uint8

// The two kinds of step.
const (
	ReadsPixel Reads = iota
	ReadsNeighbours
)

func (r Reads) String() string { return enumName(r, "pixel", "neighbours") }

// Kind is URP's name for the pass that ends a stack. A pass of several steps
// takes the first kind in this list that any of them has.
type Kind uint8

// The kinds.
const (
	Custom    Kind = iota // a user's effect or pass
	FinalPost             // FXAA, a non-linear upscale, sharpening
	UberPost              // built-in effects
	FinalBlit             // the output stage, with or without a linear upscale
	None                  // the scene is drawn straight onto the output
)

func (k Kind) String() string {
	return enumName(k, "Custom", "FinalPost", "UberPost", "FinalBlit", "None")
}

// Input is a texture for a shader. For the name x the shader gets vec4 x(vec2
// uv), vec2 xTexel() and vec2 xSize(), however the texture is stored.
type Input struct {
	Name    string
	From    Source
	Sampler gpu.Sampler
	// Type, such as "sampler2DShadow", declares x as a plain sampler instead,
	// with nothing converted. An image with slices is always a sampler3D.
	Type string
}

// RecordEffect implements [Effect]. Any field may change between frames.
func (s *Step) RecordEffect(r *Recorder) {
	settings, includes, params, inputs := s.settings(), slices.Clone(s.Includes), slices.Clone(s.Params), slices.Clone(s.Inputs)
	r.stack.watch(func() bool {
		return s.settings() == settings && slices.Equal(s.Includes, includes) &&
			slices.Equal(s.Params, params) && slices.Equal(s.Inputs, inputs)
	})
	r.Apply(*s)
}

// stepSettings is the part of a Step that can be compared.
type stepSettings struct {
	name  string
	code  shader.File
	reads Reads
	space Space
	reach float32
	kind  Kind
	flags [5]bool
}

func (s *Step) settings() stepSettings {
	return stepSettings{s.Name, s.Code, s.Reads, s.Space, s.Reach, s.Kind, [...]bool{s.Nearest, s.Resamples, s.Finished, s.MapsTones, s.KeepsBlack}}
}

// Apply passes the picture through a step.
func (r *Recorder) Apply(s Step) { r.stack.apply(s, r.stack.color.Extent()) }

// Upscale is [Recorder.Apply] with a result of native size. It is for an [Upscaler].
func (r *Recorder) Upscale(s Step) { r.stack.apply(s, r.stack.native) }

// Blit fills dst with a step's result over src. It is for helper passes, such
// as the levels of a blur, and leaves the picture alone unless that is dst.
func (r *Recorder) Blit(step Step, src, dst Texture) {
	if s := r.stack; s.owns(src) {
		s.blit(s.graphStep(step, step.Space.inShader(s.graph.Desc(src.handle).Space)), src, dst)
	}
}

// Copy fills dst from src, converting and bilinearly resampling as needed.
func (r *Recorder) Copy(src, dst Texture) {
	r.stack.blit(r.stack.newStep(r.stack.author.name+" copy", Custom), src, dst)
}
