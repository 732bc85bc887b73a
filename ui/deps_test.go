//go:build !js

package ui_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/blitless/blitless/internal/pixeltest"
)

func TestRectanglesLinkNoText(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	pixeltest.Check(t, err)
	for _, heavy := range []string{"go-text", "x/image", "x/text"} {
		if strings.Contains(string(deps), heavy) {
			t.Errorf("package ui depends on %s", heavy)
		}
	}
}
