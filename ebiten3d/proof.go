package ebiten3d

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/bits"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
)

var errUnproven = errors.New("the texture of Ebitengine's image was not found")

// unproven makes err a failed proof, unless it is the loss of the device.
func unproven(err error) error {
	if err == nil || errors.Is(err, gpu.ErrDeviceLost) {
		return err
	}
	return fmt.Errorf("%w: %v", errUnproven, err)
}

// textureSize returns the size of the texture of an image that has one to itself.
// Ebitengine rounds each side up to a power of two, and to at least 16.
func textureSize(size image.Point) image.Point {
	side := func(pixels int) int { return max(16, 1<<bits.Len(uint(pixels-1))) }
	return image.Pt(side(size.X), side(size.Y))
}

// findTexture finds the texture of an image that has one to itself, and proves
// that it is the right one. Ebitengine paints two corners in random colours, and
// we must read those from the right places. We write nothing to the texture.
func findTexture(device *opengl.Device, host *hostContext, m *ebiten.Image) (opengl.Handle, error) {
	size := m.Bounds().Size()
	marks := map[image.Point]color.RGBA{} // the corners of a single pixel are one
	for _, corner := range [...]image.Point{{}, size.Sub(image.Pt(1, 1))} {
		random := rand.Uint32()
		marks[corner] = color.RGBA{R: uint8(random), G: uint8(random >> 8), B: uint8(random >> 16), A: 255}
		m.SubImage(pixelAt(corner)).(*ebiten.Image).Fill(marks[corner])
	}
	m.At(0, 0) // runs the queue, and leaves the image's framebuffer bound

	texture, found := host.boundTexture()
	if !found {
		return texture, unproven(errors.New("no texture is attached to the bound framebuffer"))
	}
	return texture, unproven(checkMarks(device, texture, size, marks))
}

func checkMarks(device *opengl.Device, texture opengl.Handle, size image.Point, marks map[image.Point]color.RGBA) error {
	target, err := device.WrapTextureAsTarget(texture, textureSize(size), gpu.TargetDesc{Size: size})
	if err != nil {
		return err
	}
	defer target.Release()
	for at, want := range marks {
		got, err := readPixel(device, target, at)
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("pixel %v of the bound texture is %v, not %v", at, got, want)
		}
	}
	return nil
}

func pixelAt(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

func readPixel(device gpu.Device, target gpu.Target, at image.Point) (color.RGBA, error) {
	reader, err := device.NewReader()
	if err != nil {
		return color.RGBA{}, err
	}
	defer reader.Release()
	if _, err := reader.Start(target, pixelAt(at)); err != nil {
		return color.RGBA{}, err
	}
	var pixel [4]byte
	err = reader.Read(pixel[:])
	return color.RGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]}, err
}
