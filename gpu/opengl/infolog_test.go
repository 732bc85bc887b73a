package opengl

import (
	"slices"
	"testing"

	"github.com/blitless/blitless/gpu"
)

var logs = map[string][]gpu.Diagnostic{
	"0:3(1): warning: unused\n0:12(5): error: no x\n0:14(2): preprocessor error: no y\n": {{Line: 12, Message: "no x"}, {Line: 14, Message: "no y"}},
	"0(3) : warning C7555: old\r\n0(12) : error C1008: no x\r\n":                         {{Line: 12, Message: "no x"}},
	"WARNING: 0:3: old\nERROR: 0:12: 'x' : unknown\nERROR: 1 compilation errors.":        {{Line: 12, Message: "'x' : unknown"}},
	"Fragment shader failed:\nERROR: 0:12: error(#143) no x\n":                           {{Line: 12, Message: "no x"}},
	"0:12: L0002: no x":                        {{Line: 12, Message: "L0002: no x"}},
	"Link info\n---------\nerror: no uv\n":     {{Message: "no uv"}},
	"error: 'uv' is vec2 here and vec4 there:": {{Message: "'uv' is vec2 here and vec4 there:"}},
	"": {{Message: "the driver gave no reason"}},
}

func TestEachVendorsLogGivesItsErrors(t *testing.T) {
	for log, want := range logs {
		if got := parseLog(log); !slices.Equal(got, want) {
			t.Errorf("parseLog(%q) = %v, want %v", log, got, want)
		}
	}
}

func FuzzParseLog(f *testing.F) {
	for log := range logs {
		f.Add(log)
	}
	f.Fuzz(func(t *testing.T, log string) {
		got := parseLog(log)
		if len(got) == 0 || slices.ContainsFunc(got, func(d gpu.Diagnostic) bool { return d.Line < 0 || d.Message == "" }) {
			t.Errorf("parseLog(%q) = %v, want at least one error, each with a message", log, got)
		}
	})
}

func TestVersionsAreReadAsTheSpecificationsWriteThem(t *testing.T) {
	for _, tt := range []struct {
		description, api string
		version          int
	}{
		{"4.6.0 NVIDIA 550.54", "OpenGL", 46},
		{"3.3 (Core Profile) Mesa 22.3.6", "OpenGL", 33},
		{"OpenGL ES 3.0 (ANGLE 2.1)", "OpenGL ES", 30},
		{"WebGL 2.0 (OpenGL ES 3.0 Chromium)", "WebGL", 20},
		{"OpenGL ES-CM 1.1", "OpenGL", 0},
		{"", "OpenGL", 0},
	} {
		if api, version := parseVersion(tt.description); api != tt.api || version != tt.version {
			t.Errorf("parseVersion(%q) = %s %d, want %s %d", tt.description, api, version, tt.api, tt.version)
		}
	}
}
