package ebiten3d

import (
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
)

// View draws frames on Ebitengine's images. The zero value is ready to use.
//
// Call its methods from the game's Update or Draw. A view remembers the frame
// before, as temporal effects need, so give each moving picture its own.
type View struct {
	// Transparent lays the frame over what the image holds, by the frame's
	// alpha. Otherwise the frame replaces it.
	Transparent bool
	// Dither hides the banding of smooth gradients.
	Dither bool
	// ForceReadBack rules out the direct route, if it is set before the first frame.
	ForceReadBack bool
	// Wait makes the read-back route wait for every picture. Set it for an image
	// that is drawn on only when its picture changes. Otherwise the last of a
	// quick series may never show, as no later call brings it.
	Wait bool

	pipe    *blitless.Pipeline
	device  *opengl.Device
	host    *hostContext // nil if the device has a context of its own
	surface surface
	screen  borrowedScreen
	route   Route
	reason  string
	inPlace bool // the last frame was rendered on the screen itself
	options ebiten.DrawImageOptions
}

// surface is what a route renders to.
type surface interface {
	// prepare returns a target of the given size that is free to be drawn on.
	prepare(size image.Point) (gpu.Target, error)
	// show draws on dst what was rendered to the target. Unless wait is set, it
	// may draw an earlier picture to keep from waiting for the GPU.
	show(dst *ebiten.Image, options *ebiten.DrawImageOptions, wait bool) error
	release()
}

// Draw renders a frame over the whole of dst, at dst's size. That can be the
// screen, any other image, or a sub-image. The frame comes after all that was
// drawn on dst before the call, and beneath all that is drawn later.
//
// The read-back route waits for the GPU whenever dst is not the image of the
// call before, so keep a sub-image instead of making it anew in each frame. It
// also waits after a pause of a tenth of a second. To put two pictures on one
// image in one frame on that route, use two views or set [View.Wait].
func (v *View) Draw(dst *ebiten.Image, frame *blitless.Frame) error {
	claimScreen(dst)
	return v.recovering(func() error { return v.drawCopy(dst, frame) })
}

// DrawFirst is [View.Draw] for the frame that lies beneath all else on the
// screen. The direct route renders it on the screen itself, which saves a
// full-screen copy. That needs a game that was started with [RunGame] or
// [RunGameWithOptions] and has called [ebiten.SetScreenClearedEveryFrame] with
// false, and a view that is not Transparent. In any other case DrawFirst is the
// same as Draw.
//
// Call it before anything draws on the screen, or from it, in this frame.
// Ebitengine queues its drawing, so an earlier Fill or Clear would hide the frame.
func (v *View) DrawFirst(screen *ebiten.Image, frame *blitless.Frame) error {
	if !claimScreen(screen) || v.Transparent {
		return v.Draw(screen, frame)
	}
	return v.recovering(func() error { return v.drawInPlace(screen, frame) })
}

// recovering calls draw, and once more with a new device if the old one is lost.
func (v *View) recovering(draw func() error) error {
	err := draw()
	if errors.Is(err, gpu.ErrDeviceLost) {
		v.Close()
		return draw()
	}
	return err
}

func (v *View) drawInPlace(screen *ebiten.Image, frame *blitless.Frame) error {
	if err := v.ensureOpen(); err != nil {
		return err
	}
	if v.route == Direct && v.screen.image != screen {
		if err := v.screen.borrow(v.device, v.host, screen); err != nil {
			return fmt.Errorf("ebiten3d: %w", err)
		}
		v.surface.release() // Warm or Draw may have left a texture as large as the screen
	}
	if v.route != Direct || v.screen.target == nil {
		return v.drawCopy(screen, frame)
	}
	v.inPlace = true
	v.screen.markChanged()
	return v.pipe.Render(frame, blitless.Output{Target: v.screen.target, Dither: v.Dither})
}

func (v *View) drawCopy(dst *ebiten.Image, frame *blitless.Frame) error {
	v.inPlace = false
	bounds := dst.Bounds()
	if bounds.Empty() {
		return nil
	}
	out, err := v.output(bounds.Size())
	if err != nil {
		return err
	}
	if err := v.pipe.Render(frame, out); err != nil {
		return err
	}
	// Both sides hold sRGB-encoded colour, with alpha multiplied in afterwards.
	v.options = ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	if v.Transparent {
		v.options.Blend = ebiten.BlendSourceOver
	}
	v.options.GeoM.Translate(float64(bounds.Min.X), float64(bounds.Min.Y))
	return v.surface.show(dst, &v.options, v.Wait)
}

// Warm is [blitless.Pipeline.Warm] for frames that will be drawn on dst, or on
// any image of its size. It leaves dst as it is.
func (v *View) Warm(dst *ebiten.Image, frame *blitless.Frame) error {
	if dst.Bounds().Empty() {
		return nil
	}
	out, err := v.output(dst.Bounds().Size())
	if err != nil {
		return err
	}
	if v.inPlace {
		defer v.surface.release() // the frames to come need no texture of ours
	}
	return v.pipe.Warm(frame, out)
}

// Pipeline returns the view's pipeline, for its plan, its timings and its
// captures. It has no device until the first Draw or Warm.
func (v *View) Pipeline() *blitless.Pipeline {
	if v.pipe == nil {
		v.pipe = blitless.New(nil)
	}
	return v.pipe
}

// Route returns the route that the view takes, and the reason for it.
func (v *View) Route() (route Route, reason string) {
	if v.inPlace {
		return Direct, "Ebitengine's screen passed the proof, and is drawn on with no copy"
	}
	return v.route, v.reason
}

// Close frees all that the view made. The view starts afresh if it is used
// again. One that lasts as long as its game needs no Close.
func (v *View) Close() {
	if v.device == nil {
		return
	}
	// Once the game has ended, its context is gone, and calling GL could crash.
	contextIsGone := v.host != nil && !v.host.isCurrent()
	if contextIsGone {
		v.device.Lose()
	}
	v.pipe.Close()
	v.surface.release()
	v.screen.release()
	if !contextIsGone {
		v.device.Close()
	}
	v.device, v.host, v.surface = nil, nil, nil
	v.route, v.reason, v.inPlace = Undecided, "", false
}

func (v *View) output(size image.Point) (blitless.Output, error) {
	if err := v.ensureOpen(); err != nil {
		return blitless.Output{}, err
	}
	target, err := v.surface.prepare(size)
	if errors.Is(err, errUnproven) {
		v.surface.release()
		v.readBack(err.Error())
		target, err = v.surface.prepare(size)
	}
	if err != nil {
		return blitless.Output{}, fmt.Errorf("ebiten3d: %w", err)
	}
	return blitless.Output{Target: target, Transparent: v.Transparent, Dither: v.Dither}, nil
}

// targetDesc describes either route's target. Ebitengine stores the top row
// first. With a depth buffer, an opaque scene needs no full-screen pass.
func targetDesc(size image.Point) gpu.TargetDesc {
	return gpu.TargetDesc{Size: size, Format: gpu.RGBA8, Depth: true, Origin: gpu.TopLeft}
}

// newImage makes an image that has a texture to itself, and not a part of an atlas.
func newImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}
