package imagefile_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/imagefile"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

func encoded(t *testing.T, format imagefile.Format, picture *blitless.Picture) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := format.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func throughPNG(t *testing.T, picture *blitless.Picture) (image.Image, []byte) {
	t.Helper()
	file := encoded(t, imagefile.PNG, picture)
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return img, file
}

// flatPicture renders one colour, so that the picture is one that a pipeline really gives.
func flatPicture(t *testing.T, c blitless.Color, encoding blitless.Encoding, transparent bool) *blitless.Picture {
	dev := gputest.Device(t)
	out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(5, 3), Format: encoding.Format()})
	out.Encoding, out.Transparent = encoding, transparent
	return pixeltest.Render(t, dev, &blitless.Frame{Stacks: []blitless.Stack{{Camera: blitless.Camera{Draw: blitless.Nothing, Background: c}}}}, out)
}

func noisyPicture(size image.Point) *blitless.Picture {
	pix := make([]byte, 4*size.X*size.Y)
	rand.NewChaCha8([32]byte{}).Read(pix)
	for i := 3; i < len(pix); i += 4 {
		pix[i] = 255
	}
	return &blitless.Picture{Size: size, Format: gpu.RGBA8, Pix: pix}
}

func TestPNGKeepsEveryByteAcrossBands(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {3, 2}, {1, 16384}, {16384, 1}, {701, 1003}} {
		picture := noisyPicture(size)
		img, _ := throughPNG(t, picture)
		if got, ok := img.(*image.RGBA); !ok || got.Rect.Max != size || !bytes.Equal(got.Pix, picture.Pix) {
			t.Errorf("%v came back changed, as a %T", size, img)
		}
	}
}

func TestPNGHasStraightAlpha(t *testing.T) {
	grey := blitless.SRGB8(128, 128, 128, 128)
	img, _ := throughPNG(t, flatPicture(t, grey, blitless.SRGB, true))
	if got := img.At(4, 2).(color.NRGBA); got.A != 128 || got.R < 126 || got.R > 130 {
		t.Errorf("got %v, want 128 in each channel", got)
	}
}

func TestHDRIsSavedAs16BitPQWithCICP(t *testing.T) {
	for _, encoding := range []blitless.Encoding{blitless.HDR10, blitless.ScRGB} {
		// The 10-bit codes of these colours at 203 nits, from ST 2084 and BT.2020.
		for c, want := range map[blitless.Color][3]float64{blitless.Gray(1): {594, 594, 594}, {R: 1, A: 1}: {545, 335, 225}} {
			img, file := throughPNG(t, flatPicture(t, c, encoding, false))
			got := img.At(4, 2).(color.RGBA64)
			for i, v := range []uint16{got.R, got.G, got.B} {
				if code := float64(v) / 65535 * 1023; math.Abs(code-want[i]) > 1 {
					t.Errorf("%v, %v: channel %d is %.1f, want %v", encoding, c, i, code, want[i])
				}
			}
			at := bytes.Index(file, []byte("\x00\x00\x00\x04cICP\x09\x10\x00\x01"))
			if at < 0 || at > bytes.Index(file, []byte("IDAT")) || bytes.Contains(file, []byte("sRGB")) {
				t.Errorf("%v: the file does not declare BT.2020 and PQ before its pixels", encoding)
			}
			if _, err := imagefile.Decode(file); err == nil {
				t.Errorf("%v: the file is read back as sRGB", encoding)
			}
		}
	}
}

func TestEXRHoldsTheStoredValues(t *testing.T) {
	file := encoded(t, imagefile.EXR, flatPicture(t, blitless.Color{R: 4, G: 1, B: 0.5, A: 1}, blitless.ScRGB, false))
	const width, height, line = 5, 3, 8 + 4*2*5
	le := binary.LittleEndian
	lastOffset := le.Uint64(file[len(file)-height*line-8:])
	last := file[lastOffset:]
	if le.Uint32(file) != 20000630 || len(last) != line || le.Uint32(last) != height-1 {
		t.Fatalf("the last line is not where the table says: % x", last)
	}
	const white = 203.0 / 80
	for channel, want := range []float32{1, 0.5 * white, white, 4 * white} { // A, B, G, R
		if got := float16.Frombits(le.Uint16(last[8+2*width*channel:])).Float32(); math.Abs(float64(got/want-1)) > 0.002 {
			t.Errorf("channel %d is %v, want %v", channel, got, want)
		}
	}
}

func TestSaveChoosesByExtensionInAnyCase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grey.JPEG")
	if err := imagefile.Save(path, flatPicture(t, blitless.Gray(0.18), blitless.SRGB, false)); err != nil {
		t.Fatal(err)
	}
	file, _ := os.ReadFile(path)
	img, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if got := color.GrayModel.Convert(img.At(2, 1)).(color.Gray).Y; got < 117 || got > 119 {
		t.Errorf("got %d, want 118", got)
	}
}

func TestAFormatRefusesWhatItCannotHold(t *testing.T) {
	for _, tt := range []struct {
		name, want string
		picture    *blitless.Picture
	}{
		{"a.jpg", "transparency", flatPicture(t, blitless.Color{A: 0.5}, blitless.SRGB, true)},
		{"a.jpg", "cannot hold hdr10", flatPicture(t, blitless.Gray(1), blitless.HDR10, false)},
		{"a.exr", "is for scrgb", noisyPicture(image.Pt(1, 1))},
		{"a.gif", "must end in", noisyPicture(image.Pt(1, 1))},
		{"a.png", "no pixels", &blitless.Picture{}},
	} {
		dir := t.TempDir()
		err := imagefile.Save(filepath.Join(dir, tt.name), tt.picture)
		if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), tt.want) || len(left) > 0 {
			t.Errorf("%s: err = %v, want %q; it left %v", tt.name, err, tt.want, left)
		}
	}
}

// BenchmarkPNG compares with the standard library, on the demo's picture.
func BenchmarkPNG(b *testing.B) {
	demo, err := imagefile.Load("../docs/demo.jpg")
	pixeltest.Check(b, err)
	picture := &blitless.Picture{Size: demo.Size, Format: demo.Format, Pix: demo.Pix}
	for name, encode := range map[string]func() error{
		"blitless": func() error { return imagefile.PNG.Encode(io.Discard, picture) },
		"standard": func() error { return png.Encode(io.Discard, picture.Image()) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := encode(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
