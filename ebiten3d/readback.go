package ebiten3d

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/gpu"
)

// maxLag is how many frames the shown picture may be behind. A GPU that is
// further behind is waited for, as a swap chain would wait for it.
const maxLag = 2

// maxPause is the longest time between two frames of a moving picture. After a
// longer one, the picture is taken to be a still and is waited for, because no
// next frame may come to show it. A game that is this slow waits in every frame,
// which is better than being a fifth of a second late.
const maxPause = 100 * time.Millisecond

// copiedTarget is the read-back route. Each frame starts a copy to the CPU, and
// shows the newest copy that has arrived.
type copiedTarget struct {
	device gpu.Device
	target gpu.Offscreen

	// The first inFlight of the readers hold copies, the oldest first.
	readers  []gpu.Reader
	inFlight int

	pixels  []byte
	picture *ebiten.Image
	shownOn *ebiten.Image // the image that the copies in flight are meant for
	shownAt time.Time
}

func (c *copiedTarget) prepare(size image.Point) (gpu.Target, error) {
	if c.target != nil && c.target.Desc().Size == size {
		return c.target, nil
	}
	c.release()
	target, err := c.device.NewTarget(targetDesc(size))
	if err != nil {
		return nil, err
	}
	c.target, c.picture, c.pixels = target, newImage(size), make([]byte, 4*size.X*size.Y)
	return target, nil
}

func (c *copiedTarget) show(dst *ebiten.Image, options *ebiten.DrawImageOptions, wait bool) error {
	if err := c.device.Lock(); err != nil {
		return err
	}
	defer c.device.Unlock()
	if err := c.startCopy(); err != nil {
		return err
	}
	arrived := max(c.inFlight-maxLag, 0)
	if wait || dst != c.shownOn || time.Since(c.shownAt) > maxPause { // no earlier picture belongs there
		arrived = c.inFlight
	}
	for arrived < c.inFlight && c.readers[arrived].Ready() {
		arrived++
	}
	if arrived > 0 {
		if err := c.take(arrived); err != nil {
			return err
		}
	}
	c.shownOn, c.shownAt = dst, time.Now()
	dst.DrawImage(c.picture, options)
	return nil
}

func (c *copiedTarget) startCopy() error {
	if c.inFlight == len(c.readers) {
		reader, err := c.device.NewReader()
		if err != nil {
			return err
		}
		c.readers = append(c.readers, reader)
	}
	if _, err := c.readers[c.inFlight].Start(c.target, c.picture.Bounds()); err != nil {
		return err
	}
	c.inFlight++
	return nil
}

// take ends the oldest count copies, and puts the last of them in the picture.
func (c *copiedTarget) take(count int) error {
	err := c.readers[count-1].Read(c.pixels)
	for range count {
		oldest := c.readers[0]
		c.readers = append(slices.Delete(c.readers, 0, 1), oldest)
	}
	c.inFlight -= count
	if err != nil {
		return err
	}
	c.picture.WritePixels(c.pixels)
	return nil
}

func (c *copiedTarget) release() {
	for _, reader := range c.readers {
		reader.Release()
	}
	if c.target != nil {
		c.target.Release()
		c.picture.Deallocate()
	}
	*c = copiedTarget{device: c.device}
}
