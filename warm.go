package blitless

import (
	"fmt"

	"github.com/blitless/blitless/graph"
)

// maxSwitches bounds the switches that change a frame's passes, since each
// doubles the work of warming. Toggles of per-pixel effects do not count.
const maxSwitches = 8

// Warm compiles the shaders and makes the textures that a frame may need: with
// each [Toggle] on and off, with and without a capture, at any scale in its
// ranges. They are kept until the output changes size.
//
// It draws on the output, so render a frame before showing that. It also
// forgets the frames before, like [Pipeline.ResetHistory].
func (p *Pipeline) Warm(frame *Frame, out Output) error {
	if err := p.begin(); err != nil {
		return err
	}
	defer p.end()
	if draws, err := p.accept(frame, out); !draws {
		return err
	}
	defer p.ResetHistory()
	variant := *frame
	for _, variant.Capture = range [...]Capture{NoCapture, CaptureWithUI, CaptureWithoutUI} {
		if variant.plannedCapture() != variant.Capture {
			continue
		}
		if err := p.warmChoices(&variant, variant.Capture == frame.plannedCapture()); err != nil {
			return err
		}
	}
	p.dropCapture()
	return p.device.Finish()
}

// warmChoices runs a frame in each combination of its switches. One that the
// caller did not ask for may be impossible, which Render says if it comes to that.
func (p *Pipeline) warmChoices(frame *Frame, asked bool) error {
	req := p.request(frame)
	req.choices = &choices{}
	for more := true; more; more, asked = req.choices.advance(), false {
		c, err := record(req)
		switch {
		case len(req.choices.flipped) > maxSwitches:
			return fmt.Errorf("the frame has more than %d switches that change its passes; warm it in parts", maxSwitches)
		case err == nil:
			err = p.run(c, frame, graph.Frame{Warm: true})
		case !asked:
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// choices steps through the answers that a recording's switches can give. Nil
// gives the true ones.
type choices struct {
	flipped []bool // for each switch, in the order asked
	asked   int
}

func (c *choices) next(actual bool) bool {
	if c == nil {
		return actual
	}
	if c.asked == len(c.flipped) {
		c.flipped = append(c.flipped, false)
	}
	c.asked++
	return actual != c.flipped[c.asked-1]
}

func (c *choices) rewind() {
	if c != nil {
		c.asked = 0
	}
}

// advance moves to the next combination, depth first, and reports whether there is one.
func (c *choices) advance() bool {
	for i := c.asked - 1; i >= 0; i-- {
		if !c.flipped[i] {
			c.flipped = append(c.flipped[:i], true)
			return true
		}
	}
	return false
}
