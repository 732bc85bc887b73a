package blitless

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"

	"github.com/blitless/blitless/gpu"
	"github.com/x448/float16"
)

// Image is a texture's contents in Go's memory. A pipeline uploads it when it
// is first used, again on a new device, and frees the copy some time after the
// Image itself is garbage.
//
// A colour image has straight alpha, as files do, and is either RGBA8 in sRGB
// or RGBA16F in linear light. Shaders get it premultiplied, in their own space.
type Image struct {
	Size   image.Point
	Slices int // above zero for a volume, such as a look-up table
	Format gpu.Format
	Pix    []byte // tightly packed rows, the top one first
	Data   bool   // not colour: of any format, and given to shaders as it is
	Mips   bool   // give it mip levels, for drawing it smaller than it is

	version int
}

// NewImage copies src into an RGBA8 colour image.
func NewImage(src image.Image) *Image {
	dst := image.NewNRGBA(image.Rectangle{Max: src.Bounds().Size()})
	var canvas draw.Image = dst
	if o, ok := src.(interface{ Opaque() bool }); ok && o.Opaque() {
		// The same bytes, and the standard library has fast paths for this type.
		canvas = (*image.RGBA)(dst)
	}
	draw.Draw(canvas, dst.Rect, src, src.Bounds().Min, draw.Src)
	return &Image{Size: dst.Rect.Max, Format: gpu.RGBA8, Pix: dst.Pix}
}

// NewHDRImage returns a transparent RGBA16F colour image.
func NewHDRImage(size image.Point) *Image {
	return &Image{Size: size, Format: gpu.RGBA16F, Pix: make([]byte, size.X*size.Y*8)}
}

// Changed tells pipelines to upload the image again.
func (m *Image) Changed() { m.version++ }

// Version counts the calls of Changed, for drawers that keep copies of their own.
func (m *Image) Version() int { return m.version }

// maxHalf is the largest finite half float.
const maxHalf = 65504

// At returns a pixel of a colour image.
func (m *Image) At(x, y int) Color {
	p := m.Pix[(y*m.Size.X+x)*m.Format.Bytes():]
	if m.Format != gpu.RGBA16F {
		return SRGB8(p[0], p[1], p[2], p[3])
	}
	half := func(i int) float32 { return float16.Frombits(binary.LittleEndian.Uint16(p[2*i:])).Float32() }
	return Color{half(0), half(1), half(2), half(3)}
}

// Set changes a pixel of a colour image, limiting c to what the format holds.
func (m *Image) Set(x, y int, c Color) {
	p := m.Pix[(y*m.Size.X+x)*m.Format.Bytes():]
	if m.Format != gpu.RGBA16F {
		p[0], p[1], p[2], p[3] = code(EncodeSRGB(c.R)), code(EncodeSRGB(c.G)), code(EncodeSRGB(c.B)), code(c.A)
		return
	}
	for i, v := range [...]float32{c.R, c.G, c.B, c.A} {
		binary.LittleEndian.PutUint16(p[2*i:], float16.Fromfloat32(min(max(v, -maxHalf), maxHalf)).Bits())
	}
}

// Opaque reports whether every pixel of a colour image has an alpha of 1.
func (m *Image) Opaque() bool {
	step, one := 4, "\xff"
	if m.Format == gpu.RGBA16F {
		step, one = 8, "\x00\x3c"
	}
	for end := step; end <= len(m.Pix); end += step {
		if string(m.Pix[end-len(one):end]) != one {
			return false
		}
	}
	return true
}

// Validate reports an image whose fields do not fit together.
func (m *Image) Validate() error {
	switch {
	case !m.Format.Valid() || m.Size.X < 1 || m.Size.Y < 1 || m.Slices < 0:
		return fmt.Errorf("an image of %dx%d needs a format and at least one pixel", m.Size.X, m.Size.Y)
	case !m.Data && (m.Slices > 0 || m.Format != gpu.RGBA8 && m.Format != gpu.RGBA16F):
		return fmt.Errorf("a colour image is flat and RGBA8 or RGBA16F; set Data on this %v image", m.Format)
	}
	if want := m.Size.X * m.Size.Y * max(m.Slices, 1) * m.Format.Bytes(); len(m.Pix) != want {
		return fmt.Errorf("a %dx%d %v image needs %d bytes, but has %d", m.Size.X, m.Size.Y, m.Format, want, len(m.Pix))
	}
	return nil
}

// texels returns the image as a texture should hold it, so that filtering it
// gives premultiplied colour in the given space.
func (m *Image) texels(space Space) (gpu.Format, []byte) {
	format := m.Format
	if m.Data {
		return format, m.Pix
	}
	if format == gpu.RGBA8 && space == Linear {
		format = gpu.SRGBA8
	}
	if (m.Format == gpu.RGBA8 || space == Linear) && m.Opaque() {
		return format, m.Pix
	}
	out := Image{Size: m.Size, Format: m.Format, Pix: make([]byte, len(m.Pix))}
	if format == gpu.RGBA8 {
		for i := 0; i < len(m.Pix); i += 4 {
			p, q := m.Pix[i:i+4], out.Pix[i:i+4]
			times := func(c uint8) uint8 { return uint8((uint32(c)*uint32(p[3]) + 127) / 255) }
			q[0], q[1], q[2], q[3] = times(p[0]), times(p[1]), times(p[2]), p[3]
		}
		return format, out.Pix
	}
	for y := range m.Size.Y {
		for x := range m.Size.X {
			c := m.At(x, y).Premultiplied(space)
			out.Set(x, y, Color{c[0], c[1], c[2], c[3]})
		}
	}
	return format, out.Pix
}
