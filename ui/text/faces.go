package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
)

// faces chooses a font for each character.
type faces struct {
	fonts    []*Font
	fallback Fallback
	opened   map[*Font]*font.Face

	// These belong to the paragraph that is being split into runs.
	language string
	latest   *Font
	asEmoji  []rune // characters that it asks to see in colour
}

// start prepares for a paragraph.
func (f *faces) start(text []rune) {
	const emojiSelector = '\uFE0F'
	f.latest, f.asEmoji = nil, f.asEmoji[:0]
	for i := 1; i < len(text); i++ {
		if base := text[i-1]; text[i] == emojiSelector && base > unicode.MaxASCII && !slices.Contains(f.asEmoji, base) {
			f.asEmoji = append(f.asEmoji, base)
		}
	}
}

// ResolveFace implements shaping.Fontmap.
func (f *faces) ResolveFace(r rune) *font.Face {
	// A mark has to be shaped with its letter, to find its place on it.
	if f.latest == nil || !unicode.IsMark(r) || !f.latest.Has(r) {
		if f.latest = f.find(r); f.latest == nil {
			f.latest = f.fonts[0]
		}
	}
	return f.open(f.latest)
}

func (f *faces) find(r rune) *Font {
	if slices.Contains(f.asEmoji, r) {
		if emoji := f.first('😀'); emoji != nil && emoji.Has(r) {
			return emoji
		}
	}
	return f.first(r)
}

func (f *faces) first(r rune) *Font {
	for _, own := range f.fonts {
		if own.Has(r) {
			return own
		}
	}
	if f.fallback == nil {
		return nil
	}
	return f.fallback.FontFor(r, f.language)
}

func (f *faces) open(of *Font) *font.Face {
	face := f.opened[of]
	if face == nil {
		face = font.NewFace(of.font)
		f.opened[of] = face
	}
	return face
}

// isColored reports whether a font is made of pictures, and not of letters.
func isColored(f *font.Font) bool {
	_, hasLetters := f.NominalGlyph('a')
	return !hasLetters && (f.COLR != nil || len(f.BitmapSizes()) > 0)
}

// isInvisible reports whether a character needs no glyph.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Z, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// languageOf guesses the language of text that names none. Chinese, Japanese
// and Korean share characters that each draws in its own way.
func languageOf(text []rune) string {
	guess := ""
	for _, r := range text {
		switch {
		case r < 0x1100:
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			return "ja"
		case unicode.Is(unicode.Hangul, r):
			return "ko"
		case unicode.Is(unicode.Han, r):
			guess = "zh-cn"
		}
	}
	return guess
}
