//go:build race

package gputest

func init() { raceDetector = true }
