//go:build race

package gputest

func init() { RaceDetector = true }
