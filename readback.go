package blitless

import (
	"errors"
	"image"
	"slices"
	"weak"

	"github.com/blitless/blitless/gpu"
)

// Readback is a picture on its way from the GPU. It is for the pipeline's goroutine.
type Readback struct {
	reader  *reader // nil once the picture is in
	origin  gpu.Origin
	picture Picture
	err     error
}

// reader is a device's reader, which is free once its read-back is done or garbage.
type reader struct {
	gpu.Reader
	user weak.Pointer[Readback]
}

// Ready reports whether Wait would return at once.
func (r *Readback) Ready() bool { return r.reader == nil || r.reader.Ready() }

// Wait returns the picture, once the GPU has drawn and copied it.
func (r *Readback) Wait() (*Picture, error) {
	if pic := &r.picture; r.reader != nil {
		pic.Pix = make([]byte, pic.Size.X*pic.Size.Y*pic.Format.Bytes())
		if r.err = r.reader.Read(pic.Pix); r.origin == gpu.BottomLeft {
			pic.flip()
		}
		r.reader.user, r.reader = weak.Pointer[Readback]{}, nil
	}
	if r.err != nil {
		return nil, r.err
	}
	return &r.picture, nil
}

// Read returns what an output shows. It waits for the GPU.
func (p *Pipeline) Read(out Output) (*Picture, error) {
	r, err := p.StartRead(out)
	if err != nil {
		return nil, err
	}
	return r.Wait()
}

// StartRead is [Pipeline.Read] without the wait. Later frames can be drawn on
// the output meanwhile.
func (p *Pipeline) StartRead(out Output) (*Readback, error) {
	if err := p.begin(); err != nil {
		return nil, err
	}
	defer p.end()
	if err := out.validate(p.device.Caps()); err != nil {
		return nil, err
	}
	return p.readOutput(out.Target, &out)
}

// Captured hands over the copy of the last frame whose [Frame.Capture] was set,
// or nil if there is none or it was taken already.
func (p *Pipeline) Captured() *Readback {
	r := p.captured
	p.captured = nil
	return r
}

func (p *Pipeline) capture(src gpu.Target) (err error) {
	p.dropCapture()
	p.captured, err = p.readOutput(src, &p.output)
	return err
}

// dropCapture frees the reader of a capture that nobody took.
func (p *Pipeline) dropCapture() {
	if r := p.Captured(); r != nil {
		r.reader.user = weak.Pointer[Readback]{}
	}
}

// readOutput starts to copy a target that holds what an output does.
func (p *Pipeline) readOutput(src gpu.Target, out *Output) (*Readback, error) {
	d := src.Desc()
	return p.startRead(src, image.Rectangle{Max: d.Size}, d.Origin, Picture{Encoding: out.Encoding, content: out.content(), paperWhite: out.paperWhite()})
}

func (p *Pipeline) startRead(src gpu.Target, area image.Rectangle, origin gpu.Origin, pic Picture) (_ *Readback, err error) {
	if pic.Size = area.Size(); area.Empty() {
		return nil, errors.New("the output has no pixels to read")
	}
	free := slices.IndexFunc(p.readers, func(r *reader) bool { return r.user.Value() == nil })
	if free < 0 {
		made, err := p.device.NewReader()
		if err != nil {
			return nil, err
		}
		free, p.readers = len(p.readers), append(p.readers, &reader{Reader: made})
	}
	r := &Readback{reader: p.readers[free], origin: origin, picture: pic}
	if r.picture.Format, err = r.reader.Start(src, area); err != nil {
		return nil, err
	}
	r.reader.user = weak.Make(r)
	return r, nil
}
