package unity

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
)

// WriteJSON writes the whole report.
func (r *Report) WriteJSON(w io.Writer) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	// JSON leaves some characters bare that a terminal would obey.
	escaped := terminalControls.ReplaceAllStringFunc(string(data), func(char string) string {
		return fmt.Sprintf(`\u%04x`, []rune(char)[0])
	})
	_, err = fmt.Fprintln(w, escaped)
	return err
}

var terminalControls = regexp.MustCompile(`[\x{7f}-\x{9f}\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)
