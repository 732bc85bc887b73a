package text

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
)

// Font is a typeface in one style. It never changes, so setters on any
// goroutine may share it.
type Font struct{ font *font.Font }

// Parse reads a TrueType, OpenType or WOFF font, or the first of a collection.
func Parse(data []byte) (*Font, error) { return ParseCollection(data, 0) }

// ParseCollection reads one font of a .ttc or .otc file, counting from 0.
func ParseCollection(data []byte, index int) (*Font, error) {
	if bytes.HasPrefix(data, []byte("wOF2")) {
		return nil, errors.New("text: WOFF2 fonts are not read; convert the file with woff2_decompress")
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("text: not a TrueType or OpenType font: %w", err)
	}
	if index < 0 || index >= len(loaders) {
		return nil, fmt.Errorf("text: there is no font %d in a file of %d, which count from 0", index, len(loaders))
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("text: the font is damaged: %w", err)
	}
	return &Font{parsed}, nil
}

// Default returns Go Regular, which has Latin, Greek and Cyrillic.
func Default() *Font { return goRegular() }

var goRegular = sync.OnceValue(func() *Font {
	f, err := Parse(goregular.TTF)
	if err != nil {
		panic(err)
	}
	return f
})

// Family returns the name of the font's family.
func (f *Font) Family() string { return f.font.Describe().Family }

// Has reports whether the font has a glyph for a character.
func (f *Font) Has(r rune) bool {
	_, has := f.font.NominalGlyph(r)
	return has
}

// Fallback finds fonts for the characters that a [Setter]'s own do not have.
type Fallback interface {
	// FontFor returns a font that has r, or nil. It returns the same pointer
	// each time for the same font. The language is a label's, and may be empty.
	FontFor(r rune, language string) *Font
}
