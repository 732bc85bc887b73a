package blitless

import (
	"cmp"
	"slices"

	"github.com/blitless/blitless/internal/graph"
)

// Each switch would double the work of a warm-up, so it tries only so many combinations.
const (
	maxCombinations        = 256
	maxCaptureCombinations = 64 // for a kind of capture that the frame does not ask for
)

// Warm records, compiles and draws the plans that a frame may need: with each
// [Toggle] on and off, with and without a capture, and at any scale in its ranges.
// Changing to one of them later records nothing, compiles nothing and makes no
// texture. All this is kept until the output changes size.
//
// To cover other settings, such as the upscalers of a menu, change the frame and
// call Warm again for each.
//
// Up to eight switches that change the passes are warmed in every combination.
// With more, toggles come first, and each switch is warmed at least alone. Toggles
// of per-pixel effects do not count.
//
// It draws on the output, so render a frame before showing that. It also
// forgets the frames before, like [Pipeline.ResetHistory].
func (p *Pipeline) Warm(frame *Frame, out Output) error {
	if err := p.begin(); err != nil {
		return err
	}
	defer p.end()
	if err := validate(frame, &out, p.device.Caps()); err != nil || out.isEmpty() {
		return err
	}
	defer p.ResetHistory()
	defer p.readbacks.dropCapture()
	defer p.runner.EndWarmUp()
	p.residents.beginWarmUp()
	variant := *frame
	for _, variant.Capture = range [...]Capture{NoCapture, CaptureWithUI, CaptureWithoutUI} {
		if variant.plannedCapture() != variant.Capture {
			continue
		}
		p.readbacks.dropCapture()
		p.setFrame(&variant, out)
		p.cache.dropWarmed(p.shape.equal)
		if err := p.warmCombinations(&variant, variant.Capture == frame.plannedCapture()); err != nil {
			return err
		}
	}
	return p.device.Finish()
}

// warmCombinations runs a frame with combinations of its switches flipped. One
// that the caller did not ask for may be impossible to record. That is no error
// here, and Render reports it if it ever comes to that combination.
func (p *Pipeline) warmCombinations(frame *Frame, askedFor bool) error {
	limit := maxCaptureCombinations
	if askedFor {
		limit = maxCombinations
	}
	req, queue := p.request(frame), []*choices{{}}
	for tried := 0; len(queue) > 0; tried++ {
		req.choices, queue = queue[0], queue[1:]
		if tried >= limit && !req.choices.essential {
			continue
		}
		rec, err := recordAndCompile(req, graph.Options{})
		if err == nil {
			err = p.warm(rec, frame)
		} else if !askedFor || tried > 0 {
			err = nil
		}
		if err != nil {
			return err
		}
		queue = append(queue, req.choices.successors(tried < limit)...)
		slices.SortStableFunc(queue, func(a, b *choices) int { return cmp.Compare(a.otherFlips, b.otherFlips) })
	}
	return nil
}

func (p *Pipeline) warm(rec *recording, frame *Frame) error {
	rec.warmth = warmedAhead
	p.cache.add(rec)
	if err := p.update(rec, frame, true); err != nil {
		return err
	}
	return p.run(rec, frame, graph.Frame{Warm: true})
}

// switchKind tells a [Toggle] from the switches that effects and drawers make with [Recorder.Either].
type switchKind uint8

const (
	toggleSwitch switchKind = iota
	otherSwitch
)

// choices answers the switches of one recording during a warm-up. A switch is
// known by its place in the order of asking. Nil gives the actual answers.
type choices struct {
	flipped    []bool // for the first switches; the last of them is true
	otherFlips int    // how many of the flipped ones are not toggles
	// essential says that no other combination flips the last switch, so the limit does not apply.
	essential bool

	asked         []switchKind
	placeOf       map[any]int // of the switches that have an owner, in asked
	askedByParent int         // how many switches there were without the last flip
}

// answer returns the state to record a switch in. Switches with the same owner, unless that is nil, are one switch.
func (c *choices) answer(actual bool, kind switchKind, owner any) bool {
	if c == nil {
		return actual
	}
	i, known := c.placeOf[owner]
	if owner == nil || !known {
		i = len(c.asked)
		c.asked, c.placeOf[owner] = append(c.asked, kind), i
	}
	flip := i < len(c.flipped) && c.flipped[i]
	return actual != flip
}

// rewind prepares for recording the frame from its start.
func (c *choices) rewind() {
	if c != nil {
		c.asked, c.placeOf = nil, map[any]int{}
	}
}

// successors returns the combinations that flip one later switch as well: all of
// them, or only those for the switches that the last flip has brought to light.
func (c *choices) successors(all bool) (list []*choices) {
	revealed := len(c.asked) - c.askedByParent
	for i := len(c.flipped); i < len(c.asked); i++ {
		next := &choices{flipped: make([]bool, i+1), otherFlips: c.otherFlips, askedByParent: len(c.asked)}
		copy(next.flipped, c.flipped)
		next.flipped[i] = true
		next.essential = i < len(c.flipped)+revealed && (c.essential || len(c.flipped) == 0)
		if c.asked[i] == otherSwitch {
			next.otherFlips++
		}
		if all || next.essential {
			list = append(list, next)
		}
	}
	return list
}
