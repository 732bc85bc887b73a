package framefile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/post/cube"
)

// An effectKind makes a new effect with the format's defaults, and the keys that set it.
type effectKind struct {
	name, help string
	create     func(*loader) (blitless.Effect, []field)
}

var effectKinds = []effectKind{
	{"bloom", "A glow around bright light. List it before tonemap.", bloom},
	{"exposure", "Multiplies the picture's light.", exposure},
	{"tonemap", "Brings the scene's light into the display's range.", tonemap},
	{"colorAdjust", "Contrast, a colour filter, hue and saturation.", colorAdjust},
	{"whiteBalance", "Corrects, or imitates, the colour of a light.", whiteBalance},
	{"liftGammaGain", "Grades shadows, mid-tones and highlights.", liftGammaGain},
	{"lut", "Grades with a .cube look-up table. Most belong after tonemap.", lut},
	{"vignette", "Darkens or tints the edges of the view.", vignette},
	{"chromaticAberration", "Parts red, green and blue towards the edges.", chromaticAberration},
	{"lensDistortion", "Bends straight lines as a wide lens does.", lensDistortion},
	{"filmGrain", "Noise that is new in each frame.", filmGrain},
	{"glsl", "An effect of your own.", glsl},
}

func (l *loader) effects(effects *[]blitless.Effect) value {
	return list(blitless.MaxParts, func() value {
		kinds := make([]field, len(effectKinds))
		for i, kind := range effectKinds {
			kinds[i] = key(kind.name, lazy(func() value { return l.effect(kind, effects) }), kind.help)
		}
		return oneOf("an effect", kinds...).then(l.countPart)
	}).shared("effects")
}

func (l *loader) effect(kind effectKind, effects *[]blitless.Effect) value {
	effect, fields := kind.create(l)
	enabled := true
	return object(append(fields, key("enabled", boolean(&enabled), "With false, the frame is as it would be without the effect."))...).then(func(n *node) error {
		if enabled {
			*effects = append(*effects, effect)
		}
		if e, ok := effect.(interface{ Check() error }); ok {
			l.later(n, e.Check) // once any file that it names is loaded
		}
		return nil
	})
}

var (
	light   = span{0, 65504} // all that a half float holds
	percent = span{-100, 100}
)

func bloom(*loader) (blitless.Effect, []field) {
	e := &post.Bloom{Threshold: 0.9, Scatter: 0.7, Levels: 5}
	return e, []field{
		key("threshold", number(&e.Threshold, light), "The linear brightness above which light glows."),
		key("intensity", number(&e.Intensity, span{0, 1000}), "The share of that light which is added as glow.").required(),
		key("scatter", nonzero(&e.Scatter, fraction), "How much of the glow goes far."),
		key("clamp", nonzero(&e.Clamp, light), "The most that one pixel gives."),
		key("tint", nonzeroColor(&e.Tint), "The glow's hue."),
		key("levels", integer(&e.Levels, span{1, 8}), "How many sizes of glow there are."),
	}
}

func exposure(*loader) (blitless.Effect, []field) {
	e := &post.Exposure{}
	return e, []field{key("stops", number(&e.Stops, span{-32, 32}), "Each one doubles the light.").required()}
}

func tonemap(*loader) (blitless.Effect, []field) {
	e := &post.Tonemap{}
	return e, []field{key("curve", enum(&e.Curve, namesOf(post.AgX)...), "The tone curve.")}
}

func colorAdjust(*loader) (blitless.Effect, []field) {
	e := &post.ColorAdjust{}
	return e, []field{
		key("contrast", number(&e.Contrast, percent), "Spreads stops about middle grey."),
		key("colorFilter", nonzeroColor(&e.ColorFilter), "Multiplies the picture."),
		key("hueShift", number(&e.HueShift, span{-180, 180}), "In degrees."),
		key("saturation", number(&e.Saturation, percent), "-100 is grey."),
	}
}

func whiteBalance(*loader) (blitless.Effect, []field) {
	e := &post.WhiteBalance{}
	return e, []field{
		key("temperature", number(&e.Temperature, percent), "From bluer to yellower."),
		key("tint", number(&e.Tint, percent), "From greener to more magenta."),
	}
}

func liftGammaGain(*loader) (blitless.Effect, []field) {
	e := &post.LiftGammaGain{}
	wheel := func(v *mgl32.Vec4) value { return vector("[red, green, blue, offset]", v[:], span{-1, 2}) }
	return e, []field{
		key("lift", wheel(&e.Lift), "The shadows' colour wheel: an sRGB colour, and an offset."),
		key("gamma", wheel(&e.Gamma), "The mid-tones' wheel."),
		key("gain", wheel(&e.Gain), "The highlights' wheel."),
	}
}

func lut(l *loader) (blitless.Effect, []field) {
	e, path, contribution := &post.LUT{}, "", float32(1)
	return e, []field{
		key("file", l.filePath(&path).then(func(n *node) error {
			l.later(n, func() (err error) {
				e.Fade = 1 - contribution
				e.Table, err = l.cache.tables.get(path, cube.Load)
				return err
			})
			return nil
		}), "A .cube file: 1D, 3D, or both.").required(),
		key("contribution", number(&contribution, fraction), "How much of the graded picture is used."),
		key("space", pick(&e.Linear, choice[bool]{"encoded", false}, choice[bool]{"linear", true}), "What the table takes and gives."),
	}
}

func center(place **mgl32.Vec2) field {
	var point mgl32.Vec2
	return key("center", vector("[x, y]", point[:], span{-1, 2}).then(keep(place, &point)), "In fractions of the view, from its top-left.")
}

func vignette(*loader) (blitless.Effect, []field) {
	e := &post.Vignette{Smoothness: 0.2}
	return e, []field{
		key("intensity", number(&e.Intensity, fraction), "How far in it reaches.").required(),
		key("smoothness", nonzero(&e.Smoothness, fraction), "How soft its edge is."),
		key("color", color(&e.Color), "What the edges are multiplied by; black unless it is given."),
		center(&e.Center),
		key("rounded", boolean(&e.Rounded), "A circle, in place of an ellipse of the view's shape."),
	}
}

func chromaticAberration(*loader) (blitless.Effect, []field) {
	e := &post.ChromaticAberration{}
	return e, []field{key("intensity", number(&e.Intensity, fraction), "How far the colours part.").required()}
}

func lensDistortion(*loader) (blitless.Effect, []field) {
	e := &post.LensDistortion{XMultiplier: 1, YMultiplier: 1, Scale: 1}
	return e, []field{
		key("intensity", number(&e.Intensity, span{-1, 1}), "From a pincushion to a barrel.").required(),
		key("xMultiplier", nonzero(&e.XMultiplier, fraction), "The effect's share along x."),
		key("yMultiplier", nonzero(&e.YMultiplier, fraction), "The effect's share along y."),
		center(&e.Center),
		key("scale", number(&e.Scale, span{0.01, 5}), "Zooms in."),
	}
}

func filmGrain(*loader) (blitless.Effect, []field) {
	e := &post.FilmGrain{Response: 0.8, Size: 1.5}
	return e, []field{
		key("intensity", number(&e.Intensity, fraction), "How strong the noise is.").required(),
		key("response", number(&e.Response, fraction), "How much bright areas are spared."),
		key("size", number(&e.Size, span{1, 16}), "Of a grain, in output pixels."),
	}
}
