// Package prose words the lists and numbers of an audit.
package prose

import (
	"fmt"
	"strings"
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

// Count gives a number with its noun, whose plural must end in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Megabytes gives bytes in millions.
func Megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
