package gputest

import "testing"

// RaceDetector says that the test was built with it.
var RaceDetector bool

// NoAllocs calls f once to warm up and then runs times, and fails the test if
// those calls allocate. The race detector empties the pool that every GL call
// draws on, so under it f only runs.
func NoAllocs(tb testing.TB, runs int, f func()) {
	tb.Helper()
	if allocs := testing.AllocsPerRun(runs, f); allocs != 0 && !RaceDetector {
		tb.Errorf("each call allocates %v times, want none", allocs)
	}
}
