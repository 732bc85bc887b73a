package post

import (
	"fmt"

	"github.com/blitless/blitless"
)

// Tonemap brings the scene's light into the display's range. On an HDR output,
// shadows and mid-tones stay as they are in SDR, and highlights go on up to
// the display's peak.
type Tonemap struct {
	Curve Curve // picks the shader
}

// Curve is a tone curve.
type Curve uint8

// The curves.
const (
	// Neutral is Khronos PBR Neutral, which keeps the hue and saturation of
	// all but highlights.
	Neutral Curve = iota
	// Reinhard is x/(1+x) on each channel.
	Reinhard
	// ACES is a fit of the ACES 1 rendering and sRGB output transforms: a
	// filmic look with strong contrast.
	ACES
	// AgX takes bright colours smoothly to white, with little shift of hue.
	AgX
)

var curveNames = [...]string{Neutral: "neutral", Reinhard: "reinhard", ACES: "aces", AgX: "agx"}

func (c Curve) String() string {
	if int(c) >= len(curveNames) {
		return "unknown"
	}
	return curveNames[c]
}

// Check reports a setting that is out of range.
func (t *Tonemap) Check() error {
	if int(t.Curve) >= len(curveNames) {
		return fmt.Errorf("tonemap: curve is %d, but must be one of %v", t.Curve, curveNames)
	}
	return nil
}

// RecordEffect implements [blitless.Effect].
func (t *Tonemap) RecordEffect(r *blitless.Recorder) {
	blitless.Watch(r, &t.Curve)
	if err := t.Check(); err != nil {
		r.Fail(err)
		return
	}
	step := withPower(r, pixelStep("tonemap", blitless.Float("headroom", &r.View().Headroom)))
	step.Includes = append(step.Includes, constant("hdr", r.View().HDR), glsl("shoulder"), glsl("curve_"+t.Curve.String()))
	step.MapsTones = true
	r.Apply(step)
}
