package scene

import (
	"fmt"
	"image"
	"math/bits"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/shader"
)

// glass is where one camera's transmissive parts are in this frame.
type glass struct {
	inSight bool
	nearest float32 // the distance of the nearest one's middle
	// blurLevels is how many halvings of the picture rough glass can read, or zero.
	blurLevels int
	area       glassArea
	areas      uint64 // how many times that has changed
}

// shadeFunc records a draw on the camera's colour and depth.
type shadeFunc func(name string, run func(*blitless.DrawContext) error, inputs []blitless.Input)

// recordGlass records the transmissive parts, if the scene has any, and the copy
// of the picture that shows through them.
func (c *camera) recordGlass(r *blitless.Recorder, needs survey, shade shadeFunc, shadow []blitless.Input) {
	if !needs.glass {
		return
	}
	if needs.blends {
		shade("transparent behind glass", c.drawBehindGlass, shadow)
	}
	picture := r.Color()
	if c.view.Native {
		picture = r.Backdrop()
	}
	size, _ := r.SizeFunc(picture)
	r.EachFrame(func() error { c.findGlass(size()); return nil })
	behind := r.NewTexture(blitless.TextureDesc{Name: "behind glass", Like: picture, Packable: true})
	c.fill(r, "copy for transmission", "a transmissive material shows the picture behind it, and cannot sample the one that it is drawn on",
		behind, c.fillLevel(0, stretchProgram), blitless.Input{Name: "picture", From: picture, Sampler: tableSampler})
	inputs := []blitless.Input{{Name: "sceneBehind", From: behind}}
	if needs.roughGlass {
		inputs = append(inputs, blitless.Input{Name: "sceneBlurs", From: c.recordBlurs(r, behind)})
	}
	shade("glass", c.drawGlass, append(inputs, shadow...))
}

// fill records a draw that gives a texture all that glass will read of it, while any is in sight.
func (c *camera) fill(r *blitless.Recorder, name, why string, dst blitless.Texture, run func(*blitless.DrawContext) error, inputs ...blitless.Input) {
	r.Draw(blitless.Draw{
		Name: name, Why: why, Color: dst, Inputs: inputs, Covers: true, When: &c.glass.inSight,
		AnyView: true, Version: func() uint64 { return c.glass.areas }, Run: run,
	})
}

// areaToDraw is everything in a warm-up, which must use each program and texture.
func (g *glass) areaToDraw(ctx *blitless.DrawContext) glassArea {
	if ctx.Warming {
		return glassArea{high: mgl32.Vec2{1, 1}, lastLevel: g.blurLevels}
	}
	return g.area
}

// fillLevel draws one level of blur. Level 0 is the sharp copy.
func (c *camera) fillLevel(level int, program *shader.Program) func(*blitless.DrawContext) error {
	return func(ctx *blitless.DrawContext) error {
		area := c.glass.areaToDraw(ctx)
		if level > area.lastLevel {
			return nil
		}
		ctx.Clip(area.in(ctx.Viewport.Size()))
		return ctx.Fill(program)
	}
}

// fillAtlas draws each level's part of the atlas of blurs.
func (c *camera) fillAtlas(program *shader.Program) func(*blitless.DrawContext) error {
	return func(ctx *blitless.DrawContext) error {
		area := c.glass.areaToDraw(ctx)
		for level := firstBlurLevel; level <= area.lastLevel; level++ {
			ctx.Clip(area.inAtlas(level).in(ctx.Viewport.Size()))
			if err := ctx.Fill(program); err != nil {
				return err
			}
		}
		return nil
	}
}

var halveProgram = &shader.Program{Name: "halve", Vertex: []shader.File{shader.FullScreen}, Fragment: []shader.File{source("halve.glsl")}}

// firstBlurLevel is the largest level in the atlas. Lighter blurs mix it with the sharp picture.
const firstBlurLevel = 2

// recordBlurs halves a picture again and again, and packs the levels side by side
// into one texture, so that they take one sampler. transmission.glsl has the layout.
func (c *camera) recordBlurs(r *blitless.Recorder, picture blitless.Texture) (atlas blitless.Texture) {
	const why = "a rough transmissive material blurs what lies behind it"
	c.glass.blurLevels = blurLevelsFor(r.Size(picture))
	var levels []blitless.Input
	var pick strings.Builder
	larger := picture
	for level := 1; level <= c.glass.blurLevels; level++ {
		name := fmt.Sprint("transmission blur ", level)
		smaller := r.NewTexture(blitless.TextureDesc{Name: name, Like: picture, Halvings: level, Packable: true})
		c.fill(r, name, why, smaller, c.fillLevel(level, halveProgram), blitless.Input{Name: "picture", From: larger})
		larger = smaller
		if level >= firstBlurLevel {
			levels = append(levels, blitless.Input{Name: fmt.Sprint("level", level), From: smaller})
			fmt.Fprintf(&pick, " if (level <= %d.0) return level%[1]d(uv);", level)
		}
	}
	atlas = r.NewTexture(blitless.TextureDesc{Name: "transmission blurs", Like: picture, Halvings: 1, Packable: true})
	c.fill(r, "pack transmission blurs", why, atlas, c.fillAtlas(&shader.Program{
		Name: "pack blurs", Vertex: []shader.File{shader.FullScreen},
		Fragment: []shader.File{{Name: "levels", Text: "#define PICK_LEVEL" + pick.String() + "\n"}, source("packblurs.glsl")},
	}), levels...)
	return atlas
}

// blurLevelsFor stops at a level that is still a few texels high and wide.
func blurLevelsFor(size image.Point) int {
	const most = 9
	return min(max(bits.Len(uint(min(size.X, size.Y)))-3, firstBlurLevel), most)
}

func (it *item) transmits() bool { return it.batch.material.transmits() }

func (c *camera) findGlass(size image.Point) {
	q := c.gather(0, (*item).transmits)
	c.glass.inSight, c.glass.nearest = len(q.items) > 0, huge
	for _, e := range q.items {
		c.glass.nearest = min(c.glass.nearest, e.depth)
	}
	if area := c.findGlassArea(q.items, size); area != c.glass.area {
		c.glass.area, c.glass.areas = area, c.glass.areas+1
	}
}

// behindGlass reports whether a blended item must be in the picture that glass
// shows. Drawn later, it would fail the depth test there.
func (c *camera) behindGlass(e queued) bool { return c.glass.inSight && e.depth > c.glass.nearest }

func (c *camera) drawBehindGlass(ctx *blitless.DrawContext) error {
	q := c.gather(0, (*item).blends)
	q.drop(func(e queued) bool { return !c.behindGlass(e) })
	q.farFirst()
	return c.paint(ctx, q, blendedPass)
}

func (c *camera) drawGlass(ctx *blitless.DrawContext) error {
	q := c.gather(0, (*item).transmits)
	q.farFirst()
	return c.paint(ctx, q, glassPass)
}
