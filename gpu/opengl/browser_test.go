//go:build browser

package opengl_test

import (
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
)

func TestContractHoldsInABrowser(t *testing.T) {
	for _, backend := range []browsertest.Backend{browsertest.SwiftShader, browsertest.LLVMpipe} {
		t.Run(string(backend), func(t *testing.T) { browsertest.Start(t, backend).RunTests(t, ".") })
	}
}
