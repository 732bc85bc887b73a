package opengl

import (
	"image"
	"math"
	"slices"
)

// value is the arguments of a setting. Floats are kept as their bits.
type value [4]int32

func floatBits(f [4]float32) (v value) {
	for i := range f {
		v[i] = int32(math.Float32bits(f[i]))
	}
	return v
}

func (v value) float(i int) float32 { return math.Float32frombits(uint32(v[i])) }

// setting is one piece of a context's state. It drops calls that would change
// nothing, and before our first change it asks what foreign code had there, so
// that only the state we touch costs anything to preserve.
type setting struct {
	cache       *stateCache
	read        func() value
	write       func(value)
	now, theirs value
	known       bool // now is what GL has
	saved       bool // theirs is due to be put back
}

func (s *setting) set(v value) {
	if !s.known || s.now != v {
		s.change(v)
	}
}

func (s *setting) setInt(v int) { s.set(value{int32(v)}) }

func (s *setting) setBool(on bool) { s.set(value{bit(on)}) }

func (s *setting) setRect(r image.Rectangle) {
	s.set(value{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())})
}

func (s *setting) change(v value) {
	s.save()
	if !s.known || s.now != v {
		s.write(v)
		s.now, s.known = v, true
	}
}

func (s *setting) save() {
	if s.saved {
		return
	}
	s.theirs = s.read()
	s.now, s.known, s.saved = s.theirs, true, true
	s.cache.touched = append(s.cache.touched, s)
}

func bit(on bool) int32 {
	if on {
		return 1
	}
	return 0
}

// stateCache tracks the settings that we have touched.
type stateCache struct {
	// touched is in the order of saving. A setting that is reached through
	// another, such as a texture through the active unit, comes after it.
	touched []*setting
	neutral bool // the settings that draws assume are in place
}

// restore gives foreign code its state back, and leaves the cache empty.
func (c *stateCache) restore() {
	for _, s := range slices.Backward(c.touched) {
		s.set(s.theirs)
		s.known, s.saved = false, false
	}
	c.touched, c.neutral = c.touched[:0], false
}

// loan is a setting that foreign code gets with our value in it.
type loan struct {
	setting *setting
	theirs  value
}

// lend keeps restore from undoing our change to s, until the loan ends.
func (s *setting) lend() loan {
	l := loan{s, s.theirs}
	s.theirs = s.now
	return l
}

// end makes the first value due again. What GL has by now is unknown.
func (l loan) end() {
	s := l.setting
	s.theirs, s.known, s.saved = l.theirs, false, true
	s.cache.touched = append(s.cache.touched, s)
}
