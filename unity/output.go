package unity

import (
	"strings"

	"github.com/blitless/blitless/unity/internal/export"
)

// IsOutput reports whether text is a report in any of its forms, or a file of
// an [Export]. A later audit can replace such a file and lose nothing of a project's.
func IsOutput(text string) bool {
	// A text report wraps its lines, and a page escapes the apostrophe.
	_, mark, _ := strings.Cut(caveat, "'")
	words := strings.Join(strings.Fields(text), " ")
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "<!doctype html>") {
		return strings.Contains(words, mark) || text == export.StandIn
	}
	title, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(title, "# "+exportHeading) || !strings.HasPrefix(title, "#") && strings.HasSuffix(words, mark)
}
