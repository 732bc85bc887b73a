//go:build browser

package ui_test

import (
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
)

func TestListInABrowser(t *testing.T) {
	browsertest.Start(t, browsertest.LLVMpipe).RunTests(t, ".", "-test.run=^Test(RenderScale|TheBlend|Images|Batching|WallsHideSharp|Frosted|HDR)")
}
