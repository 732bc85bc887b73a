package post_test

import (
	"math"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/go-gl/mathgl/mgl32"
)

// checkLookups draws a scene of (u, v, u), so that each channel of the result
// says where it was sampled. That must not depend on the render scale.
func checkLookups(t *testing.T, effect blitless.Effect, want func(u, v float64) rgb) {
	t.Helper()
	const width, height = 96, 64
	dev := gputest.Device(t)
	for _, scale := range []float32{1, 0.5} {
		pic := render(t, dev, linearOutput(t, dev, width, height),
			blitless.Stack{Camera: painted("vec4(uv, uv.x, 1.0)"), RenderScale: scale, Post: effects(effect)})
		for y := 0; y < height && !t.Failed(); y += 3 {
			for x := 0; x < width; x += 5 {
				for c, place := range want((float64(x)+0.5)/width, (float64(y)+0.5)/height) {
					if place > 0.02 && place < 0.98 {
						near(t, "the place sampled", float64(pic.At(x, y)[c]), place, 0.002)
					}
				}
			}
		}
	}
}

func TestChromaticAberrationSamplesEachChannelFurtherIn(t *testing.T) {
	checkLookups(t, &post.ChromaticAberration{Intensity: 0.8}, func(u, v float64) rgb {
		x, y := 2*u-1, 2*v-1
		step := (x*x + y*y) * 0.05 * 0.8 / 3
		return rgb{u, v - y*step, u - 2*x*step}
	})
}

func TestLensDistortionMatchesItsFormula(t *testing.T) {
	const angle = 80 * math.Pi / 180
	k := 2 * math.Tan(angle/2)
	checkLookups(t, &post.LensDistortion{Intensity: 0.5}, func(u, v float64) rgb {
		r := math.Hypot(u-0.5, v-0.5)
		bent := math.Tan(r*angle) / k / r
		return rgb{0.5 + (u-0.5)*bent, 0.5 + (v-0.5)*bent}
	})
	checkLookups(t, &post.LensDistortion{Intensity: -0.5, YMultiplier: 1, Center: &mgl32.Vec2{0.5, 0.3}, Scale: 2}, func(u, v float64) rgb {
		return rgb{0.25 + u/2, 0.3 + math.Atan((0.25+v/2-0.3)*k)/angle}
	})
}

// grainOf returns the mean, the deviation, and how alike neighbours are.
func grainOf(pic *blitless.Picture) (mean, deviation, likeness float64) {
	n := float64(pic.Size.X * pic.Size.Y)
	var squares, products float64
	for y := range pic.Size.Y {
		for x := range pic.Size.X {
			v := red(pic, x, y)
			mean, squares, products = mean+v/n, squares+v*v/n, products+v*red(pic, (x+1)%pic.Size.X, y)/n
		}
	}
	variance := max(squares-mean*mean, 0)
	return mean, math.Sqrt(variance), (products - mean*mean) / variance
}

func TestFilmGrainKeepsTheMeanAndFollowsItsSettings(t *testing.T) {
	dev, grain := gputest.Device(t), &post.FilmGrain{Intensity: 0.5}
	pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, 128, 128)
	frame := frameOf(blitless.Stack{Camera: flat(grey(0.25)), Post: effects(grain)})
	draw := func() *blitless.Picture { return pixeltest.Draw(t, pipe, frame, out) }

	first := draw()
	mean, deviation, fine := grainOf(first)
	near(t, "the mean", mean, 0.25, 0.003)
	if deviation < 0.03 {
		t.Errorf("the grain's deviation is only %v", deviation)
	}
	frame.Stacks[0].RenderScale = 0.5
	pixeltest.Same(t, draw(), first, 0, 1)

	grain.Response = 1
	_, spared, _ := grainOf(draw())
	near(t, "the deviation at full response", spared, deviation*(1-math.Sqrt(0.25)), 0.001)

	grain.Response, frame.Time = 0, 1.0/60
	if next := draw(); red(next, 5, 5) == red(first, 5, 5) && red(next, 50, 9) == red(first, 50, 9) {
		t.Error("the grain stands still when time passes")
	}
	grain.Size = 6
	if _, _, coarse := grainOf(draw()); coarse < 0.9 || fine > 0.6 {
		t.Errorf("neighbours are %.2f alike in fine grain, and %.2f in coarse", fine, coarse)
	}
}
