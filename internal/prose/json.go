package prose

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
)

// WriteJSON writes a report as indented JSON that is safe to show in a terminal.
func WriteJSON[T any](w io.Writer, report T) error {
	data, err := json.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	escaped := terminalControls.ReplaceAllStringFunc(string(data), func(char string) string {
		return fmt.Sprintf(`\u%04x`, []rune(char)[0])
	})
	_, err = fmt.Fprintln(w, escaped)
	return err
}

// terminalControls are the characters that JSON leaves bare and a terminal would obey.
var terminalControls = regexp.MustCompile(`[\x{7f}-\x{9f}\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)
