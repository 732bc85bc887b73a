//go:build !js

package gputest

import (
	"os"
	"strings"
	"testing"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
)

const (
	vertex = "void main() { gl_Position = vec4(0); }"
	strict = "out vec4 o;\nvoid main() { o = vec4(1.0); }"
	// Desktop GLSL converts the integer, and GLSL ES does not.
	sloppy = "out vec4 o;\nvoid main() { float one = 1; o = vec4(one); }"
)

// compile gives v what a desktop context makes of these fragment shaders.
func compile(t *testing.T, v *validator, fragments ...string) {
	t.Helper()
	dev := New(t, headless.Options{API: headless.GL})
	dev.OnProgram(v.add)
	for i, fragment := range fragments {
		if _, err := dev.NewProgram(gpu.ProgramDesc{Label: string(rune('a' + i)), Vertex: vertex, Fragment: fragment}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEachDistinctShaderIsQueuedOnce(t *testing.T) {
	var v validator
	compile(t, &v, strict, sloppy, strict)
	if len(v.pending) != 3 {
		t.Errorf("%d shaders are pending, want one vertex and two fragment shaders", len(v.pending))
	}
}

func TestValidatorRefusesWhatOnlyDesktopDriversAccept(t *testing.T) {
	if !validating {
		t.Skip("BLITLESS_VALIDATE_GLSL is not set")
	}
	t.Setenv("TMPDIR", t.TempDir())
	var v validator
	compile(t, &v, strict)
	if err := v.check(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(os.TempDir()); len(left) > 0 {
		t.Errorf("a clean run left %v", left)
	}
	compile(t, &v, strict+"\n", sloppy, strict+"\n\n")
	err := v.check()
	if err == nil || !strings.Contains(err.Error(), `program "b"`) || !strings.Contains(err.Error(), "0:2:") ||
		strings.Contains(err.Error(), `program "a"`) || strings.Contains(err.Error(), `program "c"`) {
		t.Errorf("error = %v, want one for line 2 of program b alone", err)
	}
}
