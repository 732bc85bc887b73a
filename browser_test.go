//go:build browser

package blitless_test

import (
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
)

// SwiftShader is a second implementation, and refuses some of what Mesa forgives.
func TestInWebGL2(t *testing.T) {
	browsertest.Start(t, browsertest.SwiftShader).RunTests(t, ".", "-seeds=4", "-test.skip=LongRun|NeverCostsMore|MakesNothing|Example|Tiny|ManySwitches|AreFreed|LetGo")
}

// BenchmarkFeatureInABrowser logs the times of BenchmarkFeature as wasm, given -v.
func BenchmarkFeatureInABrowser(b *testing.B) {
	for b.Loop() {
		browsertest.Start(b, browsertest.LLVMpipe).RunTests(b, ".", "-test.run=^$", "-test.bench=Feature", "-test.benchtime=8x")
	}
}
