package text

import (
	"image"
	"slices"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/go-text/typesetting/font"
)

const (
	// A page is uploaded whole when it gains a glyph, and colour is premultiplied first.
	maskPageSide, colorPageSide = 1024, 256
	// atlasBytes is how much the pages may take before the oldest is let go.
	atlasBytes = 32 << 20
	// margin keeps glyphs apart for the filtering of an overlay at scene resolution.
	margin = 1
)

// atlas keeps the pictures of glyphs. A page's texels never change once they
// are used, and a page that is let go lives on in the lists that show it, so
// text that was added long ago stays right.
type atlas struct {
	pages    []*page
	bytes    int
	pictures map[glyphKey]*picture
	raster   rasterizer
}

type glyphKey struct {
	face  *font.Face
	id    font.GID
	em    float32
	phase uint8
}

// picture is where a glyph is kept. A blank one has no page.
type picture struct {
	page   *page
	part   image.Rectangle
	offset image.Point // from the glyph's origin
}

func (p *picture) usable() bool { return p != nil && (p.page == nil || p.page.image != nil) }

// page is an image that is filled in shelves, each for glyphs of one height.
type page struct {
	image   *blitless.Image   // nil once it is let go
	shelves []image.Rectangle // what is still free of each
	bottom  int
	keys    []glyphKey
}

// blank is the picture of every glyph that has no ink.
var blank = &picture{}

func (a *atlas) picture(key glyphKey) *picture {
	if p := a.pictures[key]; p != nil {
		return p
	}
	ink := a.raster.draw(key)
	if ink.bounds.Empty() {
		return blank
	}
	p := &picture{offset: ink.bounds.Min}
	p.page, p.part = a.place(ink.bounds.Size(), ink.format)
	p.page.write(p.part, ink.pix)
	p.page.keys = append(p.page.keys, key)
	if a.pictures == nil {
		a.pictures = map[glyphKey]*picture{}
	}
	a.pictures[key] = p
	return p
}

func (a *atlas) place(size image.Point, format gpu.Format) (*page, image.Rectangle) {
	for _, p := range slices.Backward(a.pages) {
		if p.image.Format == format {
			if part, fits := p.take(size); fits {
				return p, part
			}
		}
	}
	pageSize := image.Pt(colorPageSide, colorPageSide)
	if format == gpu.R8 {
		pageSize = image.Pt(maskPageSide, maskPageSide)
	}
	if max(size.X, size.Y) >= pageSize.X/2 {
		pageSize = image.Pt(size.X+margin, shelfHeight(size.Y))
	}
	m := &blitless.Image{Size: pageSize, Format: format, Data: format == gpu.R8, Pix: make([]byte, pageSize.X*pageSize.Y*format.Bytes())}
	for a.bytes += len(m.Pix); a.bytes > atlasBytes && len(a.pages) > 0; {
		a.dropOldest()
	}
	p := &page{image: m}
	a.pages = append(a.pages, p)
	part, _ := p.take(size)
	return p, part
}

func (a *atlas) dropOldest() {
	p := a.pages[0]
	for _, key := range p.keys {
		delete(a.pictures, key)
	}
	a.bytes -= len(p.image.Pix)
	a.pages, *p = slices.Delete(a.pages, 0, 1), page{}
}

// shelfHeight rounds heights up, so that glyphs of nearly one size share shelves.
func shelfHeight(glyph int) int { return (glyph + margin + 7) &^ 7 }

func (p *page) take(size image.Point) (part image.Rectangle, fits bool) {
	height, all := shelfHeight(size.Y), p.image.Size
	i := slices.IndexFunc(p.shelves, func(free image.Rectangle) bool { return free.Dy() == height && free.Dx() >= size.X+margin })
	if i < 0 {
		if p.bottom+height > all.Y || size.X+margin > all.X {
			return part, false
		}
		i, p.shelves = len(p.shelves), append(p.shelves, image.Rect(0, p.bottom, all.X, p.bottom+height))
		p.bottom += height
	}
	free := &p.shelves[i]
	part = image.Rectangle{Max: size}.Add(free.Min)
	free.Min.X += size.X + margin
	return part, true
}

func (p *page) write(part image.Rectangle, pix []byte) {
	m := p.image
	texel := m.Format.Bytes()
	for y, row := part.Min.Y, part.Dx()*texel; y < part.Max.Y; y, pix = y+1, pix[row:] {
		copy(m.Pix[(y*m.Size.X+part.Min.X)*texel:], pix[:row])
	}
	m.Changed()
}
