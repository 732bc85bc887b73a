package graph

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

// Runner executes plans on a device. It owns the textures and programs that
// they share. It is for one goroutine at a time.
type Runner struct {
	device    gpu.Device
	pool      map[poolKey]*pooled
	histories map[poolKey]history
	programs  map[programKey]*cachedProgram
	frame     int

	// These are fields so that a frame allocates nothing.
	globals Frame
	pass    gpu.Pass
	context Context
}

// Frame is what one run of a plan needs.
type Frame struct {
	Target           gpu.Target
	Time, PaperWhite float32
	// Pin keeps the plan's textures, however long they lie idle, until [Runner.Unpin].
	Pin bool
	// After, if set, is called for each pass that ran, once its render pass has ended.
	After func(Ran) error
}

// Ran describes a pass that has run.
type Ran struct {
	Pass int // an index into [Report.Passes]
	// Color is where its colour can be read from, or nil.
	Color   gpu.Target
	Area    image.Rectangle
	Origin  gpu.Origin
	Content shader.Content
}

// NewRunner returns a runner for a device.
func NewRunner(device gpu.Device) *Runner {
	return &Runner{
		device: device, pool: map[poolKey]*pooled{},
		histories: map[poolKey]history{}, programs: map[programKey]*cachedProgram{},
	}
}

// Close frees the runner's textures and programs.
func (r *Runner) Close() {
	r.Unpin()
	r.sweep(math.MaxInt)
	for len(r.programs) > 0 {
		r.evictProgram()
	}
}

// Run executes a plan. The caller holds the device's lock.
func (r *Runner) Run(plan *Plan, frame Frame) error {
	r.frame++
	r.globals = frame
	defer r.sweep(r.frame - idleFrames + 1)
	if err := r.bindTextures(plan); err != nil {
		return err
	}
	for i := range plan.renderPasses {
		rp := &plan.renderPasses[i]
		if when := rp.passes[0].when; when != nil && !*when {
			continue
		}
		if err := r.run(rp, i); err != nil {
			return err
		}
		if err := r.notify(rp); err != nil {
			return err
		}
	}
	for _, res := range plan.resources {
		if res.role == Persistent {
			r.swapHistory(res)
		}
	}
	return nil
}

func (r *Runner) bindTextures(plan *Plan) (err error) {
	for _, s := range plan.slots {
		if s.texture == nil || s.texture.Texture == nil {
			if s.texture, _, err = r.borrow(poolKey{desc: s.desc, nth: s.nth}, s.label); err != nil {
				return err
			}
		}
	}
	for _, res := range plan.resources {
		if res.role == Previous {
			continue // bound with its other half
		}
		res.size, res.written = res.desc.Extent.Now(), false
		switch res.role {
		case Transient:
			res.texture = r.use(res.slot.texture, r.globals.Pin)
		case Imported:
			res.texture, err = res.fetch()
		case Persistent:
			err = r.bindHistory(res, r.globals.Pin)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) run(rp *renderPass, index int) error {
	switch first := rp.passes[0]; first.kind {
	case Resolving:
		src := first.reads[0].resource
		return r.device.Resolve(first.color.resource.texture, src.texture, src.role == Transient && src.last == index)
	case Exporting:
		return first.export(first.reads[0].resource.texture)
	}
	r.describe(rp)
	enc, err := r.device.Begin(&r.pass)
	if err != nil {
		return fmt.Errorf("pass %q: %w", rp.passes[0].name, err)
	}
	ended := false
	defer func() {
		if !ended { // a drawer panicked, and whoever recovers needs the device back
			_ = enc.End()
		}
	}()
	var last *pass
	for _, last = range rp.passes {
		if err = r.runPass(last, enc); err != nil {
			break
		}
	}
	ended = true
	if endErr := enc.End(); err == nil {
		err = endErr
	}
	if err == nil || errors.As(err, new(*shader.Error)) {
		return err
	}
	return fmt.Errorf("pass %q: %w", last.name, err)
}

// describe fills in r.pass.
func (r *Runner) describe(rp *renderPass) {
	first, lead := rp.passes[0], rp.color
	if lead.resource == nil {
		lead = rp.depth
	}
	r.pass = gpu.Pass{
		Label: first.name, Area: lead.area(), Origin: lead.resource.desc.Origin, Raw: first.raw,
		Color: gpu.Attachment{Load: rp.colorActions.load, Store: rp.colorActions.store},
		Depth: gpu.Attachment{Load: rp.depthActions.load, Store: rp.depthActions.store},
	}
	if first.clear != nil {
		if r.pass.ClearColor = *first.clear; first.content.Opaque {
			r.pass.ClearColor[3] = 1
		}
	}
	if lead.resource.role == Output {
		r.pass.Target = r.globals.Target
		return
	}
	if res := rp.color.resource; res != nil {
		r.pass.Color.Texture, res.written = res.texture, true
	}
	if res := rp.depth.resource; res != nil {
		r.pass.Depth.Texture, res.written = res.texture, true
	}
}

func (r *Runner) runPass(p *pass, enc gpu.Encoder) (err error) {
	c, color := &r.context, p.color.resource
	*c = Context{
		Encoder: enc, Viewport: r.pass.Area, Origin: r.pass.Origin, Space: p.content.Space,
		KeepAlpha: color != nil && p.content.Opaque && !p.covers && (color.role == Output || color.exposed),
		runner:    r, pass: p, scratch: c.scratch,
	}
	// The pass before may have left anything.
	enc.SetViewport(c.Viewport)
	enc.SetScissor(c.Viewport)
	enc.SetState(gpu.State{NoAlpha: c.KeepAlpha})
	if p.kind == Drawing {
		if p.draw.Run == nil {
			return nil
		}
		return p.draw.Run(c)
	}
	if !p.program.usable() {
		if p.program, err = r.chainProgram(p); err != nil {
			return err
		}
	}
	if err := c.bind(p.program); err != nil {
		return err
	}
	enc.Draw(gpu.Draw{Count: 3})
	return nil
}

// notify tells the frame's observer of a render pass's passes.
func (r *Runner) notify(rp *renderPass) error {
	if r.globals.After == nil {
		return nil
	}
	for _, p := range rp.passes {
		ran := Ran{Pass: p.index, Content: p.content}
		if res := p.color.resource; res != nil && p.kind != Resolving && rp.colorActions.store == gpu.Save {
			ran.Area, ran.Origin = p.color.area(), res.desc.Origin
			if res.role == Output {
				ran.Color = r.globals.Target
			} else if res.desc.Samples == 1 {
				ran.Color = &gpu.TextureTarget{Texture: res.texture}
			}
		}
		if err := r.globals.After(ran); err != nil {
			return err
		}
	}
	return nil
}
