package opengl

import (
	"errors"
	"time"

	"github.com/blitless/blitless/gpu"
)

type timer struct {
	handle
	pending   bool // stopped, and the result has not been fetched
	done      bool
	disjoints int // the device's count when the timer started
	elapsed   time.Duration
}

// NewTimer implements [gpu.Device].
func (d *Device) NewTimer() (gpu.Timer, error) {
	if err := d.Lock(); err != nil {
		return nil, err
	}
	defer d.Unlock()
	if !d.caps.Timers {
		return nil, errors.New("gpu: this device has no timers; check Caps.Timers first")
	}
	return &timer{handle: handle{device: d, name: d.create(queryKind), label: "timer"}}, nil
}

func (t *timer) Start() {
	if t.lock("timer") != nil {
		return
	}
	d := t.device
	defer d.Unlock()
	if d.timing != nil {
		if d.fault == nil {
			d.fault = errors.New("gpu: a timer was started while one was running; Stop that first")
		}
		return
	}
	d.timing, t.pending, t.done, t.disjoints = t, false, false, d.disjoints
	d.call(glBeginQuery, glTimeElapsed, t.name)
}

func (t *timer) Stop() {
	if t.lock("timer") == nil {
		defer t.device.Unlock()
		t.stop()
	}
}

func (t *timer) stop() {
	if d := t.device; d.timing == t {
		d.call(glEndQuery, glTimeElapsed)
		d.timing, t.pending = nil, true
	}
}

func (t *timer) Elapsed() (time.Duration, bool) {
	if t.lock("timer") != nil {
		return 0, true // no result will ever come
	}
	d := t.device
	defer d.Unlock()
	if t.pending && d.word(glGetQueryObjectuiv, t.name, glQueryResultAvailable) != 0 {
		halves := d.words(glGetQueryObjectui64v, t.name, glQueryResult)
		t.pending, t.done, t.elapsed = false, true, time.Duration(halves[1])<<32|time.Duration(uint32(halves[0]))
		// Reading the flag clears it, yet it spoils every timer under way.
		if d.has.es && d.integer(glGPUDisjoint) != 0 {
			d.disjoints++
		}
		if t.disjoints != d.disjoints {
			t.elapsed = 0
		}
	}
	if !t.done {
		return 0, false
	}
	return t.elapsed, true
}

func (t *timer) Release() { t.device.release(t) }

func (t *timer) free() {
	t.stop()
	t.device.delete(queryKind, t.name)
}
