package imagefile

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/adler32"
	"hash/crc32"
	"image"
	"io"
	"runtime"
	"sync"

	"github.com/blitless/blitless"
)

// Package image/png cannot write cICP, tries five filters on every row and uses
// one core. This writer uses one filter, and compresses bands of rows side by side.

// bandBytes is large enough that starting a band's compression afresh costs nothing.
const bandBytes = 1 << 19

// raster is straight RGBA with big-endian samples, as PNG stores it.
type raster struct {
	size        image.Point
	pix         []byte
	sampleBytes int
	channels    int // that are written: 3 leaves alpha out
}

func encodePNG(w io.Writer, picture *blitless.Picture) error {
	img := straight(picture)
	r := raster{size: picture.Size, channels: 4}
	switch img := img.(type) {
	case *image.NRGBA:
		r.pix, r.sampleBytes = img.Pix, 1
	case *image.NRGBA64:
		r.pix, r.sampleBytes = img.Pix, 2
	default:
		return fmt.Errorf("a %T cannot be saved", img)
	}
	const truecolor, truecolorWithAlpha = 2, 6
	colorType := byte(truecolorWithAlpha)
	if opaque(img) {
		colorType, r.channels = truecolor, 3
	}

	out := chunkWriter{w: w}
	out.write([]byte("\x89PNG\r\n\x1a\n"))
	size := binary.BigEndian.AppendUint64(nil, uint64(r.size.X)<<32|uint64(r.size.Y))
	out.chunk("IHDR", append(size, byte(8*r.sampleBytes), colorType, 0, 0, 0))
	if picture.Encoding == blitless.SRGB {
		const perceptual = 0
		out.chunk("sRGB", []byte{perceptual})
	} else {
		const bt2020, pq, rgb, fullRange = 9, 16, 0, 1 // code points of ITU-T H.273
		out.chunk("cICP", []byte{bt2020, pq, rgb, fullRange})
	}
	r.writeBands(&out)
	out.chunk("IEND", nil)
	return out.err
}

// writeBands writes one zlib stream. Each band's deflate blocks end on a byte
// boundary, so they can simply follow one another.
func (r *raster) writeBands(out *chunkWriter) {
	rows := max(1, bandBytes/r.rowBytes())
	bands := make([]band, min(runtime.GOMAXPROCS(0), (r.size.Y+rows-1)/rows))
	for i := range bands {
		bands[i].deflate, _ = flate.NewWriter(nil, flate.BestSpeed) // fails only for an unknown level
	}
	checksum := adler32.New()
	out.chunk("IDAT", []byte{0x78, 0x01}) // deflate with a 32 KiB window
	for y := 0; y < r.size.Y && out.err == nil; {
		var group sync.WaitGroup
		started := 0
		for ; started < len(bands) && y < r.size.Y; started, y = started+1, y+rows {
			b, top := &bands[started], y
			group.Go(func() { b.compress(r, top, min(top+rows, r.size.Y)) })
		}
		group.Wait()
		for i := range started {
			checksum.Write(bands[i].filtered)
			out.chunk("IDAT", bands[i].packed.Bytes())
		}
	}
	out.chunk("IDAT", checksum.Sum(nil))
}

// rowBytes counts the byte that names a row's filter.
func (r *raster) rowBytes() int { return 1 + r.size.X*r.channels*r.sampleBytes }

type band struct {
	filtered []byte
	packed   bytes.Buffer
	deflate  *flate.Writer
}

func (b *band) compress(r *raster, top, bottom int) {
	const slack = 8 // filterUp stores whole words
	size := (bottom - top) * r.rowBytes()
	if cap(b.filtered) < size+slack {
		b.filtered = make([]byte, size+slack)
	}
	for y := top; y < bottom; y++ {
		r.filterUp(b.filtered[(y-top)*r.rowBytes():size+slack], y)
	}
	b.filtered = b.filtered[:size]

	// Writing to a bytes.Buffer cannot fail.
	b.packed.Reset()
	b.deflate.Reset(&b.packed)
	b.deflate.Write(b.filtered)
	if bottom < r.size.Y {
		b.deflate.Flush()
	} else {
		b.deflate.Close()
	}
}

// filterUp stores row y as its difference from the row above, a pixel at a time.
func (r *raster) filterUp(dst []byte, y int) {
	const up = 2
	dst[0], dst = up, dst[1:]
	stride, kept := 4*r.sampleBytes*r.size.X, r.channels*r.sampleBytes
	row := r.pix[y*stride:][:stride]
	var above []byte
	if y == 0 {
		above = make([]byte, stride)
	} else {
		above = r.pix[(y-1)*stride:][:stride]
	}
	le := binary.LittleEndian
	if r.sampleBytes == 1 {
		for i, o := 0, 0; i < stride; i, o = i+4, o+kept {
			le.PutUint32(dst[o:], uint32(subtractBytes(uint64(le.Uint32(row[i:])), uint64(le.Uint32(above[i:])))))
		}
		return
	}
	for i, o := 0, 0; i < stride; i, o = i+8, o+kept {
		le.PutUint64(dst[o:], subtractBytes(le.Uint64(row[i:]), le.Uint64(above[i:])))
	}
}

// subtractBytes subtracts eight pairs of bytes, with no borrow between them.
func subtractBytes(a, b uint64) uint64 {
	const high = 0x8080808080808080
	return ((a | high) - (b &^ high)) ^ ((a ^ ^b) & high)
}

// chunkWriter keeps its first error, and then writes no more.
type chunkWriter struct {
	w   io.Writer
	err error
}

func (c *chunkWriter) write(data []byte) {
	if c.err == nil {
		_, c.err = c.w.Write(data)
	}
}

func (c *chunkWriter) chunk(kind string, data []byte) {
	c.write(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind...))
	c.write(data)
	sum := crc32.Update(crc32.ChecksumIEEE([]byte(kind)), crc32.IEEETable, data)
	c.write(binary.BigEndian.AppendUint32(nil, sum))
}
