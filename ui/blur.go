package ui

import (
	"image"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

// panel is a frosted rectangle. As in CSS, it blurs only what lies beneath it,
// so panels side by side do not depend on each other.
type panel struct {
	quad     quad
	index    int // of the quad in the buffer
	bounds   image.Rectangle
	sigma    float32
	opacity  float32
	features features
}

// kernel is how a panel is blurred: its pixels are averaged in square blocks,
// and the blocks are blurred across and then down.
type kernel struct {
	pixels image.Rectangle
	block  int
	// blocks is their place in a texture of half the view's size. It lies within
	// the panel's own share of that, so all of a stage's panels fit.
	blocks image.Rectangle
	sigma  float32 // in blocks
}

// maxBlock bounds the taps of one fragment, which a GPU runs one after another.
const maxBlock = 16

func (l *layout) kernelOf(p *panel) kernel {
	sigma := p.sigma * float32(l.pixels.Y) / float32(l.size.Y)
	k := kernel{pixels: resized(p.bounds, l.size, l.pixels), block: min(max(int(sigma/4)*2, 2), maxBlock)}
	count := k.pixels.Size().Div(k.block)
	k.blocks = image.Rect(0, 0, max(count.X, 1), max(count.Y, 1)).Add(k.pixels.Min.Div(2))
	// Averaging a block and enlarging it again have a variance of a quarter.
	inBlocks := float64(sigma) / float64(k.block)
	k.sigma = float32(math.Sqrt(max(inBlocks*inBlocks-0.25, 0.01)))
	return k
}

var (
	shrinkProgram   = blurProgram("shrink.glsl")
	gaussianProgram = blurProgram("gaussian.glsl")
)

func blurProgram(name string) *shader.Program {
	return &shader.Program{Name: "backdrop blur", Vertex: []shader.File{shader.FullScreen}, Fragment: []shader.File{glsl(name)}}
}

// recordPanels records a stage's blur, and the draw that shows it.
func (p *painter) recordPanels(r *blitless.Recorder, index int) {
	s, showing := &p.layout.stages[index], new(bool)
	r.EachFrame(func() error {
		*showing = len(s.panels) > 0
		return nil
	})
	picture, format := r.Backdrop(), gpu.SRGBA8
	if r.Caps().FloatTargets {
		format = gpu.RGBA16F
	}
	for _, step := range []blurStep{
		{name: "backdrop shrink", program: shrinkProgram},
		{name: "backdrop blur across", program: gaussianProgram, direction: [2]float32{1, 0}},
		{name: "backdrop blur down", program: gaussianProgram, direction: [2]float32{0, 1}},
	} {
		desc := blitless.TextureDesc{Name: step.name, Like: picture, Format: format}
		if step.program == shrinkProgram {
			desc.Halvings = 1
		}
		result := r.NewTexture(desc)
		r.Draw(blitless.Draw{
			Name: step.name, Why: "a frosted panel shows a blurred copy of what is beneath it",
			Color: result, When: showing, Version: p.currentVersion,
			Inputs: []blitless.Input{{Name: "picture", From: picture, Sampler: gpu.Sampler{Min: gpu.Nearest, Mag: gpu.Nearest}}},
			Run:    func(c *blitless.DrawContext) error { return p.blur(c, &step, s.panels) },
		})
		picture = result
	}
	r.Draw(blitless.Draw{
		Name: "frosted panels", Color: r.Color(), SceneDepth: p.occludes, Version: p.currentVersion,
		Inputs: []blitless.Input{{Name: "blurred", From: picture}},
		Run:    func(c *blitless.DrawContext) error { return p.drawPanels(c, s.panels) },
	})
}

type blurStep struct {
	name      string
	program   *shader.Program
	direction [2]float32
}

func (p *painter) blur(c *blitless.DrawContext, step *blurStep, panels []panel) error {
	if c.Warming && len(panels) == 0 {
		panels = []panel{{bounds: image.Rectangle{Max: p.layout.size}, sigma: 1}}
	}
	if err := c.Use(step.program); err != nil {
		return err
	}
	for i := range panels {
		k := p.layout.kernelOf(&panels[i])
		k.set(c)
		c.Set("direction", step.direction[:]...)
		c.Clip(k.blocks)
		if err := c.Fill(step.program); err != nil {
			return err
		}
	}
	return nil
}

func (k *kernel) set(c *blitless.DrawContext) {
	pixels, blocks := corners(k.pixels), corners(k.blocks)
	c.Set("pixels", pixels[:]...)
	c.Set("blocks", blocks[:]...)
	c.Set("block", float32(k.block))
	c.Set("sigma", k.sigma)
}

func (p *painter) drawPanels(c *blitless.DrawContext, panels []panel) error {
	if c.Warming {
		if err := p.warm(c, shaped|frosted); err != nil {
			return err
		}
	}
	for i := range panels {
		shown := &panels[i]
		if err := p.use(c, variant{features: shown.features}); err != nil {
			return err
		}
		k := p.layout.kernelOf(shown)
		k.set(c)
		c.Set("opacity", shown.opacity)
		if err := p.drawQuads(c, shown.index, 1); err != nil {
			return err
		}
	}
	return nil
}
