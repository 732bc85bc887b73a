// Package post holds the built-in effects, anti-aliasers and upscalers. They
// use only the pipeline's public API, so any of them can be replaced.
//
// Put a pointer to one in a [blitless.Stack], and change its fields between
// frames as you like. Numbers cost nothing to change. A field that says it
// "picks the shader" compiles one the first time that it takes a new value.
// To switch an effect on and off, wrap it in a [blitless.Toggle].
//
// A setting that is out of range makes the frame fail with an error that names
// it. Each type's Check method gives the same error without a frame.
package post

import (
	"cmp"
	"embed"
	"fmt"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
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

// pixelStep returns a per-pixel step in linear light whose file has its name.
func pixelStep(name string, params ...blitless.Param) blitless.Step {
	return blitless.Step{
		Name: name, Code: glsl(name), Includes: []shader.File{glsl("color")}, Kind: blitless.UberPost, Params: params,
	}
}

// withPower gives a step quickLog2, quickExp2 and quickPow.
func withPower(r *blitless.Recorder, step blitless.Step) blitless.Step {
	step.Includes = append(step.Includes, constant("software", r.Caps().Software), glsl("power"))
	return step
}

// eachFrame checks an effect's settings before each frame, and then works out
// its parameters from them.
func eachFrame(r *blitless.Recorder, check func() error, update func()) {
	r.EachFrame(func() error {
		err := check()
		if err == nil {
			update()
		}
		return err
	})
}

// maxLight is the largest value that a half-float texture holds.
const maxLight = 65504

// checkTint also refuses a colour that would overflow a texture.
func checkTint(setting string, c blitless.Color) error {
	return cmp.Or(check.Color(setting, c), check.Range(setting, max(c.R, c.G, c.B), 0, maxLight))
}

func checkCenter(setting string, center *mgl32.Vec2) error {
	c := centerOrMiddle(center)
	return cmp.Or(check.Range(setting, c[0], -1, 2), check.Range(setting, c[1], -1, 2))
}

func centerOrMiddle(center *mgl32.Vec2) mgl32.Vec2 {
	if center == nil {
		return mgl32.Vec2{0.5, 0.5}
	}
	return *center
}

func rgb(c blitless.Color) mgl32.Vec3 { return mgl32.Vec3{c.R, c.G, c.B} }

func rgbOrWhite(c blitless.Color) mgl32.Vec3 { return rgb(cmp.Or(c, blitless.Gray(1))) }

// luminanceWeights are those of ITU-R BT.709.
var luminanceWeights = mgl32.Vec3{0.2126, 0.7152, 0.0722}

func exp2(x float32) float32 { return float32(math.Exp2(float64(x))) }
func log2(x float32) float32 { return float32(math.Log2(float64(x))) }
