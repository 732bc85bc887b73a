// Package plaintext turns users' files into text, and keeps users' text from
// acting on a terminal.
package plaintext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as UTF-8 without a byte-order mark. A UTF-8 or UTF-16
// mark names the encoding; without one, the bytes are kept as they are.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	return text, err
}

// Terminal returns s with everything that a terminal would obey, instead of
// show, written as a Go escape: control characters (line breaks and tabs too),
// bidirectional overrides and bytes that are not UTF-8.
func Terminal(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		char := s[:size]
		if r == utf8.RuneError && size == 1 || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			quoted := strconv.QuoteToASCII(char)
			char = quoted[1 : len(quoted)-1]
		}
		b.WriteString(char)
		s = s[size:]
	}
	return b.String()
}
