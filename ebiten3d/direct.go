package ebiten3d

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
)

// sharedTexture is the direct route: an image of Ebitengine's that we render into.
//
// Our GL calls run at once, while Ebitengine queues its own until the frame ends.
// On the game's image, queued commands could cover us. So we render on one that
// nothing else draws on, and queue a copy of that. The device puts back all the
// GL state that it changes, which keeps Ebitengine's record of that state true.
type sharedTexture struct {
	device *opengl.Device
	host   *hostContext

	storage *ebiten.Image // it outlasts small changes of size
	texture opengl.Handle // that of storage
	target  gpu.Offscreen // the top left corner of storage
	picture *ebiten.Image // the same corner

	copyQueue int64 // the queue that got the last copy of the picture
}

func (s *sharedTexture) prepare(size image.Point) (gpu.Target, error) {
	if s.target != nil && s.copyQueue == s.host.queueID() {
		flushQueue() // the picture before has not been copied yet
	}
	if s.target != nil && s.target.Desc().Size == size {
		return s.target, nil
	}
	limit := s.device.Caps().MaxTextureSize
	if max(size.X, size.Y) > limit { // Ebitengine would panic
		return nil, fmt.Errorf("the image is %v, and the device allows %d pixels a side", size, limit)
	}
	s.releaseTarget()
	whole := textureSize(size)
	if s.storage == nil || s.storage.Bounds().Size() != whole {
		if err := s.replaceStorage(whole); err != nil {
			return nil, err
		}
	}
	target, err := s.device.WrapTextureAsTarget(s.texture, whole, targetDesc(size))
	if err != nil {
		return nil, err
	}
	s.target, s.picture = target, s.storage.SubImage(image.Rectangle{Max: size}).(*ebiten.Image)
	return target, nil
}

func (s *sharedTexture) replaceStorage(size image.Point) error {
	s.release()
	s.storage = newImage(size)
	texture, err := findTexture(s.device, s.host, s.storage)
	if err != nil {
		s.release()
		return err
	}
	s.texture = texture
	// Drawing on the image frees the copy of it that Ebitengine made for At.
	s.storage.Clear()
	flushQueue()
	return nil
}

// flushQueue makes Ebitengine run its queued commands. Its only way to ask for
// that is to read a pixel, which waits for the GPU, so a steady frame avoids it.
func flushQueue() {
	pixel := newImage(image.Pt(1, 1))
	pixel.Fill(color.White)
	pixel.At(0, 0)
	pixel.Deallocate()
}

func (s *sharedTexture) show(dst *ebiten.Image, options *ebiten.DrawImageOptions, _ bool) error {
	dst.DrawImage(s.picture, options)
	s.copyQueue = s.host.queueID()
	return nil
}

func (s *sharedTexture) releaseTarget() {
	if s.target != nil {
		s.target.Release()
	}
	s.target, s.picture = nil, nil
}

func (s *sharedTexture) release() {
	s.releaseTarget()
	if s.storage != nil {
		s.storage.Deallocate()
	}
	s.storage = nil
}
