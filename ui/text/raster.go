package text

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/blitless/blitless/gpu"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

const (
	// phases is how many places within a pixel a small glyph can have.
	phases = 4
	// largeEm is where half a pixel no longer shows in the spacing.
	largeEm = 48
	// maxGlyphSide bounds what a damaged outline can ask for.
	maxGlyphSide = 3 * MaxSize
)

// splitPosition returns the pixel and the phase nearest to x.
func splitPosition(x, em float32) (int, uint8) {
	if em >= largeEm {
		return round(x), 0
	}
	parts := round(x * phases)
	phase := parts & (phases - 1)
	return (parts - phase) / phases, uint8(phase)
}

// ink is a glyph's picture, with its origin at (0, 0).
type ink struct {
	bounds image.Rectangle
	format gpu.Format // R8 coverage, or RGBA8 with straight alpha
	pix    []byte
}

type rasterizer struct{ vector vector.Rasterizer }

// pen maps a font's units to pixels.
type pen struct{ scale, shift float32 }

func (p pen) to(at font.SegmentPoint) (x, y float32) { return at.X*p.scale + p.shift, -at.Y * p.scale }

func (r *rasterizer) draw(key glyphKey) ink {
	face := key.face
	p := pen{key.em / float32(face.Upem()), float32(key.phase) / phases}
	if painted, has := face.GlyphDataColor(key.id); has {
		if layers, ok := painted.Paint.(tables.PaintColrLayersResolved); ok && len(face.CPAL) > 0 {
			return r.drawLayers(face, layers, p)
		}
	}
	if outline, _ := face.GlyphDataOutline(key.id); len(outline.Segments) > 0 {
		mask := r.fill(outline, p)
		return ink{mask.Rect, gpu.R8, mask.Pix}
	}
	return drawBitmap(face, key.id, p)
}

// boundsOf returns the pixels that hold all the points, or none if they are too many.
func boundsOf(p pen, points ...font.SegmentPoint) image.Rectangle {
	if len(points) == 0 {
		return image.Rectangle{}
	}
	left, top := p.to(points[0])
	right, bottom := left, top
	for _, point := range points {
		x, y := p.to(point)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	if !(max(-left, -top, right, bottom) < maxGlyphSide && max(right-left, bottom-top) < maxGlyphSide) {
		return image.Rectangle{}
	}
	floor := func(v float32) int { return int(math.Floor(float64(v))) }
	return image.Rect(floor(left), floor(top), -floor(-right), -floor(-bottom))
}

func (r *rasterizer) fill(outline font.GlyphOutline, p pen) *image.Alpha {
	var points []font.SegmentPoint
	for i := range outline.Segments {
		points = append(points, outline.Segments[i].ArgsSlice()...)
	}
	mask := image.NewAlpha(boundsOf(p, points...))
	if mask.Rect.Empty() {
		return mask
	}
	v := &r.vector
	v.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	for _, s := range outline.Segments {
		var x, y [3]float32
		for i, point := range s.ArgsSlice() {
			x[i], y[i] = p.to(point)
			x[i], y[i] = x[i]-float32(mask.Rect.Min.X), y[i]-float32(mask.Rect.Min.Y)
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			v.ClosePath()
			v.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			v.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			v.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			v.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	v.ClosePath()
	v.DrawOp = draw.Src
	v.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// drawLayers draws a glyph of a version 0 COLR table, as Windows's emoji are.
func (r *rasterizer) drawLayers(face *font.Face, layers []tables.Layer, p pen) ink {
	masks := make([]*image.Alpha, len(layers))
	var bounds image.Rectangle
	for i, layer := range layers {
		outline, _ := face.GlyphDataOutline(font.GID(layer.GlyphID))
		masks[i] = r.fill(outline, p)
		bounds = bounds.Union(masks[i].Rect)
	}
	canvas := image.NewRGBA(bounds)
	for i, layer := range layers {
		paint := color.NRGBA{A: 255} // for a layer that asks for the text's colour
		if palette := face.CPAL[0]; int(layer.PaletteIndex) < len(palette) {
			c := palette[layer.PaletteIndex]
			paint = color.NRGBA{c.Red, c.Green, c.Blue, c.Alpha}
		}
		draw.DrawMask(canvas, masks[i].Rect, image.NewUniform(paint), image.Point{}, masks[i], masks[i].Rect.Min, draw.Over)
	}
	return colorInk(canvas)
}

// drawBitmap scales a glyph that is stored as a PNG, as Android's and Apple's emoji are.
func drawBitmap(face *font.Face, id font.GID, p pen) ink {
	bitmap, has := face.GlyphDataBitmap(id)
	if !has || bitmap.Format != font.PNG {
		return ink{}
	}
	if config, err := png.DecodeConfig(bytes.NewReader(bitmap.Data)); err != nil || max(config.Width, config.Height) > MaxSize {
		return ink{}
	}
	stored, err := png.Decode(bytes.NewReader(bitmap.Data))
	if err != nil {
		return ink{}
	}
	e, _ := face.GlyphExtents(id)
	bounds := boundsOf(p, font.SegmentPoint{X: e.XBearing, Y: e.YBearing}, font.SegmentPoint{X: e.XBearing + e.Width, Y: e.YBearing + e.Height})
	canvas := image.NewRGBA(bounds)
	draw.BiLinear.Scale(canvas, bounds, stored, stored.Bounds(), draw.Src, nil)
	return colorInk(canvas)
}

func colorInk(canvas *image.RGBA) ink {
	straight := image.NewNRGBA(canvas.Rect)
	draw.Draw(straight, canvas.Rect, canvas, canvas.Rect.Min, draw.Src)
	return ink{canvas.Rect, gpu.RGBA8, straight.Pix}
}
