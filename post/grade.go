package post

import (
	"cmp"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
	"github.com/go-gl/mathgl/mgl32"
)

// Exposure multiplies the picture's light.
type Exposure struct {
	Stops float32 // each one doubles it; from -32 to 32
}

// Check reports a setting that is out of range.
func (e *Exposure) Check() error { return check.Range("exposure: stops", e.Stops, -32, 32) }

// RecordEffect implements [blitless.Effect].
func (e *Exposure) RecordEffect(r *blitless.Recorder) {
	var gain float32
	eachFrame(r, e.Check, func() { gain = exp2(e.Stops) })
	r.Apply(pixelStep("exposure", blitless.Float("gain", &gain)))
}

// ColorAdjust changes contrast, then filters, turns and saturates colours.
// The zero value changes nothing.
type ColorAdjust struct {
	Contrast    float32        // from -100 to 100; it spreads stops about middle grey
	ColorFilter blitless.Color // multiplies the picture; zero means white
	HueShift    float32        // from -180 to 180 degrees; 120 takes red to green
	Saturation  float32        // from -100, which is grey, to 100
}

// Check reports a setting that is out of range.
func (a *ColorAdjust) Check() error {
	return cmp.Or(
		check.Range("colorAdjust: contrast", a.Contrast, -100, 100),
		checkTint("colorAdjust: colorFilter", a.ColorFilter),
		check.Range("colorAdjust: hueShift", a.HueShift, -180, 180),
		check.Range("colorAdjust: saturation", a.Saturation, -100, 100),
	)
}

const middleGrey = 0.18

// RecordEffect implements [blitless.Effect].
func (a *ColorAdjust) RecordEffect(r *blitless.Recorder) {
	var power float32
	var mixer mgl32.Mat3
	eachFrame(r, a.Check, func() {
		power = 1 + a.Contrast/100
		pivot := exp2(log2(middleGrey) * (1 - power))
		filter := mgl32.Diag3(rgbOrWhite(a.ColorFilter).Mul(pivot))
		mixer = saturating(1 + a.Saturation/100).Mul3(turningHue(a.HueShift)).Mul3(filter)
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

// Check reports a setting that is out of range.
func (w *WhiteBalance) Check() error {
	return cmp.Or(
		check.Range("whiteBalance: temperature", w.Temperature, -100, 100),
		check.Range("whiteBalance: tint", w.Tint, -100, 100),
	)
}

var (
	// xyzToCones is the CAT02 matrix of CIECAM02.
	xyzToCones = mgl32.Mat3FromRows(
		mgl32.Vec3{0.7328, 0.4296, -0.1624}, mgl32.Vec3{-0.7036, 1.6975, 0.0061}, mgl32.Vec3{0.0030, 0.0136, 0.9834})
	rgbToCones = xyzToCones.Mul3(mgl32.Mat3FromRows(
		mgl32.Vec3{0.4124, 0.3576, 0.1805}, luminanceWeights, mgl32.Vec3{0.0193, 0.1192, 0.9505}))
)

// RecordEffect implements [blitless.Effect].
func (w *WhiteBalance) RecordEffect(r *blitless.Recorder) {
	var mixer mgl32.Mat3
	eachFrame(r, w.Check, func() {
		from, to := w.cones(), new(WhiteBalance).cones()
		gains := mgl32.Diag3(mgl32.Vec3{to[0] / from[0], to[1] / from[1], to[2] / from[2]})
		mixer = rgbToCones.Inv().Mul3(gains).Mul3(rgbToCones)
	})
	r.Apply(pixelStep("whiteBalance", blitless.Mat3("mixer", &mixer)))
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
// In each wheel the first three numbers are an sRGB colour, from 0 to 2, of
// which only the difference from grey counts. The fourth, from -1 to 2, makes
// that range darker or brighter.
type LiftGammaGain struct{ Lift, Gamma, Gain mgl32.Vec4 }

// Check reports a setting that is out of range.
func (g *LiftGammaGain) Check() error {
	return cmp.Or(
		checkWheel("liftGammaGain: lift", g.Lift),
		checkWheel("liftGammaGain: gamma", g.Gamma),
		checkWheel("liftGammaGain: gain", g.Gain),
	)
}

func checkWheel(setting string, w mgl32.Vec4) error {
	return cmp.Or(check.Range(setting, w[0], 0, 2), check.Range(setting, w[1], 0, 2), check.Range(setting, w[2], 0, 2), check.Range(setting, w[3], -1, 2))
}

// RecordEffect implements [blitless.Effect].
func (g *LiftGammaGain) RecordEffect(r *blitless.Recorder) {
	var lift, power, gain mgl32.Vec3
	eachFrame(r, g.Check, func() {
		lift, gain = wheelOffsets(g.Lift, 0.15), wheelOffsets(g.Gain, 0.8).Add(white)
		for i, offset := range wheelOffsets(g.Gamma, 0.8) {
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
