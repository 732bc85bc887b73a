package framefile

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// maxParams fits the uniforms that every WebGL2 device has.
const maxParams = 128

func glsl(l *loader) (blitless.Effect, []field) {
	step := &blitless.Step{}
	code := l.filePath(&step.Code.Name).then(func(n *node) error {
		l.later(n, func() (err error) {
			name := filepath.Base(step.Code.Name)
			step.Name = cmp.Or(step.Name, strings.TrimSuffix(name, filepath.Ext(name)))
			step.Code.Text, err = l.loadCode(step.Code.Name)
			return err
		})
		return nil
	})
	reach := number(&step.Reach, span{0, blitless.MaxSide}).then(func(n *node) error {
		l.later(n, func() error { // "reads" may come after it
			if step.Reach > 0 && step.Reads == blitless.ReadsPixel {
				return errors.New(`it does nothing without "reads: neighbours"`)
			}
			return nil
		})
		return nil
	})
	type reads = choice[blitless.Reads]
	return step, []field{
		key("file", code, "GLSL ES 3.00 that defines effect(), without a #version line.").required(),
		key("name", words(&step.Name), "What plans call the effect; the file's name unless it is given."),
		key("reads", pick(&step.Reads, reads{"pixel", blitless.ReadsPixel}, reads{"neighbours", blitless.ReadsNeighbours}, reads{"neighbors", blitless.ReadsNeighbours}),
			"pixel: vec4 effect(vec4 color, vec2 uv). neighbours: vec4 effect(vec2 uv), which may call source(uv)."),
		key("space", enum(&step.Space, "linear", "encoded"), "The colours that it gets and returns."),
		key("reach", reach, "A promise that source(uv) goes at most this many texels away, so that hidden pixels can be skipped."),
		key("params", table(maxParams, func(name string) value { return param(step, name) }), "Uniforms: a number is a float, a list a vector, and a colour a vec4 in linear light."),
		key("textures", table(gpu.MaxSamplers-1, func(name string) value { return l.texture(step, name) }), "Pictures, each a uniform sampler2D of that name."),
	}
}

func param(step *blitless.Step, name string) value {
	add := func(p blitless.Param) error {
		step.Params = append(step.Params, p)
		return nil
	}
	var v mgl32.Vec4
	var c blitless.Color
	scalar := number(&v[0], anyNumber).then(func(*node) error { return add(blitless.Float(name, &v[0])) })
	hex := color(&c).then(func(*node) error { return add(blitless.RGBA(name, &c)) })
	several := tuple("a number, a list of 2 to 4 numbers, or a colour", 2,
		number(&v[0], anyNumber), number(&v[1], anyNumber), number(&v[2], anyNumber), number(&v[3], anyNumber),
	).then(func(n *node) error {
		switch len(n.Content) {
		case 2:
			return add(blitless.Vec2(name, (*mgl32.Vec2)(v[:])))
		case 3:
			return add(blitless.Vec3(name, (*mgl32.Vec3)(v[:])))
		}
		return add(blitless.Vec4(name, &v))
	})
	isColor := func(n *node) bool { return n.null() || strings.HasPrefix(n.Value, "#") }
	return branch(isColor, hex, either(scalar, several))
}

func (l *loader) texture(step *blitless.Step, name string) value {
	var p picture
	input := blitless.Input{Name: name, Type: "sampler2D"}
	return either(l.filePath(&p.path), object(append(l.pictureFields(&p, "file", "An image."),
		key("filter", enum(&input.Sampler.Mag, "linear", "nearest"), "How it is read between texels."),
		key("wrap", enum(&input.Sampler.WrapU, "clamp", "repeat", "mirror"), "What lies beyond its edges."),
		key("data", boolean(&p.data), "Read it as it is stored, not as premultiplied colour.").with("file"),
	)...)).then(p.check).then(func(n *node) error {
		input.Sampler.Min, input.Sampler.WrapV = input.Sampler.Mag, input.Sampler.WrapU
		l.later(n, func() (err error) {
			input.From, err = l.source(p)
			step.Inputs = append(step.Inputs, input)
			return err
		})
		return nil
	})
}
