package imagefile

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"path/filepath"
	"strings"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/atomicfile"
)

// Format is a kind of file that a picture can be saved as.
type Format uint8

// The formats.
const (
	// PNG has straight alpha, and 8 bits a channel for sRGB. For HDR10 and
	// scRGB it has 16 bits of BT.2020 PQ, which a cICP chunk declares.
	PNG Format = iota
	// JPEG holds opaque sRGB pictures only.
	JPEG
	// EXR is OpenEXR. It holds the half floats of an scRGB picture as they are.
	EXR
)

const jpegQuality = 92

// FormatOf returns the format that a file's extension names, in any letter case.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return PNG, nil
	case ".jpg", ".jpeg":
		return JPEG, nil
	case ".exr":
		return EXR, nil
	}
	return 0, fmt.Errorf("%s: the name must end in .png, .jpg or .exr", path)
}

// Check reports that the format cannot hold a picture of this kind.
func (f Format) Check(encoding blitless.Encoding, transparent bool) error {
	switch {
	case f > EXR:
		return fmt.Errorf("format %d is unknown", f)
	case f == JPEG && encoding != blitless.SRGB:
		return fmt.Errorf("a JPEG cannot hold %v; save it as .png", encoding)
	case f == JPEG && transparent:
		return errors.New("a JPEG cannot hold transparency; save it as .png")
	case f == EXR && encoding != blitless.ScRGB:
		return fmt.Errorf("OpenEXR is for scrgb, and this picture is %v; save it as .png", encoding)
	}
	return nil
}

// Encode writes a picture in the format.
func (f Format) Encode(w io.Writer, picture *blitless.Picture) error {
	if picture.Size.X < 1 || picture.Size.Y < 1 {
		return errors.New("the picture has no pixels")
	}
	if err := f.Check(picture.Encoding, false); err != nil {
		return err
	}
	switch f {
	case JPEG:
		return encodeJPEG(w, picture)
	case EXR:
		return encodeEXR(w, picture)
	}
	return encodePNG(w, picture)
}

// Save writes a picture, whole or not at all, in the format that path names.
func Save(path string, picture *blitless.Picture) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(context.Background(), path, func(w io.Writer) error { return format.Encode(w, picture) })
}

func encodeJPEG(w io.Writer, picture *blitless.Picture) error {
	img := straight(picture)
	if err := JPEG.Check(picture.Encoding, !opaque(img)); err != nil {
		return err
	}
	if m, ok := img.(*image.NRGBA); ok {
		img = (*image.RGBA)(m) // the same bytes, and the encoder's fast path
	}
	return jpeg.Encode(w, img, &jpeg.Options{Quality: jpegQuality})
}

// straight returns a picture as files hold it. The usual one needs no copy.
func straight(picture *blitless.Picture) image.Image {
	stored := &image.NRGBA{Pix: picture.Pix, Stride: 4 * picture.Size.X, Rect: image.Rectangle{Max: picture.Size}}
	switch {
	case picture.Encoding == blitless.ScRGB:
		return scRGBAsHDR10(picture)
	case picture.Format == gpu.RGBA8 && stored.Opaque():
		return stored
	}
	return picture.Image()
}

func opaque(img image.Image) bool {
	o, ok := img.(interface{ Opaque() bool })
	return ok && o.Opaque()
}
