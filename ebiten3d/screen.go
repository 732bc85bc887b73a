package ebiten3d

import (
	"errors"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
)

// borrowedScreen is the direct route with no copy: we render on the game's screen.
// Our GL calls run at once, so all that Ebitengine queues in the frame lands on top.
type borrowedScreen struct {
	image  *ebiten.Image // Ebitengine makes a new one for each size
	target gpu.Offscreen // nil if image has failed the proof
	blank  *ebiten.Image // one clear pixel
}

// borrow makes a target of the screen, if that passes the proof.
func (b *borrowedScreen) borrow(device *opengl.Device, host *hostContext, screen *ebiten.Image) error {
	b.release()
	b.image = screen
	size := screen.Bounds().Size()
	texture, err := findTexture(device, host, screen)
	if errors.Is(err, errUnproven) {
		return nil
	}
	if err != nil {
		return err
	}
	// A copy may still work where this target cannot be made.
	target, err := device.WrapTextureAsTarget(texture, textureSize(size), targetDesc(size))
	if errors.Is(err, gpu.ErrDeviceLost) {
		return err
	}
	if err == nil {
		b.target, b.blank = target, newImage(image.Pt(1, 1))
	}
	return nil
}

// markChanged tells Ebitengine that the screen has changed, by drawing nothing visible.
// Otherwise it would stop showing frames, and answer At from pixels that it read earlier.
func (b *borrowedScreen) markChanged() { b.image.DrawImage(b.blank, nil) }

func (b *borrowedScreen) release() {
	if b.target != nil {
		b.target.Release()
		b.blank.Deallocate()
	}
	*b = borrowedScreen{}
}
