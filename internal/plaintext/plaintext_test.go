package plaintext

import "testing"

func TestDecodeHonoursTheByteOrderMark(t *testing.T) {
	for _, tt := range []struct{ name, data, want string }{
		{"empty", "", ""},
		{"shorter than a mark", "a", "a"},
		{"no mark", "aé", "aé"},
		{"UTF-8", "\xef\xbb\xbfaé", "aé"},
		{"UTF-16 little-endian", "\xff\xfea\x00\xe9\x00", "aé"},
		{"UTF-16 big-endian", "\xfe\xff\x00a\x00\xe9", "aé"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Decode([]byte(tt.data))
			if err != nil || string(got) != tt.want {
				t.Errorf("Decode = %q, %v; want %q", got, err, tt.want)
			}
		})
	}
}

func TestTerminalShowsWhatATerminalWouldObey(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"ordinary text is kept", `UI 相机 "é" C:\a`, `UI 相机 "é" C:\a`},
		{"escape sequence", "a\x1b[2Jb", `a\x1b[2Jb`},
		{"line breaks and tabs", "a\r\n\tb\u2028", `a\r\n\tb\u2028`},
		{"C1 control", "\u009b1m", `\u009b1m`},
		{"bidirectional override", "a\u202eb\u2066", `a\u202eb\u2066`},
		{"not UTF-8", "a\x9bb", `a\x9bb`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := Terminal(tt.text); got != tt.want {
				t.Errorf("Terminal = %q, want %q", got, tt.want)
			}
		})
	}
}
