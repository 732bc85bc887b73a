package opengl

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/blitless/blitless/gpu"
)

// parseLog returns the errors in a compiler's log, and always at least one.
// No standard fixes its form. These are the ones in use:
//
//	0:12(5): error: message             Mesa
//	0(12) : error C1008: message        NVIDIA
//	ERROR: 0:12: message                ANGLE, Apple, Intel, Adreno
//	ERROR: 0:12: error(#143) message    AMD
//	0:12: L0002: message                Mali
func parseLog(log string) []gpu.Diagnostic {
	var located, others []gpu.Diagnostic
	for text := range strings.Lines(log) {
		text = strings.TrimSpace(text)
		line, message := cutLocation(strings.TrimPrefix(text, "ERROR: "))
		if message == "" || isWarning(message) || strings.Trim(message, "-") == "" || message == "Link info" {
			continue
		}
		d := gpu.Diagnostic{Line: line, Message: trimSeverity(message)}
		if line > 0 {
			located = append(located, d)
		} else {
			others = append(others, d)
		}
	}
	switch {
	case located != nil: // the others are headings and totals
		return located
	case others != nil:
		return others
	}
	return []gpu.Diagnostic{{Message: cmp.Or(strings.TrimSpace(log), "the driver gave no reason")}}
}

// cutLocation takes "0:12(5):", "0(12) :" or "0:12:" off the front of text.
func cutLocation(text string) (line int, rest string) {
	const digits = "0123456789"
	rest = strings.TrimLeft(text, digits) // the number of the source string
	if rest == text || rest == "" || rest[0] != ':' && rest[0] != '(' {
		return 0, text
	}
	after := strings.TrimLeft(rest[1:], digits)
	line, err := strconv.Atoi(rest[1 : len(rest)-len(after)])
	after, found := strings.CutPrefix(strings.TrimLeft(after, digits+"() "), ":")
	if err != nil || !found {
		return 0, text
	}
	return line, strings.TrimSpace(after)
}

func isWarning(message string) bool {
	return strings.HasPrefix(strings.TrimPrefix(strings.ToLower(message), "preprocessor "), "warning")
}

// trimSeverity takes "error:", "error C1008:" or "error(#143)" off a message.
func trimSeverity(message string) string {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(message, "preprocessor "), "error")
	if end := strings.IndexAny(rest, ":)"); ok && end >= 0 && end <= len(" C1008") {
		return cmp.Or(strings.TrimSpace(rest[end+1:]), message)
	}
	return message
}
