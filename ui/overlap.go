package ui

import (
	"image"
	"slices"
)

// rank is a stage and a batch within it. Higher ranks are drawn later.
type rank uint32

const batchBits = 28

func rankOf(stage, batch int) rank { return rank(stage<<batchBits | batch) }

func (r rank) stage() int { return int(r >> batchBits) }
func (r rank) batch() int { return int(r & (1<<batchBits - 1)) }

const (
	// cellShift makes the grid's cells 64 pixels wide.
	cellShift = 6
	// patience is how many elements of a cell are compared before the rest are
	// taken to overlap. That can cost a batch, but is never let cost a stage.
	patience = 24
)

// overlaps is a grid of the elements so far, which knows how late each is drawn.
type overlaps struct {
	cells   []int32 // the latest entry of each
	columns int
	entries []entry // the first is the end of every chain
}

type entry struct {
	bounds  [4]int16
	rank    rank
	highest rank  // of this entry and those before it
	before  int32 // the same cell's entry before this one
}

func (o *overlaps) reset(view image.Point) {
	o.columns = view.X>>cellShift + 1
	count := o.columns * (view.Y>>cellShift + 1)
	o.cells = slices.Grow(o.cells[:0], count)[:count]
	clear(o.cells)
	o.entries = append(o.entries[:0], entry{})
}

// row returns the cells of one row that r touches.
func (o *overlaps) row(y int, r image.Rectangle) []int32 {
	return o.cells[y*o.columns:][r.Min.X>>cellShift : (r.Max.X-1)>>cellShift+1]
}

// compact suits a rectangle within the view, whose sides are at most blitless.MaxSide.
func compact(r image.Rectangle) [4]int16 {
	return [4]int16{int16(r.Min.X), int16(r.Min.Y), int16(r.Max.X), int16(r.Max.Y)}
}

// floor returns the lowest rank that is not beneath anything within r.
func (o *overlaps) floor(r image.Rectangle) (floor rank) {
	b := compact(r)
	for y := r.Min.Y >> cellShift; y <= (r.Max.Y-1)>>cellShift; y++ {
		for _, cell := range o.row(y, r) {
			for e, seen := &o.entries[cell], 0; e.highest > floor; e, seen = &o.entries[e.before], seen+1 {
				if seen >= patience && e.highest.stage() == floor.stage() {
					floor = e.highest
				} else if e.bounds[0] < b[2] && b[0] < e.bounds[2] && e.bounds[1] < b[3] && b[1] < e.bounds[3] {
					floor = max(floor, e.rank)
				}
			}
		}
	}
	return floor
}

func (o *overlaps) mark(r image.Rectangle, at rank) {
	for y := r.Min.Y >> cellShift; at > 0 && y <= (r.Max.Y-1)>>cellShift; y++ {
		row := o.row(y, r)
		for x, cell := range row {
			row[x] = int32(len(o.entries))
			o.entries = append(o.entries, entry{compact(r), at, max(at, o.entries[cell].highest), cell})
		}
	}
}
