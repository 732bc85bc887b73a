package post

import (
	"cmp"
	"image"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/check"
	"github.com/blitless/blitless/shader"
	"github.com/go-gl/mathgl/mgl32"
)

// Bloom adds a glow around bright light. List it before [Tonemap], and before
// other effects if you can: those that come earlier need a pass of their own.
//
// The glow's size follows the view's height, whatever the render scale.
type Bloom struct {
	// Threshold is the linear brightness above which light glows. It fades in
	// from half of that. At zero, everything glows.
	Threshold float32
	Intensity float32        // the share of that light which is added as glow
	Scatter   float32        // up to 1: how much of the glow goes far; zero means 0.7
	Clamp     float32        // the most that one pixel gives, against sparkle; zero means no limit
	Tint      blitless.Color // only its hue and saturation count; zero means white
	// Levels, up to 8, is how many sizes of glow there are, each twice the one
	// before. Zero means 5. Changing it records the frame again.
	Levels int
}

const maxBloomLevels = 8

// Check reports a setting that is out of range.
func (b *Bloom) Check() error {
	return cmp.Or(
		check.Range("bloom: threshold", b.Threshold, 0, maxLight),
		check.Range("bloom: intensity", b.Intensity, 0, 1000),
		check.Range("bloom: scatter", b.Scatter, 0, 1),
		check.Range("bloom: clamp", b.Clamp, 0, maxLight),
		checkTint("bloom: tint", b.Tint),
		check.Range("bloom: levels", float32(b.Levels), 0, maxBloomLevels),
	)
}

func (b *Bloom) levels() int { return cmp.Or(b.Levels, 5) }

// RecordEffect implements [blitless.Effect].
func (b *Bloom) RecordEffect(r *blitless.Recorder) {
	blitless.Watch(r, &b.Levels)
	if err := b.Check(); err != nil {
		r.Fail(err)
		return
	}
	picture, view := r.Color(), r.View()
	size, varies := r.SizeFunc(picture)
	even := !varies && size().X%2 == 0 && size().Y%2 == 0

	// Level n of the pyramid is the picture halved n times. The finest ones
	// are only a way down, if the narrowest glow is wider than their texels.
	narrowest := narrowestLevel(r.Size(picture), view.NativeSize)
	last := max(int(math.Ceil(float64(narrowest)))+b.levels()-1, 1)
	if varies {
		narrowest-- // leaves room for the scale to halve
	}
	first := min(max(int(narrowest), 1), 2)
	shares := make([]float32, last+1)

	var bright, tint mgl32.Vec3
	eachFrame(r, b.Check, func() {
		bright = mgl32.Vec3{b.Threshold, max(b.Threshold/2, 1e-4), cmp.Or(b.Clamp, maxLight)}
		tint = rgbOrWhite(b.Tint)
		tint = tint.Mul(b.Intensity / max(tint.Dot(luminanceWeights), 1e-6))
		b.share(shares[first:], narrowestLevel(size(), view.NativeSize)-float32(first))
	})

	down := make([]blitless.Texture, last+1)
	down[0] = picture
	for level := 1; level <= last; level++ {
		step := pyramidStep("bloom down", "bloom_down")
		if level == 1 {
			step = pyramidStep("bloom threshold", "bloom_threshold", blitless.Vec3("bright", &bright))
			step.Nearest, step.Includes = true, append(step.Includes, constant("even", even))
		}
		down[level] = newLevel(r, step.Name, picture, level)
		r.Blit(step, down[level-1], down[level])
	}
	glow := down[last]
	for level := last; level >= first; level-- {
		step := pyramidStep("bloom up", "bloom_up", blitless.Float("share", &shares[level]))
		step.Inputs = []blitless.Input{{Name: "wider", From: glow}}
		glow = newLevel(r, step.Name, picture, level)
		r.Blit(step, down[level], glow)
	}
	add := pixelStep("bloom", blitless.Vec3("tint", &tint))
	add.Inputs = []blitless.Input{{Name: "glow", From: glow}}
	r.Apply(add)
}

// narrowestLevel returns the level whose texels suit the narrowest glow: 135 to
// the view's height, but no smaller than 4 pixels of the output.
func narrowestLevel(picture, native image.Point) float32 {
	rows := min(135, float32(native.Y)/4)
	return log2(float32(picture.Y) / rows)
}

// share sets how much of the glow at each level is that level's own, the rest
// coming from the wider ones. A size of glow that falls between two levels is
// split between them, which is what keeps it the same at every render scale.
func (b *Bloom) share(shares []float32, narrowest float32) {
	clear(shares)
	last, onward := len(shares)-1, 0.05+0.9*cmp.Or(b.Scatter, 0.7)
	left := float32(1)
	for i := range b.levels() {
		weight := left * (1 - onward)
		if i == b.levels()-1 {
			weight = left
		}
		place := max(narrowest+float32(i), 0)
		level := int(place)
		toWider := exp2(place-float32(level)) - 1 // keeps the mean radius
		shares[min(level, last)] += weight * (1 - toWider)
		shares[min(level+1, last)] += weight * toWider
		left -= weight
	}
	var wider float32
	for level := last; level >= 0; level-- {
		wider += shares[level]
		shares[level] /= max(wider, 1e-20)
	}
}

func pyramidStep(name, file string, params ...blitless.Param) blitless.Step {
	return blitless.Step{
		Name: name, Code: glsl(file), Includes: []shader.File{glsl("color")}, Params: params,
		Reads: blitless.ReadsNeighbours, Reach: 2, Kind: blitless.UberPost,
	}
}

func newLevel(r *blitless.Recorder, name string, picture blitless.Texture, level int) blitless.Texture {
	format := gpu.RGBA16F
	if !r.Caps().FloatTargets {
		format = gpu.SRGBA8
	}
	return r.NewTexture(blitless.TextureDesc{Name: name, Like: picture, Halvings: level, Format: format, Opaque: true})
}
