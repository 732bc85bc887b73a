package advice

import (
	"slices"

	"github.com/blitless/blitless/unity/internal/urp"
)

// Together applies the fixes of a stack's findings at once, because savings do
// not add up: an intermediate texture goes only with the last of its causes. It
// returns the changed stack, and the findings that the saving depends on.
func Together(s *urp.Stack, findings []Finding) (*urp.Stack, []Finding) {
	fixed := func(findings []Finding) *urp.Stack {
		return s.With(func(s *urp.Stack) {
			for _, f := range findings {
				f.apply(s)
			}
		})
	}
	needed := slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.apply == nil })
	if len(needed) == 0 {
		return s, nil
	}
	least := urp.Predict(fixed(needed)).Bytes()
	for i := len(needed) - 1; i >= 0; i-- {
		others := slices.Delete(slices.Clone(needed), i, i+1)
		if bytes := urp.Predict(fixed(others)).Bytes(); bytes <= least {
			needed, least = others, bytes
		}
	}
	return fixed(needed), needed
}
