// Package cube reads colour look-up tables from .cube files, in Adobe's dialect
// and in DaVinci Resolve's. Give the result to post.LUT.
package cube

import (
	"errors"
	"fmt"
	"math"
)

// The limits of a table.
const (
	MaxCurveSize = 65536
	// MaxCubeSize is also the longest side of a volume that every device supports.
	MaxCubeSize = 256
)

// Table maps colours to colours. It has curves, a cube, or curves that shape
// the input of a cube.
type Table struct {
	Title string
	// Curves maps each channel by itself, and has Size values.
	Curves *Grid
	// Cube has Size³ values. Red changes fastest, and blue slowest.
	Cube *Grid
}

// Grid is values at evenly spaced inputs. An input outside its domain gets the
// value at the edge.
type Grid struct {
	Size     int
	Min, Max [3]float32 // the domain of red, green and blue
	Values   [][3]float32
}

// Check reports a table whose parts do not fit together.
func (t *Table) Check() error {
	if t.Curves == nil && t.Cube == nil {
		return errors.New("the table has neither curves nor a cube")
	}
	return errors.Join(t.Curves.check(curves), t.Cube.check(cube))
}

// shape is one of the two kinds of grid.
type shape struct {
	name      string
	axes      int
	sizeLimit int
}

var (
	curves = shape{"1D", 1, MaxCurveSize}
	cube   = shape{"3D", 3, MaxCubeSize}
)

func (s shape) checkSize(size int) error {
	if size < 2 || size > s.sizeLimit {
		return fmt.Errorf("the %s table's size is %d, but must be from 2 to %d", s.name, size, s.sizeLimit)
	}
	return nil
}

// count returns how many values a grid of this shape has.
func (s shape) count(g *Grid) int {
	if g == nil {
		return 0
	}
	return int(math.Pow(float64(g.Size), float64(s.axes)))
}

func (g *Grid) check(s shape) error {
	if g == nil {
		return nil
	}
	if err := s.checkSize(g.Size); err != nil {
		return err
	}
	if len(g.Values) != s.count(g) {
		return fmt.Errorf("a %s table of size %d needs %d values, but has %d", s.name, g.Size, s.count(g), len(g.Values))
	}
	for c := range 3 {
		if !finite(g.Min[c]) || !finite(g.Max[c]) || g.Max[c]-g.Min[c] < 1e-20 {
			return fmt.Errorf("the %s table's domain runs from %v to %v, but must be finite and rise", s.name, g.Min[c], g.Max[c])
		}
	}
	for i, v := range g.Values {
		if !finite(v[0]) || !finite(v[1]) || !finite(v[2]) {
			return fmt.Errorf("value %d of the %s table is %v, but must be finite", i, s.name, v)
		}
	}
	return nil
}

// finite is true within the range that the format allows.
func finite(v float32) bool { return v >= -1e37 && v <= 1e37 }
