// Package prose words and wraps the lists and numbers of a report.
package prose

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/blitless/blitless/internal/plaintext"
)

// List joins items as in "a, b and c".
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Abridge keeps the first few items, and counts the rest in a last one.
func Abridge(items []string, keep int) []string {
	if len(items) <= keep+1 {
		return items
	}
	return append(items[:keep:keep], fmt.Sprintf("%d more", len(items)-keep))
}

// Count gives a number with its noun, whose plural must be regular.
func Count(n int, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "s") {
		noun += "es"
	} else if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Megabytes gives bytes in millions.
func Megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }

const lineWidth = 100

// Wrap returns lines that hold text after a prefix, continued under its start.
// It makes text safe for a terminal, so users' names should pass through here.
func Wrap(prefix, text string) string {
	var b strings.Builder
	b.WriteString(prefix)
	column := len(prefix)
	for i, word := range strings.Split(plaintext.Terminal(text), " ") {
		width := utf8.RuneCountInString(word)
		if i > 0 && column+1+width > lineWidth {
			b.WriteString("\n" + strings.Repeat(" ", len(prefix)))
			column = len(prefix)
		} else if i > 0 {
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += width
	}
	return b.String() + "\n"
}
