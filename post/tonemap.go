package post

import (
	"github.com/blitless/blitless"
	"github.com/blitless/blitless/post/setting"
)

// Tonemap compresses the scene's light into the display's range. On an HDR output,
// shadows and mid-tones look as they do in SDR, and highlights reach up to the
// display's peak.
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

var curveNames = []string{Neutral: "neutral", Reinhard: "reinhard", ACES: "aces", AgX: "agx"}

func (c Curve) String() string { return nameOf(c, curveNames) }

// Declare implements [setting.Declarer].
func (t *Tonemap) Declare() setting.Declaration {
	return setting.Declaration{
		Name: "tonemap", Help: "Brings the scene's light into the display's range.",
		Settings: []setting.Setting{
			setting.Choice{Name: "curve", Field: (*uint8)(&t.Curve), Names: curveNames, Help: "The tone curve."},
		},
	}
}

// Check reports a setting that is out of range.
func (t *Tonemap) Check() error { return t.Declare().Check() }

// RecordEffect implements [blitless.Effect].
func (t *Tonemap) RecordEffect(r *blitless.Recorder) {
	if _, ok := setting.Follow(r, t); !ok {
		return
	}
	step := withPower(r, pixelStep("tonemap", blitless.Float("headroom", &r.View().Headroom)))
	step.Includes = append(step.Includes, constant("hdr", r.View().HDR), glsl("shoulder"), glsl("curve_"+t.Curve.String()))
	step.MapsTones, step.KeepsBlack = true, true
	r.Apply(step)
}
