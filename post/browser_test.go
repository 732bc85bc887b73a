//go:build browser

package post_test

import (
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
)

// These shaders have loops, and read depth, which browsers' drivers treat in their own ways.
func TestInWebGL2(t *testing.T) {
	browsertest.Start(t, browsertest.SwiftShader).RunTests(t, ".", "-test.run=(Confusion|Streak|Crease)/plain|SMAAKeeps|Nubs|OpenGround|BrightEdge|DarkRing|TooBright|SamePictureInSoftware")
}
