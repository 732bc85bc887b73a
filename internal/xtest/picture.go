package xtest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
)

// decodeXWD reads a dump of a little-endian screen of depth 24.
func decodeXWD(dump []byte) (*image.NRGBA, error) {
	var header struct {
		Size, _, _, _, Width, Height, _, ByteOrder, _, _, _ uint32
		PixelBits, Stride, _, _, _, _, _, _, Colors         uint32
	}
	if err := binary.Read(bytes.NewReader(dump), binary.BigEndian, &header); err != nil {
		return nil, err
	}
	const colorBytes = 12
	pix, m := dump[header.Size+colorBytes*header.Colors:], image.NewNRGBA(image.Rect(0, 0, int(header.Width), int(header.Height)))
	for y := range header.Height {
		for x := range header.Width {
			p := pix[y*header.Stride+x*header.PixelBits/8:]
			m.SetNRGBA(int(x), int(y), color.NRGBA{R: p[2], G: p[1], B: p[0], A: 255})
		}
	}
	return m, nil
}

// Like returns a check that a picture has want's size and colours, within a tolerance in 8-bit codes.
func Like(want image.Image, tolerance int) func(*image.NRGBA) error {
	return func(got *image.NRGBA) error {
		if got.Rect != want.Bounds() {
			return fmt.Errorf("the picture is %v, want %v", got.Rect.Size(), want.Bounds().Size())
		}
		for y := got.Rect.Min.Y; y < got.Rect.Max.Y; y++ {
			for x := got.Rect.Min.X; x < got.Rect.Max.X; x++ {
				if err := Pixel(x, y, want.At(x, y), tolerance)(got); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// Pixel returns a check of one pixel's colour.
func Pixel(x, y int, want color.Color, tolerance int) func(*image.NRGBA) error {
	return func(m *image.NRGBA) error {
		a, b := m.NRGBAAt(x, y), color.NRGBAModel.Convert(want).(color.NRGBA)
		apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
		if max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) > tolerance {
			return fmt.Errorf("pixel (%d, %d) is %v, want %v within %d", x, y, a, b, tolerance)
		}
		return nil
	}
}

// Not returns a check that passes where another fails.
func Not(check func(*image.NRGBA) error) func(*image.NRGBA) error {
	return func(m *image.NRGBA) error {
		if check(m) == nil {
			return errors.New("the picture has not changed")
		}
		return nil
	}
}

// NRGBA converts a picture for the checks.
func NRGBA(m image.Image) *image.NRGBA {
	converted := image.NewNRGBA(m.Bounds())
	draw.Draw(converted, m.Bounds(), m, m.Bounds().Min, draw.Src)
	return converted
}
