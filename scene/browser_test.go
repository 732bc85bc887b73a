//go:build browser

package scene_test

import (
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
)

// SwiftShader stores depth as floats, as ANGLE does on Metal, and Mesa does not.
func TestInWebGL2(t *testing.T) {
	browsertest.Start(t, browsertest.SwiftShader).RunTests(t, ".", "-test.skip=Example|Allocates|ObjectsFlat|StreamOfImages|MayClose|FieldOfAnImage")
}

// BenchmarkInABrowser logs the host's costs of a game's scene as wasm, given -v.
func BenchmarkInABrowser(b *testing.B) {
	for b.Loop() {
		browsertest.Start(b, browsertest.LLVMpipe).RunTests(b, ".", "-test.run=^$", "-test.bench=Clones|Sparks|Pick|Moving")
	}
}
