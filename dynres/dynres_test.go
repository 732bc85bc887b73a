package dynres_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/dynres"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

const budget = 1000.0 / 60 // milliseconds, as are all times here

var limits = blitless.ScaleRange{Min: 0.5, Max: 1}

func duration(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// clock is how a simulated game tells the controller what a frame cost.
type clock struct {
	name   string
	report func(c *dynres.Controller, ms float64) float32
}

var (
	timers = clock{"GPU timers", func(c *dynres.Controller, ms float64) float32 { return c.AfterGPUTime(duration(ms)) }}
	free   = clock{"frame times", func(c *dynres.Controller, ms float64) float32 { return c.AfterFrameTime(duration(ms)) }}
	vsync  = clock{"frame times under vsync", func(c *dynres.Controller, ms float64) float32 {
		return c.AfterFrameTime(duration(math.Ceil(ms/budget) * budget))
	}}
	clocks = []clock{timers, free, vsync}
)

// game reports each frame's cost three frames late, with 3% of noise.
type game struct {
	clock
	controller *dynres.Controller
	random     *rand.Rand
	scale      float32
	inFlight   []float64
}

func newGame(t *testing.T, c clock) *game {
	controller, err := dynres.New(duration(budget), limits)
	pixeltest.Check(t, err)
	return &game{clock: c, controller: controller, random: rand.New(rand.NewPCG(1, 2)), scale: limits.Max}
}

// play returns how often the scale changed, and how many frames were over budget.
func (g *game) play(frames int, cost func(scale float64) float64) (changes, over int) {
	for range frames {
		ms := cost(float64(g.scale)) * (0.97 + 0.06*g.random.Float64())
		if ms > budget {
			over++
		}
		if g.inFlight = append(g.inFlight, ms); len(g.inFlight) > 3 {
			scale := g.report(g.controller, g.inFlight[0])
			if scale != g.scale {
				changes++
			}
			g.scale, g.inFlight = scale, g.inFlight[1:]
		}
	}
	return changes, over
}

func costing(fixed, atFullScale float64) func(float64) float64 {
	return func(scale float64) float64 { return fixed + atFullScale*scale*scale }
}

func TestASteadyLoadSettlesJustUnderTheBudget(t *testing.T) {
	for _, c := range clocks {
		t.Run(c.name, func(t *testing.T) {
			for _, fixed := range []float64{0, 4, 9} {
				for full := 18 - fixed; fixed+full/4 < 0.85*budget; full += 1.3 {
					g, cost := newGame(t, c), costing(fixed, full)
					g.play(120, cost)
					if got := cost(float64(g.scale)); got > 1.08*budget {
						t.Errorf("%v + %v: after two seconds a frame takes %.1f ms", fixed, full, got)
					}
					g.play(7200, cost)
					changes, over := g.play(3600, cost)
					// Frame times need a probe, up and back, once a minute.
					if allowed := map[bool]int{true: 0, false: 4}[c.name == timers.name]; changes > allowed || over > 3600/20 {
						t.Errorf("%v + %v: in a settled minute the scale changes %d times, and %d frames are late", fixed, full, changes, over)
					}
					if got := cost(float64(g.scale)); got < 0.75*budget {
						t.Errorf("%v + %v: it settles at %v, where a frame takes only %.1f ms", fixed, full, g.scale, got)
					}
				}
			}
		})
	}
}

func TestTheScaleFallsAtOnceAndComesBack(t *testing.T) {
	for _, c := range clocks {
		t.Run(c.name, func(t *testing.T) {
			g, light := newGame(t, c), costing(1, 9)
			if changes, _ := g.play(600, light); changes != 0 {
				t.Errorf("a light load changes the scale %d times", changes)
			}
			if g.play(20, costing(1, 200)); g.scale == limits.Max {
				t.Error("20 frames of a heavy load leave the scale at the top")
			}
			if g.play(100, costing(1, 200)); g.scale != limits.Min {
				t.Errorf("a load that no scale can hold gives %v, want %v", g.scale, limits.Min)
			}
			if g.play(900, light); g.scale != limits.Max {
				t.Errorf("15 seconds after the load has gone the scale is %v", g.scale)
			}
		})
	}
}

func TestADisplaySlightlySlowerThanTheBudgetCostsNoResolution(t *testing.T) {
	g := newGame(t, clock{report: func(c *dynres.Controller, _ float64) float32 { return c.AfterFrameTime(duration(budget * 1.04)) }})
	g.play(600, costing(1, 1))
	if changes, _ := g.play(600, costing(1, 1)); changes != 0 || g.scale != limits.Max {
		t.Errorf("the scale changes %d times, and ends at %v", changes, g.scale)
	}
}

func TestSingleHitchesChangeNothing(t *testing.T) {
	for _, c := range clocks {
		frame := 0
		changes, _ := newGame(t, c).play(2000, func(float64) float64 {
			if frame++; frame%37 == 0 {
				return 500
			}
			return 14
		})
		if changes != 0 {
			t.Errorf("%s: the scale changes %d times", c.name, changes)
		}
	}
}

// A cache that overflows at some size makes cost jump, which the model misses.
func TestACliffInTheCostIsTriedLessAndLess(t *testing.T) {
	g := newGame(t, timers)
	cost := func(scale float64) float64 {
		if scale > 0.8 {
			return 22
		}
		return 11
	}
	g.play(7200, cost)
	if changes, over := g.play(3600, cost); changes > 2 || over > 20 || g.scale < 0.7 {
		t.Errorf("in a settled minute the scale changes %d times, %d frames are late, and it ends at %v", changes, over, g.scale)
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for _, tt := range []struct {
		budget time.Duration
		limits blitless.ScaleRange
		want   string
	}{
		{0, limits, "budget"},
		{-time.Second, limits, "budget"},
		{time.Second, blitless.ScaleRange{}, "scale range"},
		{time.Second, blitless.ScaleRange{Min: 1, Max: 0.5}, "scale range"},
		{time.Second, blitless.ScaleRange{Min: 0.5, Max: float32(math.NaN())}, "scale range"},
	} {
		if _, err := dynres.New(tt.budget, tt.limits); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("New(%v, %v) gives %v, want an error about the %s", tt.budget, tt.limits, err, tt.want)
		}
	}
}

// The budgets are ones that every machine misses, and that every machine meets.
func TestItSteersAPipelineWithOrWithoutTimers(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for budget, want := range map[time.Duration]float32{time.Nanosecond: limits.Min, time.Hour: limits.Max} {
			controller, err := dynres.New(budget, limits)
			pixeltest.Check(t, err)
			pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(64, 64)})
			frame := blitless.Frame{Redraw: true, Stacks: []blitless.Stack{{
				Camera: blitless.Camera{Draw: blitless.Nothing}, ScaleRange: limits,
			}}}
			draw := func() {
				frame.Stacks[0].RenderScale = controller.Next(pipe)
				if err := pipe.Render(&frame, out); err != nil {
					t.Fatal(err)
				}
			}
			for range 100 {
				draw()
				pixeltest.Check(t, dev.Finish())
			}
			if got := frame.Stacks[0].RenderScale; got != want {
				t.Errorf("a budget of %v gives scale %v, want %v", budget, got, want)
			}
			gputest.NoAllocs(t, 20, func() { controller.Next(pipe) })
		}
	})
}
