package post_test

import (
	"math"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// swatches runs from black to far above white, grey and saturated.
func swatches(brightest float64) (list []rgb) {
	list = append(list, rgb{})
	for _, hue := range []rgb{grey(1), {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0.5, 0.125}, {0.25, 0.5, 1}} {
		for level := 1.0 / 256; level <= brightest; level *= 2 {
			list = append(list, hue.times(level), hue.times(0.75*level))
		}
	}
	return list
}

// checkColors compares an effect with a formula, on an opaque output and on
// half-covered pixels of a transparent one.
func checkColors(t *testing.T, effect blitless.Effect, formula func(rgb) rgb) {
	t.Helper()
	dev, colors := gputest.Device(t), swatches(256)
	out, scene := output(t, dev, len(colors), 1), strip(colors)
	pic := render(t, dev, out, blitless.Stack{Camera: scene, Post: effects(effect)})
	pixeltest.ExpectFunc(t, pic, whole(pic), func(x, _ int) [4]int { return formula(colors[x]).codes() }, 1)

	out.Transparent = true
	for i := range colors {
		scene.Draw.(*pixeltest.Boxes).List[i].Color.A = 0.5
	}
	pic = render(t, dev, out, blitless.Stack{Camera: scene, Post: effects(effect)})
	pixeltest.ExpectFunc(t, pic, whole(pic), func(x, _ int) [4]int {
		c := formula(colors[x]).codes()
		return [4]int{(c[0] + 1) / 2, (c[1] + 1) / 2, (c[2] + 1) / 2, 128}
	}, 1)
}

func reinhard(c rgb) rgb { return c.each(func(x float64) float64 { return x / (1 + x) }) }

func acesFit(c rgb) rgb {
	return c.through([3]rgb{{0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}}).
		each(func(v float64) float64 {
			return (v*v + 0.0245786*v - 0.000090537) / (0.983729*v*v + 0.4329510*v + 0.238081)
		}).
		through([3]rgb{{1.60475, -0.53108, -0.07367}, {-0.10208, 1.10813, -0.00605}, {-0.00327, -0.07276, 1.07602}})
}

// agx works out its range from middle grey, and its outset by inversion.
func agx(c rgb) rgb {
	inset := [3]rgb{
		{0.842479062253094, 0.0784335999999992, 0.0792237451477643},
		{0.0423282422610123, 0.878468636469772, 0.0791661274605434},
		{0.0423756549057051, 0.0784336, 0.879142973793104},
	}
	return c.through(inset).
		each(func(v float64) (y float64) {
			x := saturate((math.Log2(v/0.18) + 10) / 16.5)
			for power, k := range []float64{-0.00232, 0.1191, 0.4298, -6.868, 31.96, -40.14, 15.5} {
				y += k * math.Pow(x, float64(power))
			}
			return y
		}).
		through(inverse(inset)).
		each(func(v float64) float64 { return math.Pow(saturate(v), 2.2) })
}

func inverse(m [3]rgb) [3]rgb {
	a, b, c := mgl64.Mat3FromRows(mgl64.Vec3(m[0]), mgl64.Vec3(m[1]), mgl64.Vec3(m[2])).Inv().Rows()
	return [3]rgb{rgb(a), rgb(b), rgb(c)}
}

// pbrNeutral follows the equations of the Khronos specification.
func pbrNeutral(c rgb) rgb {
	const f90, ks, kd = 0.04, 0.76, 0.15
	f := f90
	if x := min(c[0], c[1], c[2]); x <= 2*f90 {
		f = x - x*x/(4*f90)
	}
	p := max(c[0], c[1], c[2]) - f
	if p <= ks {
		return c.each(func(v float64) float64 { return v - f })
	}
	pn := 1 - (1-ks)*(1-ks)/(p+1-2*ks)
	g := 1 / (kd*(p-pn) + 1)
	return c.each(func(v float64) float64 { return (v-f)*pn/p*g + pn*(1-g) })
}

var curves = map[post.Curve]func(rgb) rgb{post.Reinhard: reinhard, post.ACES: acesFit, post.AgX: agx, post.Neutral: pbrNeutral}

func TestToneCurvesMatchTheirFormulas(t *testing.T) {
	for curve, formula := range curves {
		t.Run(curve.String(), func(t *testing.T) { checkColors(t, &post.Tonemap{Curve: curve}, formula) })
	}
}

func TestHDRToneCurvesKeepMidTonesAndRiseToThePeak(t *testing.T) {
	dev := gputest.Device(t)
	var ramp []rgb
	for level := 1.0 / 64; level < 60000; level *= 1.25 {
		ramp = append(ramp, grey(level))
	}
	for curve, formula := range curves {
		t.Run(curve.String(), func(t *testing.T) {
			pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, len(ramp), 1)
			frame := frameOf(blitless.Stack{Camera: strip(ramp), Post: effects(&post.Tonemap{Curve: curve})})
			for _, headroom := range []float64{1, 2, 5, 20} {
				out.Peak = out.PaperWhite * float32(headroom)
				pic := pixeltest.Draw(t, pipe, frame, out)
				for x, c := range ramp {
					if sdr := formula(c)[0]; c[0] < 0.16 || headroom == 1 {
						near(t, "a tone within SDR's range", red(pic, x, 0), min(sdr, 1), 0.003*sdr)
					}
					if got := red(pic, x, 0); got > headroom || x > 0 && got < red(pic, x-1, 0)*0.998 {
						t.Fatalf("with headroom %v, %v maps to %v, which is past the peak or below the tone before", headroom, c[0], got)
					}
				}
				near(t, "the brightest tone", red(pic, len(ramp)-1, 0), headroom, 0.05*headroom)
			}
		})
	}
}

