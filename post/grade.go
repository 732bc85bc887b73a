package post

import (
	"github.com/blitless/blitless"
	"github.com/blitless/blitless/post/setting"
	"github.com/go-gl/mathgl/mgl32"
)

// Exposure multiplies the picture's light.
type Exposure struct {
	Stops float32 // from -32 to 32; each stop doubles the light
}

// Declare implements [setting.Declarer].
func (e *Exposure) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "exposure", Help: "Multiplies the picture's light.",
		Settings: []setting.Setting{
			setting.Number{Name: "stops", Field: &e.Stops, Min: -32, Max: 32, Required: true, Help: "Each one doubles the light."},
		},
	}
}

// Check reports a setting that is out of range.
func (e *Exposure) Check() error { return e.Declare().Check() }

// RecordEffect implements [blitless.Effect].
func (e *Exposure) RecordEffect(r *blitless.Recorder) {
	now, _ := setting.Follow(r, e)
	var gain float32
	eachFrame(r, func() { gain = exp2(now.Stops) })
	r.Apply(keepingBlack(pixelStep("exposure", blitless.Float("gain", &gain))))
}

// ColorAdjust applies contrast, a colour filter, a hue shift and saturation, in
// that order. The zero value changes nothing.
type ColorAdjust struct {
	Contrast    float32        // from -100 to 100; middle grey stays as it is
	ColorFilter blitless.Color // multiplies the picture; zero means white
	HueShift    float32        // from -180 to 180 degrees; 120 takes red to green
	Saturation  float32        // from -100, which is grey, to 100
}

// Declare implements [setting.Declarer].
func (a *ColorAdjust) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "colorAdjust", Help: "Contrast, a colour filter, hue and saturation.",
		Settings: []setting.Setting{
			setting.Number{Name: "contrast", Field: &a.Contrast, Min: -100, Max: 100, Help: "Spreads stops about middle grey."},
			setting.Color{Name: "colorFilter", Field: &a.ColorFilter, ZeroMeans: blitless.Gray(1), Help: "Multiplies the picture."},
			setting.Number{Name: "hueShift", Field: &a.HueShift, Min: -180, Max: 180, Help: "In degrees."},
			setting.Number{Name: "saturation", Field: &a.Saturation, Min: -100, Max: 100, Help: "-100 is grey."},
		},
	}
}

// Check reports a setting that is out of range.
func (a *ColorAdjust) Check() error { return a.Declare().Check() }

const middleGrey = 0.18

// RecordEffect implements [blitless.Effect].
func (a *ColorAdjust) RecordEffect(r *blitless.Recorder) {
	now, _ := setting.Follow(r, a)
	var power float32
	var mixer mgl32.Mat3
	eachFrame(r, func() {
		power = 1 + now.Contrast/100
		pivot := exp2(log2(middleGrey) * (1 - power))
		filter := mgl32.Diag3(rgb(now.ColorFilter).Mul(pivot))
		mixer = saturating(1 + now.Saturation/100).Mul3(turningHue(now.HueShift)).Mul3(filter)
	})
	r.Apply(withPower(r, pixelStep("colorAdjust", blitless.Float("power", &power), blitless.Mat3("mixer", &mixer))))
}

var white = mgl32.Vec3{1, 1, 1}

// saturating scales each colour's distance from the grey of the same luminance.
func saturating(factor float32) mgl32.Mat3 {
	return mgl32.Ident3().Mul(factor).Add(white.OuterProd3(luminanceWeights).Mul(1 - factor))
}

// turningHue rotates colours about the axis of greys.
func turningHue(degrees float32) mgl32.Mat3 {
	return mgl32.HomogRotate3D(mgl32.DegToRad(degrees), white.Normalize()).Mat3()
}

// WhiteBalance corrects, or imitates, the colour of a light. The zero value
// changes nothing.
type WhiteBalance struct {
	Temperature float32 // from -100, which is bluer, to 100, which is yellower
	Tint        float32 // from -100, which is greener, to 100, which is more magenta
}

// Declare implements [setting.Declarer].
func (w *WhiteBalance) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "whiteBalance", Help: "Corrects, or imitates, the colour of a light.",
		Settings: []setting.Setting{
			setting.Number{Name: "temperature", Field: &w.Temperature, Min: -100, Max: 100, Help: "From bluer to yellower."},
			setting.Number{Name: "tint", Field: &w.Tint, Min: -100, Max: 100, Help: "From greener to more magenta."},
		},
	}
}

