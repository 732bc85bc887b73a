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
