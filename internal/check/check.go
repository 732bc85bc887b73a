// Package check refuses settings by name, in the same words in every package.
package check

import (
	"fmt"

	"github.com/blitless/blitless"
)

// Range refuses a value outside low to high, and NaN.
func Range(name string, value, low, high float32) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be from %v to %v", name, value, low, high)
}

// Color refuses a colour that is not [blitless.Color.Valid].
func Color(name string, c blitless.Color) error {
	if c.Valid() {
		return nil
	}
	return fmt.Errorf("%s is %v; its parts must be finite and not negative, and its alpha at most 1", name, c)
}
