package post

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/check"
	"github.com/blitless/blitless/post/cube"
	"github.com/blitless/blitless/shader"
	"github.com/go-gl/mathgl/mgl32"
)

// LUT grades the picture with a colour look-up table. Most tables are made for
// a finished sRGB picture, and so belong after [Tonemap]. On an HDR output, a
// colour above such a table's domain is graded as the brightest one of its hue,
// and keeps its brightness.
type LUT struct {
	// Table must not change once it is in use, but may be swapped for another.
	Table *cube.Table
	// Fade, from 0 to 1, is how much of the ungraded picture remains.
	Fade float32
	// Linear says that the table takes and gives linear light, not sRGB-encoded
	// values. It picks the shader.
	Linear bool

	loaded       *cube.Table // what the images were made from
	curves, cube *blitless.Image
}

// Check reports a setting that is out of range.
func (l *LUT) Check() error {
	if l.Table == nil {
		return errors.New("lut: it has no table")
	}
	if l.Table != l.loaded {
		if err := l.Table.Check(); err != nil {
			return fmt.Errorf("lut: %w", err)
		}
	}
	return check.Range("lut: fade", l.Fade, 0, 1)
}

// RecordEffect implements [blitless.Effect].
func (l *LUT) RecordEffect(r *blitless.Recorder) {
	blitless.Watch(r, &l.Table)
	blitless.Watch(r, &l.Linear)
	if err := l.Check(); err != nil {
		r.Fail(err)
		return
	}
	r.EachFrame(l.Check)
	if t := l.Table; t != l.loaded { // new images would be uploaded again
		l.loaded, l.curves, l.cube = t, curveImage(t.Curves), cubeImage(t.Cube)
	}
	top := mgl32.Vec3(cmp.Or(l.Table.Curves, l.Table.Cube).Max)
	step := blitless.Step{
		Name: "lut", Code: glsl("lut"), Space: blitless.Encoded, Kind: blitless.UberPost,
		Includes: []shader.File{glsl("color"), constant("keepHighlights", r.View().HDR && !l.Linear)},
		Params:   []blitless.Param{blitless.Float("fade", &l.Fade), blitless.Vec3("top", &top)},
	}
	if l.Linear {
		step.Space = blitless.Linear
	}
	addGrid(&step, "curves", l.Table.Curves, blitless.Input{From: l.curves, Type: "sampler2D", Sampler: nearest})
	addGrid(&step, "cube", l.Table.Cube, blitless.Input{From: l.cube})
	r.Apply(step)
}

var nearest = gpu.Sampler{Min: gpu.Nearest, Mag: gpu.Nearest}

// addGrid gives a step one part of a table, if it has that part.
func addGrid(step *blitless.Step, name string, g *cube.Grid, texture blitless.Input) {
	if g == nil {
		return
	}
	low, size := mgl32.Vec3(g.Min), float32(g.Size)
	width := mgl32.Vec3(g.Max).Sub(low)
	texture.Name = name
	step.Inputs = append(step.Inputs, texture)
	step.Params = append(step.Params,
		blitless.Vec3(name+"Low", &low), blitless.Vec3(name+"Width", &width), blitless.Float(name+"Count", &size))
	step.Includes = append(step.Includes, glsl("lut_"+name))
}

// curveImage folds curves into rows, since they may be longer than a texture.
// They keep 32 bits, because a shaper's error is magnified by the cube after it.
func curveImage(g *cube.Grid) *blitless.Image {
	if g == nil {
		return nil
	}
	const width = 256
	size := image.Pt(width, (g.Size+width-1)/width)
	pix := make([]byte, size.X*size.Y*gpu.RGBA32F.Bytes())
	for i, value := range g.Values {
		for c, v := range value {
			binary.LittleEndian.PutUint32(pix[4*(4*i+c):], math.Float32bits(v))
		}
	}
	return &blitless.Image{Size: size, Format: gpu.RGBA32F, Pix: pix, Data: true}
}

func cubeImage(g *cube.Grid) *blitless.Image {
	if g == nil {
		return nil
	}
	m := blitless.NewHDRImage(image.Pt(g.Size, g.Size*g.Size))
	for i, v := range g.Values {
		m.Set(i%g.Size, i/g.Size, blitless.Color{R: v[0], G: v[1], B: v[2], A: 1})
	}
	m.Size.Y, m.Slices, m.Data = g.Size, g.Size, true
	return m
}
