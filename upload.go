package blitless

import (
	"image"
	"math/bits"

	"github.com/blitless/blitless/gpu"
)

// imageCopies holds a device's copies of one image, in the Linear and the Encoded space.
type imageCopies [Encoded + 1]imageCopy

type imageCopy struct {
	texture gpu.Texture // nil if there is none
	shape   imageShape
	version int
}

func (c *imageCopies) Release() {
	for i := range c {
		c[i].drop()
	}
}

func (c *imageCopy) drop() {
	if c.texture != nil {
		c.texture.Release()
	}
	*c = imageCopy{}
}

// imageShape is what an image's texture is made for.
type imageShape struct {
	size       image.Point
	slices     int
	format     gpu.Format
	data, mips bool
}

func (m *Image) shape() imageShape { return imageShape{m.Size, m.Slices, m.Format, m.Data, m.Mips} }

func (r *residents) texture(m *Image, space Space) (gpu.Texture, error) {
	if m.Data || space != Encoded {
		space = Linear
	}
	copies, err := resident(r, m, func(gpu.Device) (*imageCopies, error) { return &imageCopies{}, nil })
	if err != nil {
		return nil, err
	}
	held := &copies[space]
	if held.texture != nil && held.version == m.version && held.shape == m.shape() {
		return held.texture, nil
	}
	if err := m.Validate(); err != nil {
		return nil, err
	}
	format, pix := m.texels(space)
	if held.shape != m.shape() {
		held.drop()
		texture, err := r.device.NewTexture(m.textureDesc(format))
		if err != nil {
			return nil, err
		}
		*held = imageCopy{texture: texture, shape: m.shape()}
	}
	if err := m.upload(held.texture, pix); err != nil {
		held.drop()
		return nil, err
	}
	held.version = m.version
	return held.texture, nil
}

func (m *Image) textureDesc(format gpu.Format) gpu.TextureDesc {
	desc := gpu.TextureDesc{Label: "image", Size: m.Size, Format: format, Slices: m.Slices}
	if m.Slices > 0 {
		desc.Shape = gpu.Volume
	}
	if m.Mips {
		desc.Levels = bits.Len(uint(max(m.Size.X, m.Size.Y)))
	}
	return desc
}

func (m *Image) upload(texture gpu.Texture, pix []byte) error {
	slices := max(m.Slices, 1)
	for i, step := 0, len(pix)/slices; i < slices; i++ {
		if err := texture.Write(0, i, image.Rectangle{Max: m.Size}, pix[i*step:][:step]); err != nil {
			return err
		}
	}
	if m.Mips {
		return texture.GenerateMips()
	}
	return nil
}
