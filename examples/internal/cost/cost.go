//go:build unix

// Package cost times one frame in two hosts: GLFW and Ebitengine. Each is a
// program of its own, since both link a copy of GLFW. Run "make bench-ebiten".
package cost

import (
	"flag"
	"fmt"
	"image"
	"log"
	"syscall"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/game/valley"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/post"
)

// Size is the window's.
var Size = image.Pt(1280, 720)

var game = flag.Bool("game", false, "draw the example game, and not the frame of the gameloop example")

const warmUpFrames, timedFrames = 6, 30

// Run is one timing.
type Run struct {
	Frame *blitless.Frame

	host     string
	move     func() error
	frames   int
	startCPU time.Duration
}

// Start makes the frame. Call it after parsing the flags.
func Start(host string) *Run {
	if *game {
		g, err := valley.New()
		if err != nil {
			log.Fatal(err)
		}
		move := func() error { return g.Update(valley.Input{Size: Size, Turn: 1}) }
		return &Run{Frame: &g.Frame, host: "game, " + host, move: move}
	}
	world := studio.Scene()
	ring := world.Find("ring")
	frame := &blitless.Frame{Stacks: []blitless.Stack{{
		Camera: studio.Camera(world), RenderScale: 0.7, Antialias: &post.FXAA{},
		Post: []blitless.Effect{&post.Bloom{Threshold: 1, Intensity: 0.4}, &post.Tonemap{}},
	}}}
	move := func() error {
		ring.Rotation = ring.Rotation.Mul(mgl32.QuatRotate(0.02, mgl32.Vec3{1, 0, 0}))
		return nil
	}
	return &Run{Frame: frame, host: "gameloop, " + host, move: move}
}

// Next prepares a frame for a window of the given size. After the last, it prints the time and returns false.
func (r *Run) Next(size image.Point) bool {
	if r.frames >= warmUpFrames && size != Size { // as on a scaled display
		log.Fatalf("%s: the window is %v, and not %v", r.host, size, Size)
	}
	switch r.frames {
	case warmUpFrames:
		r.startCPU = cpuTime()
	case warmUpFrames + timedFrames:
		fmt.Printf("%s: %.1f ms of CPU a frame\n", r.host, (cpuTime()-r.startCPU).Seconds()*1000/timedFrames)
		return false
	}
	r.frames++
	r.Frame.Time = float32(r.frames) / 60 // the same in both hosts
	if err := r.move(); err != nil {
		log.Fatal(err)
	}
	return true
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