// balanced adapts from a white to D65 with CAT02.
func balanced(x, y float64) func(rgb) rgb {
	toXYZ := [3]rgb{{0.4124, 0.3576, 0.1805}, {0.2126, 0.7152, 0.0722}, {0.0193, 0.1192, 0.9505}}
	cat02 := [3]rgb{{0.7328, 0.4296, -0.1624}, {-0.7036, 1.6975, 0.0061}, {0.0030, 0.0136, 0.9834}}
	cones := func(x, y float64) rgb { return rgb{x, y, 1 - x - y}.times(1 / y).through(cat02) }
	from, to := cones(x, y), cones(0.31271, 0.32902)
	return func(c rgb) rgb {
		lms := c.through(toXYZ).through(cat02)
		for i := range lms {
			lms[i] *= to[i] / from[i]
		}
		return lms.through(inverse(cat02)).through(inverse(toXYZ))
	}
}

func TestGradingMatchesItsFormulas(t *testing.T) {
	same := func(c rgb) rgb { return c }
	contrast := func(c rgb, k float64) rgb {
		return c.each(func(v float64) float64 { return 0.18 * math.Pow(v/0.18, k) })
	}
	saturation := func(c rgb, k float64) rgb {
		return c.each(func(v float64) float64 { return c.luminance() + k*(v-c.luminance()) })
	}
	daylight := func(x float64) float64 { return -3*x*x + 2.87*x - 0.27509507 }
	for _, tt := range []struct {
		name    string
		effect  blitless.Effect
		formula func(rgb) rgb
	}{
		{"zero exposure", &post.Exposure{}, same},
		{"zero adjustments", &post.ColorAdjust{}, same},
		{"zero white balance", &post.WhiteBalance{}, same},
		{"zero wheels", &post.LiftGammaGain{}, same},
		{"white wheels", &post.LiftGammaGain{Lift: mgl32.Vec4{1, 1, 1}, Gamma: mgl32.Vec4{1, 1, 1}, Gain: mgl32.Vec4{1, 1, 1}}, same},
		{"zero vignette", &post.Vignette{}, same},
		{"zero grain", &post.FilmGrain{}, same},
		{"zero bloom", &post.Bloom{}, same},
		{"zero aberration", &post.ChromaticAberration{}, same},
		{"zero distortion", &post.LensDistortion{}, same},
		{"exposure", &post.Exposure{Stops: -2.5}, func(c rgb) rgb { return c.times(math.Pow(2, -2.5)) }},
		{"more contrast", &post.ColorAdjust{Contrast: 40}, func(c rgb) rgb { return contrast(c, 1.4) }},
		{"less contrast", &post.ColorAdjust{Contrast: -60}, func(c rgb) rgb { return contrast(c, 0.4) }},
		{"no contrast", &post.ColorAdjust{Contrast: -100}, func(rgb) rgb { return grey(0.18) }},
		{"no saturation", &post.ColorAdjust{Saturation: -100}, func(c rgb) rgb { return grey(c.luminance()) }},
		{"a third of a turn of hue", &post.ColorAdjust{HueShift: 120}, func(c rgb) rgb { return rgb{c[2], c[0], c[1]} }},
		{
			"contrast, then filter, then hue, then saturation",
			&post.ColorAdjust{Contrast: 10, ColorFilter: rgb{1, 0.5, 0.25}.color(), HueShift: -120, Saturation: 30},
			func(c rgb) rgb { c = contrast(c, 1.1); return saturation(rgb{c[1] / 2, c[2] / 4, c[0]}, 1.3) },
		},
		{"warmer", &post.WhiteBalance{Temperature: 65}, balanced(0.26271, daylight(0.26271))},
		{"cooler and greener", &post.WhiteBalance{Temperature: -32.5, Tint: -13}, balanced(0.36271, daylight(0.36271)-0.01)},
		{
			"lift, gamma and gain",
			&post.LiftGammaGain{Lift: mgl32.Vec4{0, 0, 1, 0.05}, Gamma: mgl32.Vec4{1, 1, 1, 0.5}, Gain: mgl32.Vec4{1, 0, 0, -0.25}},
			func(c rgb) rgb {
				lift, gain := 0.05-0.15*0.0722, 0.75-0.8*0.2126
				return rgb{c[0]*(gain+0.8) + lift, c[1]*gain + lift, c[2]*gain + lift + 0.15}.
					each(func(v float64) float64 { return math.Pow(v, 1/1.5) })
			},
		},
	} {
		t.Run(tt.name, func(t *testing.T) { checkColors(t, tt.effect, tt.formula) })
	}
}

