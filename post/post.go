// Package post holds the built-in effects, anti-aliasers and upscalers. They
// use only the pipeline's public API, so you can replace any of them.
//
// Put a pointer to one in a [blitless.Stack], and change its fields between
// frames as you like. Changing a number costs nothing, with two exceptions:
//
//   - A field that "picks the shader" compiles one the first time that it takes
//     a new value.
//   - An effect that needs passes of its own, such as [Bloom], leaves them out
//     while its intensity is zero. [blitless.Pipeline.Warm] prepares both cases.
//
// To switch any effect on and off, wrap it in a [blitless.Toggle].
//
// A number that is out of range is clamped, so an animation may overshoot. NaN
// and infinity fail the frame, with an error that names the setting. To validate
// what a user has typed, call the effect's Check method, which does not clamp.
package post

import (
	"embed"
	"fmt"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/shader"
	"github.com/go-gl/mathgl/mgl32"
)

//go:embed glsl
var glslFiles embed.FS

func glsl(name string) shader.File { return shader.Embedded(glslFiles, "glsl/"+name+".glsl") }

// constant declares a bool in GLSL, so that the compiler drops the unused branch.
func constant(name string, value bool) shader.File {
	return shader.File{Name: name, Text: fmt.Sprintf("const bool %s = %t;", name, value)}
}

// pixelStep returns a per-pixel step in linear light. Its code is the file of the same name.
func pixelStep(name string, params ...blitless.Param) blitless.Step {
	return blitless.Step{
		Name: name, Code: glsl(name), Includes: []shader.File{glsl("color")}, Kind: blitless.UberPost, Params: params,
	}
}

func keepingBlack(step blitless.Step) blitless.Step {
	step.KeepsBlack = true
	return step
}

// withPower gives a step quickLog2, quickExp2 and quickPow.
func withPower(r *blitless.Recorder, step blitless.Step) blitless.Step {
	step.Includes = append(step.Includes, constant("software", r.Caps().Software), glsl("power"))
	return step
}

// eachFrame registers a function that works out a shader's parameters from the
// effect's settings. It runs after [setting.Follow] has updated those.
func eachFrame(r *blitless.Recorder, update func()) {
	r.EachFrame(func() error {
		update()
		return nil
	})
}

// hasWork reports whether an effect's settings change the picture. If they do
// not, the effect records nothing, and the plan shows the note.
func hasWork[T any](r *blitless.Recorder, effect *T, changesPicture func() bool, note string) bool {
	if blitless.EitherOf(r, effect, changesPicture) {
		return true
	}
	r.Note(note)
	return false
}

func rgb(c blitless.Color) mgl32.Vec3 { return mgl32.Vec3{c.R, c.G, c.B} }

// luminanceWeights are those of ITU-R BT.709.
var luminanceWeights = mgl32.Vec3{0.2126, 0.7152, 0.0722}

func exp2(x float32) float32 { return float32(math.Exp2(float64(x))) }
func log2(x float32) float32 { return float32(math.Log2(float64(x))) }

func nameOf[E ~uint8](e E, names []string) string {
	if int(e) >= len(names) {
		return "unknown"
	}
	return names[e]
}
