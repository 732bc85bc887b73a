package opengl

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/blitless/blitless/gpu"
)

// encoder is the device's one open pass. Its setters only take notes, and each
// draw brings GL up to date through the cache. So objects can be made, and
// foreign code can run, at any point of a pass.
type encoder struct {
	device  *Device
	open    bool
	foreign bool // foreign code is running
	err     error

	label                      string
	surface                    surface
	area, viewport, scissor    image.Rectangle
	raw                        bool
	origin                     gpu.Origin
	discardColor, discardDepth bool

	state    gpu.State
	program  *program
	textures [gpu.MaxSamplers]textureSlot
	blocks   [maxBlocks]blockSlot
}

// Begin implements [gpu.Device].
func (d *Device) Begin(p *gpu.Pass) (gpu.Encoder, error) {
	if err := d.lockOutsidePass(); err != nil {
		return nil, err
	}
	s, err := d.surfaceOfPass(p)
	if err == nil {
		err = d.checkPass(p, &s)
	}
	if err != nil {
		d.Unlock()
		return nil, fmt.Errorf("gpu: pass %q: %w", p.Label, err)
	}
	d.stats.Passes++
	e := &d.encoder
	*e = encoder{
		device: d, open: true, label: p.Label, surface: s,
		area: p.Area, viewport: p.Area, scissor: p.Area, raw: p.Raw, origin: p.Origin,
		discardColor: p.Color.Store == gpu.Discard, discardDepth: p.Depth.Store == gpu.Discard,
	}
	if d.has.labels {
		d.send(glPushDebugGroup, d.label[:], glDebugSourceApplication, 0, copy(d.label[:], p.Label), dataArg)
	}
	d.invalidate(&e.surface, p.Area, p.Color.Load == gpu.DontCare, p.Depth.Load == gpu.DontCare)
	d.bindSurface(&e.surface, p.Area, p.Raw)
	if p.Color.Load == gpu.Clear && s.format != 0 {
		d.clearColor(p.ClearColor)
	}
	if p.Depth.Load == gpu.Clear && s.depth {
		d.clearDepth(1)
	}
	return e, nil
}

func (d *Device) surfaceOfPass(p *gpu.Pass) (surface, error) {
	if (p.Target != nil) == (p.Color.Texture != nil || p.Depth.Texture != nil) {
		return surface{}, errors.New("it must have either a Target or textures to draw to")
	}
	if p.Target != nil {
		t, err := d.ownTarget(p.Target)
		if err != nil {
			return surface{}, err
		}
		return t.surface, nil
	}
	color, colorErr := d.viewOf(&p.Color, false)
	depth, depthErr := d.viewOf(&p.Depth, true)
	if err := cmp.Or(colorErr, depthErr); err != nil {
		return surface{}, err
	}
	return d.surfaceOf(attachments{color, depth})
}

func (d *Device) viewOf(a *gpu.Attachment, depth bool) (view, error) {
	if a.Texture == nil {
		return view{}, nil
	}
	t, err := own[*texture](d, a.Texture, "texture")
	if err != nil {
		return view{}, err
	}
	if depth != (t.desc.Format == gpu.Depth24) {
		return view{}, fmt.Errorf("texture %q is %v; Depth takes Depth24, and Color the other formats", t.label, t.desc.Format)
	}
	return view{t, a.Level, a.Layer}, cmp.Or(t.checkImage(a.Level, a.Layer), d.drawable(t.desc.Format))
}

func (d *Device) checkPass(p *gpu.Pass, s *surface) error {
	switch {
	case p.Area.Empty() || !p.Area.In(bounds(s.size)):
		return fmt.Errorf("its Area %v is empty, or is not within the attachments' size %v", p.Area, s.size)
	case max(p.Color.Load, p.Depth.Load) > gpu.DontCare || max(p.Color.Store, p.Depth.Store) > gpu.Discard || p.Origin > gpu.BottomLeft:
		return errors.New("a Load, a Store or the Origin is unknown")
	case p.Raw && s.format == gpu.SRGBA8 && !d.caps.SRGBWriteControl:
		return errors.New("it is Raw, which needs sRGB write control, and this device has none")
	}
	return nil
}

// fail keeps the pass's first error.
func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

var errPassEnded = fmt.Errorf("the pass has ended: %w", gpu.ErrClosed)

// enter makes sure that GL can be called for the pass. If it returns nil, the
// caller must release the device's binding.
func (e *encoder) enter() error {
	switch {
	case !e.open:
		return errPassEnded
	case e.foreign:
		return errors.New("the encoder was used inside its own Foreign")
	}
	return e.device.binding.reacquire()
}

func (e *encoder) Foreign(f func() error) error {
	if err := e.enter(); err != nil {
		e.fail(err)
		return err
	}
	d, s := e.device, &e.device.state
	defer d.binding.release()
	if err := cmp.Or(e.err, d.usable()); err != nil {
		return err
	}
	d.bindSurface(&e.surface, e.area, e.raw)
	s.readFramebuffer.setInt(e.surface.framebuffer)
	s.viewport.setRect(e.viewport)
	defer s.drawFramebuffer.lend().end()
	defer s.readFramebuffer.lend().end()
	defer s.viewport.lend().end()
	defer s.srgb.lend().end()
	if e.area != bounds(e.surface.size) { // there are pixels to protect
		defer s.scissorTest.lend().end()
		defer s.scissor.lend().end()
	}
	e.foreign = true
	defer func() { e.foreign = false }()
	err := d.runForeign(f)
	e.fail(err)
	return err
}

func (e *encoder) End() error {
	if err := e.enter(); err != nil {
		return err
	}
	d := e.device
	d.invalidate(&e.surface, e.area, e.discardColor, e.discardDepth)
	if d.has.labels {
		d.call(glPopDebugGroup)
	}
	err := cmp.Or(d.takeFault(), e.err)
	if err != nil {
		err = fmt.Errorf("gpu: pass %q: %w", e.label, err)
	}
	e.open = false
	d.binding.release()
	d.Unlock() // Begin's
	return err
}
