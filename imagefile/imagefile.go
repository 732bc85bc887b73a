// Package imagefile reads and writes picture files.
//
// It reads PNG, JPEG, WebP and Radiance .hdr, and knows them by their
// contents, not their names. Eight- and sixteen-bit files become RGBA8 in sRGB,
// whatever colour profile they carry; an HDR PNG is refused. Radiance files become RGBA16F.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"os"

	"golang.org/x/image/webp"

	"github.com/blitless/blitless"
)

// MaxFileBytes limits a file that is read, and [blitless.MaxSide] its picture.
// Both are checked before pixels are allocated.
const MaxFileBytes = 1 << 30

// Load reads a file with [Decode].
func Load(path string) (*blitless.Image, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > MaxFileBytes {
		return nil, fmt.Errorf("image %q: it must be a regular file of at most %d MiB", path, MaxFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	img, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("image %q: %w", path, err)
	}
	return img, nil
}

// Decode returns the picture in data, turned upright if it is a JPEG with an
// EXIF orientation.
func Decode(data []byte) (*blitless.Image, error) {
	file, err := Inspect(data)
	if err != nil {
		return nil, err
	}
	img, err := file.Decode()
	if err != nil {
		return nil, err
	}
	return exifOrientation(data).apply(img), nil
}

// File is a picture file whose header has been checked, for callers that must
// know its cost before they decode it.
type File struct {
	Size  image.Point
	Bytes int64 // that the decoded image will hold

	data   []byte
	format *format
}

type format struct {
	name, signature string // in a signature, ? stands for any byte
	pixelBytes      int64
	// pixelsPerByte is the most that the format's compression can reach, or
	// zero if it has no bound. It exposes a header that merely claims a size.
	pixelsPerByte int64
	size          func([]byte) (image.Point, error)
	decode        func([]byte) (*blitless.Image, error)
}

var formats = []*format{
	// Deflate reaches 1032 to 1, on rows of one bit a pixel.
	standard("PNG", "\x89PNG\r\n\x1a\n", 1032*8, png.DecodeConfig, png.Decode),
	// Each block of 64 pixels takes at least a bit.
	standard("JPEG", "\xff\xd8\xff", 64*8, jpeg.DecodeConfig, jpeg.Decode),
	standard("WebP", "RIFF????WEBP", 0, webp.DecodeConfig, decodeWebP),
	{name: "Radiance", signature: "#?", pixelBytes: 8, size: radianceSize, decode: decodeRadiance},
}

func standard(name, signature string, pixelsPerByte int64, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) *format {
	return &format{
		name: name, signature: signature, pixelBytes: 4, pixelsPerByte: pixelsPerByte,
		size: func(data []byte) (image.Point, error) {
			c, err := config(bytes.NewReader(data))
			return image.Pt(c.Width, c.Height), err
		},
		decode: func(data []byte) (*blitless.Image, error) {
			src, err := decode(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			return convert(src), nil
		},
	}
}

func (f *format) matches(data []byte) bool {
	if len(data) < len(f.signature) {
		return false
	}
	for i, want := range []byte(f.signature) {
		if data[i] != want && want != '?' {
			return false
		}
	}
	return true
}

// Inspect reads the header of a file's contents, and refuses a size past the limits.
func Inspect(data []byte) (*File, error) {
	for _, f := range formats {
		if !f.matches(data) {
			continue
		}
		size, err := f.size(data)
		pixels := int64(size.X) * int64(size.Y)
		switch {
		case err != nil:
			return nil, fmt.Errorf("bad %s file: %w", f.name, err)
		case min(size.X, size.Y) < 1 || max(size.X, size.Y) > blitless.MaxSide:
			return nil, fmt.Errorf("the picture is %dx%d, and each side must be from 1 to %d", size.X, size.Y, blitless.MaxSide)
		case f.name == "PNG" && isHDRPNG(data):
			return nil, errors.New("it is an HDR PNG, which would be taken for sRGB; convert it to Radiance .hdr")
		case f.pixelsPerByte > 0 && pixels > f.pixelsPerByte*int64(len(data)):
			return nil, fmt.Errorf("bad %s file: %d bytes cannot hold %dx%d pixels; is it truncated?", f.name, len(data), size.X, size.Y)
		}
		return &File{Size: size, Bytes: pixels * f.pixelBytes, data: data, format: f}, nil
	}
	return nil, errors.New("not a PNG, JPEG, WebP or Radiance .hdr file")
}

// isHDRPNG looks for a cICP chunk that declares the PQ or the HLG curve.
func isHDRPNG(data []byte) bool {
	const pq, hlg = 16, 18
	header, _, _ := bytes.Cut(data, []byte("IDAT"))
	_, chunk, _ := bytes.Cut(header, []byte("\x00\x00\x00\x04cICP"))
	return len(chunk) > 1 && (chunk[1] == pq || chunk[1] == hlg)
}

// Decode returns the pixels as they are stored. It ignores EXIF orientation,
// as textures must.
func (f *File) Decode() (*blitless.Image, error) {
	img, err := f.format.decode(f.data)
	if err != nil {
		return nil, fmt.Errorf("bad %s file: %w", f.format.name, err)
	}
	return img, nil
}
