package blitless

import (
	"errors"
	"image"
	"slices"
	"weak"

	"github.com/blitless/blitless/gpu"
)

// Readback is a picture on its way from the GPU. It is for the pipeline's
// goroutine. It needs no release, and may be dropped unread.
type Readback struct {
	reader  *reader // nil once the picture is in
	origin  gpu.Origin
	picture Picture
	err     error
}

// Ready reports whether Wait would return at once.
func (r *Readback) Ready() bool { return r.reader == nil || r.reader.Ready() }

// Wait returns the picture, once the GPU has drawn and copied it.
func (r *Readback) Wait() (*Picture, error) {
	r.finish()
	if r.err != nil {
		return nil, r.err
	}
	return &r.picture, nil
}

// finish moves the picture to Go's memory, which frees the reader.
func (r *Readback) finish() {
	if r.reader == nil {
		return
	}
	pic := &r.picture
	pic.Pix = make([]byte, pic.Size.X*pic.Size.Y*pic.Format.Bytes())
	r.err = r.reader.Read(pic.Pix)
	if r.origin == gpu.BottomLeft {
		pic.flip()
	}
	r.abandon()
}

func (r *Readback) abandon() { r.reader.user, r.reader = weak.Pointer[Readback]{}, nil }

// Read returns what an output shows. It waits for the GPU.
func (p *Pipeline) Read(out Output) (*Picture, error) {
	r, err := p.StartRead(out)
	if err != nil {
		return nil, err
	}
	return r.Wait()
}

// StartRead is [Pipeline.Read] without the wait. Later frames can be drawn on
// the output in the meantime.
func (p *Pipeline) StartRead(out Output) (*Readback, error) {
	if err := p.begin(); err != nil {
		return nil, err
	}
	defer p.end()
	if err := out.validate(p.device.Caps()); err != nil {
		return nil, err
	}
	return p.startReadOutput(out.Target, &out)
}

// Captured hands over the copy of the last frame whose [Frame.Capture] was set.
// It returns nil if there is none, or if it has been taken already.
func (p *Pipeline) Captured() *Readback {
	r := p.readbacks.captured
	p.readbacks.captured = nil
	return r
}

func (p *Pipeline) capture(src gpu.Target) (err error) {
	if p.residents.warming && p.readbacks.captured != nil {
		return nil // one copy has prepared the reader, and a browser warns of each that goes unread
	}
	p.readbacks.dropCapture()
	p.readbacks.captured, err = p.startReadOutput(src, &p.output)
	return err
}

// startReadOutput starts to copy a target that holds the same values as an output.
func (p *Pipeline) startReadOutput(src gpu.Target, out *Output) (*Readback, error) {
	d := src.Desc()
	pic := Picture{Encoding: out.Encoding, content: out.content(), paperWhite: out.paperWhite()}
	return p.readbacks.start(p.device, src, image.Rectangle{Max: d.Size}, d.Origin, pic)
}

// maxReaders is how many read-backs can be in flight. A GPU is seldom more than
// three frames behind, so the oldest of them has arrived when room is needed.
const maxReaders = 8

// readbacks holds a pipeline's device readers.
type readbacks struct {
	readers  []*reader // the one that was started longest ago first
	captured *Readback // until Captured hands it over
}

// reader is a device's reader, which is free once its read-back is finished or garbage.
type reader struct {
	gpu.Reader
	user weak.Pointer[Readback]
}

// free moves the picture that the reader holds to its read-back, if that is still wanted.
func (r *reader) free() {
	if user := r.user.Value(); user != nil {
		user.finish()
	}
}

// start begins to copy an area of a target into a picture that is described by pic.
func (b *readbacks) start(device gpu.Device, src gpu.Target, area image.Rectangle, origin gpu.Origin, pic Picture) (*Readback, error) {
	if area.Empty() {
		return nil, errors.New("the output has no pixels to read")
	}
	reader, err := b.freeReader(device)
	if err != nil {
		return nil, err
	}
	pic.Size = area.Size()
	pic.Format, err = reader.Start(src, area)
	if err != nil {
		return nil, err
	}
	r := &Readback{reader: reader, origin: origin, picture: pic}
	reader.user = weak.Make(r)
	return r, nil
}

func (b *readbacks) freeReader(device gpu.Device) (*reader, error) {
	i := slices.IndexFunc(b.readers, func(r *reader) bool { return r.user.Value() == nil })
	if i < 0 && len(b.readers) < maxReaders {
		made, err := device.NewReader()
		if err != nil {
			return nil, err
		}
		i, b.readers = len(b.readers), append(b.readers, &reader{Reader: made})
	}
	i = max(i, 0)
	chosen := b.readers[i]
	chosen.free()
	b.readers = append(slices.Delete(b.readers, i, i+1), chosen)
	return chosen, nil
}

// dropCapture frees the reader of a capture that nobody took.
func (b *readbacks) dropCapture() {
	if b.captured != nil && b.captured.reader != nil {
		b.captured.abandon()
	}
	b.captured = nil
}

// close releases the readers. Read-backs that were handed over still get their pictures.
func (b *readbacks) close() {
	b.dropCapture()
	for _, r := range b.readers {
		r.free()
		r.Release()
	}
}
