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

// cellShift makes the grid's cells 16 pixels wide.
const cellShift = 4

// overlaps knows how late the elements so far are drawn at each place.
type overlaps struct {
	cells   []rank // the highest that touches each
	columns int
	// A needless batch is cheap and a needless stage is not, so stages are
	// settled by the exact bounds of all that is not in stage 0.
	panels, others []staged
}

type staged struct {
	bounds image.Rectangle
	stage  int
}

func (o *overlaps) reset(view image.Point) {
	o.columns = view.X>>cellShift + 1
	count := o.columns * (view.Y>>cellShift + 1)
	o.cells = slices.Grow(o.cells[:0], count)[:count]
	clear(o.cells)
	o.panels, o.others = o.panels[:0], o.others[:0]
}

// row returns the cells of one row that r touches.
func (o *overlaps) row(y int, r image.Rectangle) []rank {
	return o.cells[y*o.columns:][r.Min.X>>cellShift : (r.Max.X-1)>>cellShift+1]
}

// floor returns the lowest rank that is not beneath anything within r. Unless
// it is exact, only its stage is known.
func (o *overlaps) floor(r image.Rectangle) (floor rank, exact bool) {
	for y := r.Min.Y >> cellShift; y <= (r.Max.Y-1)>>cellShift; y++ {
		for _, cell := range o.row(y, r) {
			floor = max(floor, cell)
		}
	}
	stage := 0
	for _, list := range [...][]staged{o.panels, o.others} {
		for i := len(list) - 1; i >= 0 && stage < floor.stage(); i-- {
			if list[i].stage > stage && list[i].bounds.Overlaps(r) {
				stage = list[i].stage
			}
		}
	}
	if stage < floor.stage() {
		return rankOf(stage, 0), false
	}
	return floor, true
}

func (o *overlaps) mark(r image.Rectangle, at rank) {
	if at.stage() > 0 {
		o.others = append(o.others, staged{r, at.stage()})
	}
	o.raise(r, at)
}

func (o *overlaps) markPanel(r image.Rectangle, stage int) {
	o.panels = append(o.panels, staged{r, stage})
	o.raise(r, rankOf(stage, 0))
}

func (o *overlaps) raise(r image.Rectangle, at rank) {
	for y := r.Min.Y >> cellShift; at > 0 && y <= (r.Max.Y-1)>>cellShift; y++ {
		row := o.row(y, r)
		for x := range row {
			row[x] = max(row[x], at)
		}
	}
}