// Check reports a setting that is out of range.
func (w *WhiteBalance) Check() error { return w.Declare().Check() }

var (
	// xyzToCones is the CAT02 matrix of CIECAM02.
	xyzToCones = mgl32.Mat3FromRows(
		mgl32.Vec3{0.7328, 0.4296, -0.1624}, mgl32.Vec3{-0.7036, 1.6975, 0.0061}, mgl32.Vec3{0.0030, 0.0136, 0.9834})
	rgbToCones = xyzToCones.Mul3(mgl32.Mat3FromRows(
		mgl32.Vec3{0.4124, 0.3576, 0.1805}, luminanceWeights, mgl32.Vec3{0.0193, 0.1192, 0.9505}))
)

// RecordEffect implements [blitless.Effect].
func (w *WhiteBalance) RecordEffect(r *blitless.Recorder) {
	now, _ := setting.Follow(r, w)
	var mixer mgl32.Mat3
	eachFrame(r, func() {
		from, to := now.cones(), new(WhiteBalance).cones()
		gains := mgl32.Diag3(mgl32.Vec3{to[0] / from[0], to[1] / from[1], to[2] / from[2]})
		mixer = rgbToCones.Inv().Mul3(gains).Mul3(rgbToCones)
	})
	r.Apply(keepingBlack(pixelStep("whiteBalance", blitless.Mat3("mixer", &mixer))))
}

// cones returns the eye's response to the light that is to look white. That
// starts at D65, and moves along the CIE daylight locus and across it.
func (w *WhiteBalance) cones() mgl32.Vec3 {
	along := w.Temperature / 65 * 0.05
	if along < 0 {
		along *= 2
	}
	x := 0.31271 - along
	y := 2.87*x - 3*x*x - 0.27509507 + w.Tint/65*0.05
	return xyzToCones.Mul3x1(mgl32.Vec3{x / y, 1, (1 - x - y) / y})
}

// LiftGammaGain grades shadows, mid-tones and highlights with three colour
// wheels. The zero value changes nothing.
//
// In each wheel the first three numbers are an sRGB colour, from 0 to 2. Only
// its difference from grey counts. The fourth number, from -1 to 2, makes those
// tones darker or brighter.
type LiftGammaGain struct{ Lift, Gamma, Gain mgl32.Vec4 }

// Declare implements [setting.Declarer].
func (g *LiftGammaGain) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "liftGammaGain", Help: "Grades shadows, mid-tones and highlights.",
		Settings: []setting.Setting{
			setting.Wheel{Name: "lift", Field: &g.Lift, Help: "The shadows' colour wheel: an sRGB colour, and an offset."},
			setting.Wheel{Name: "gamma", Field: &g.Gamma, Help: "The mid-tones' wheel."},
			setting.Wheel{Name: "gain", Field: &g.Gain, Help: "The highlights' wheel."},
		},
	}
}

// Check reports a setting that is out of range.
func (g *LiftGammaGain) Check() error { return g.Declare().Check() }

// RecordEffect implements [blitless.Effect].
func (g *LiftGammaGain) RecordEffect(r *blitless.Recorder) {
	now, _ := setting.Follow(r, g)
	var lift, power, gain mgl32.Vec3
	eachFrame(r, func() {
		lift, gain = wheelOffsets(now.Lift, 0.15), wheelOffsets(now.Gain, 0.8).Add(white)
		for i, offset := range wheelOffsets(now.Gamma, 0.8) {
			power[i] = 1 / max(1+offset, 1e-3)
		}
	})
	r.Apply(pixelStep("liftGammaGain", blitless.Vec3("lift", &lift), blitless.Vec3("power", &power), blitless.Vec3("gain", &gain)))
}

// wheelOffsets returns how far a wheel moves each channel from neutral.
func wheelOffsets(w mgl32.Vec4, strength float32) mgl32.Vec3 {
	c := mgl32.Vec3{blitless.DecodeSRGB(w[0]), blitless.DecodeSRGB(w[1]), blitless.DecodeSRGB(w[2])}.Mul(strength)
	return c.Add(white.Mul(w[3] - c.Dot(luminanceWeights)))
}
