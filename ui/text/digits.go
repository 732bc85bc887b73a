package text

import (
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
)

// A label's pattern is the label with a zero for each digit. If a font's digits
// are all as wide, the pattern is set once and any digits take the zeros'
// places, with the zeros' kerning. That also keeps a counter from trembling.

// tabular asks fonts for digits of one width.
var tabular = []shaping.FontFeature{{Tag: opentype.MustNewTag("tnum"), Value: 1}}

func zeroDigits(text []byte) {
	for i, c := range text {
		if c > '0' && c <= '9' {
			text[i] = '0'
		}
	}
}

// digitSet is the ten glyphs that can stand at one place of a pattern.
type digitSet struct {
	ids      *[10]font.GID
	pictures [10]*picture
}

// digitsKey is all that decides which glyphs a run's digits get.
type digitsKey struct {
	face     *font.Face
	script   language.Script
	language language.Language
}

// digitsOf returns the digits for a run, or nil if they cannot stand in for each other.
func (t *typesetter) digitsOf(run shaping.Input) *[10]font.GID {
	key := digitsKey{run.Face, run.Script, run.Language}
	ids, known := t.digits[key]
	if known {
		return ids
	}
	ids = new([10]font.GID)
	var zero shaping.Glyph
	run.RunStart, run.RunEnd = 0, 1
	for digit := range ids {
		run.Text = []rune{rune('0' + digit)}
		glyphs := t.shaper.ShapeNoExtents(run).Glyphs
		if digit == 0 && len(glyphs) == 1 {
			zero = glyphs[0]
		}
		if len(glyphs) != 1 || glyphs[0].Advance != zero.Advance || glyphs[0].XOffset != zero.XOffset {
			ids = nil
			break
		}
		ids[digit] = glyphs[0].GlyphID
	}
	if t.digits == nil {
		t.digits = map[digitsKey]*[10]font.GID{}
	}
	t.digits[key] = ids
	return ids
}

// settleDigits lets the block serve as a pattern only if each of its digits can be replaced.
func (b *block) settleDigits(value string) {
	unmatched := 0
	for _, c := range []byte(value) {
		if c >= '0' && c <= '9' {
			unmatched++
		}
	}
	for i := range b.glyphs {
		if b.glyphs[i].digits != nil {
			unmatched--
		}
	}
	if b.anyDigits = unmatched == 0; !b.anyDigits {
		for i := range b.glyphs {
			b.glyphs[i].digits = nil
		}
	}
}