// hardware hides that a device is a software one.
type hardware struct{ gpu.Device }

func (h hardware) Caps() gpu.Caps {
	caps := h.Device.Caps()
	caps.Software = false
	return caps
}

func TestGPUsGetTheSameColoursFromTheirOwnInstructions(t *testing.T) {
	dev, colors := gputest.Device(t), swatches(256)
	out := output(t, dev, len(colors), 1)
	for _, contrast := range []float32{-100, 30} {
		stack := blitless.Stack{Camera: strip(colors), Post: effects(
			&post.Vignette{Intensity: 0.7, Smoothness: 0.6}, &post.Tonemap{Curve: post.AgX}, &post.ColorAdjust{Contrast: contrast})}
		pixeltest.Same(t, render(t, hardware{dev}, out, stack), render(t, dev, out, stack), 1, 1)
	}
}

func TestVignetteMatchesItsFormula(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		const width, height = 48, 24
		vignette := &post.Vignette{}
		pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, width, height)
		frame := frameOf(blitless.Stack{Camera: flat(grey(1)), Post: effects(vignette)})
		for _, tt := range []struct {
			vignette         post.Vignette
			x, y             float64
			aspect, exponent float64
			edge             rgb
		}{
			{post.Vignette{Intensity: 0.6}, 0.5, 0.5, 1, 1, rgb{}},
			{
				post.Vignette{Intensity: 0.6, Smoothness: 0.5, Rounded: true, Center: &mgl32.Vec2{0, 0.25}, Color: rgb{0.5, 0, 0}.color()},
				0, 0.25, 2, 2.5, rgb{0.5, 0, 0},
			},
		} {
			*vignette = tt.vignette
			pic := pixeltest.Draw(t, pipe, frame, out)
			pixeltest.ExpectFunc(t, pic, whole(pic), func(x, y int) [4]int {
				d := 3 * 0.6 * math.Hypot(((float64(x)+0.5)/width-tt.x)*tt.aspect, (float64(y)+0.5)/height-tt.y)
				f := math.Pow(max(1-d*d, 0), tt.exponent)
				return tt.edge.each(func(v float64) float64 { return v + (1-v)*f }).codes()
			}, 1)
		}
	})
}
