// Package mixed has a test of each outcome, for RunTests to report.
package mixed

import (
	"runtime"
	"testing"
)

func TestPassesInABrowser(t *testing.T) {
	if runtime.GOOS != "js" {
		t.Error("not in a browser")
	}
}

func TestFails(t *testing.T) { t.Error("as it should") }
