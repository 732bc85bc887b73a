package imagefile

import (
	"encoding/binary"
	"image"
	"io"
	"math"
	"sync"

	"github.com/x448/float16"

	"github.com/blitless/blitless"
)

// scRGBWhite is the brightness of 1 in scRGB, in nits.
const scRGBWhite = 80

// toBT2020 turns linear BT.709 into BT.2020, as ITU-R BT.2087 gives it.
var toBT2020 = [3][3]float32{
	{0.6274, 0.3293, 0.0433},
	{0.0691, 0.9195, 0.0114},
	{0.0164, 0.0880, 0.8956},
}

// pqOfHalf is SMPTE ST 2084's 16-bit code for each finite scRGB half float from zero up.
var pqOfHalf = sync.OnceValue(func() []uint16 {
	const m1, m2 = 2610.0 / 16384, 2523.0 / 32
	const c1, c2, c3 = 3424.0 / 4096, 2413.0 / 128, 2392.0 / 128
	table := make([]uint16, float16.Inf(1).Bits())
	for bits := range table {
		y := math.Pow(min(float64(float16.Frombits(uint16(bits)).Float32())*scRGBWhite/10000, 1), m1)
		table[bits] = uint16(math.Pow((c1+c2*y)/(1+c3*y), m2)*math.MaxUint16 + 0.5)
	}
	return table
})

// scRGBAsHDR10 converts a picture to PQ codes with straight alpha. BT.2020 has
// room for the colours that scRGB writes as negative numbers.
func scRGBAsHDR10(picture *blitless.Picture) *image.NRGBA64 {
	img, pq := image.NewNRGBA64(image.Rectangle{Max: picture.Size}), pqOfHalf()
	for y := range picture.Size.Y {
		for x := range picture.Size.X {
			c, out := picture.At(x, y), img.Pix[img.PixOffset(x, y):]
			alpha := min(c[3], 1)
			if !(alpha > 0) {
				continue
			}
			for i, row := range toBT2020 {
				if v := (row[0]*c[0] + row[1]*c[1] + row[2]*c[2]) / alpha; v > 0 {
					binary.BigEndian.PutUint16(out[2*i:], pq[min(int(float16.Fromfloat32(v).Bits()), len(pq)-1)])
				}
			}
			binary.BigEndian.PutUint16(out[6:], uint16(alpha*math.MaxUint16+0.5))
		}
	}
	return img
}

// encodeEXR writes uncompressed scan lines. OpenEXR's defaults are scRGB's:
// BT.709 primaries, linear light and premultiplied alpha.
func encodeEXR(w io.Writer, picture *blitless.Picture) error {
	le := binary.LittleEndian
	words := func(values ...uint32) (data []byte) {
		for _, v := range values {
			data = le.AppendUint32(data, v)
		}
		return data
	}
	const magic, version, halfFloat = 20000630, 2, 1
	data := words(magic, version)
	attribute := func(name, kind string, value []byte) {
		data = append(le.AppendUint32(append(data, name+"\x00"+kind+"\x00"...), uint32(len(value))), value...)
	}
	const channels = "ABGR" // the format wants them in alphabetical order
	var list []byte
	for _, name := range []byte(channels) {
		list = append(append(list, name, 0), words(halfFloat, 0, 1, 1)...)
	}
	width, height := picture.Size.X, picture.Size.Y
	window := words(0, 0, uint32(width-1), uint32(height-1))
	attribute("channels", "chlist", append(list, 0))
	attribute("compression", "compression", []byte{0})
	attribute("dataWindow", "box2i", window)
	attribute("displayWindow", "box2i", window)
	attribute("lineOrder", "lineOrder", []byte{0})
	attribute("pixelAspectRatio", "float", words(math.Float32bits(1)))
	attribute("screenWindowCenter", "v2f", words(0, 0))
	attribute("screenWindowWidth", "float", words(math.Float32bits(1)))
	attribute("whiteLuminance", "float", words(math.Float32bits(scRGBWhite)))
	data = append(data, 0)

	const lineHeader = 8
	line := make([]byte, lineHeader+2*len(channels)*width)
	first := uint64(len(data) + 8*height)
	for y := range uint64(height) {
		data = le.AppendUint64(data, first+y*uint64(len(line)))
	}
	_, err := w.Write(data)
	for y := 0; y < height && err == nil; y++ {
		copy(line, words(uint32(y), uint32(len(line)-lineHeader)))
		for x := range width {
			for i, v := range picture.At(x, y) {
				le.PutUint16(line[lineHeader+2*((3-i)*width+x):], float16.Fromfloat32(v).Bits())
			}
		}
		_, err = w.Write(line)
	}
	return err
}
