package unity

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/blitless/blitless/internal/prose"
	"github.com/blitless/blitless/unity/internal/advice"
)

// What a digest says about the savings and causes of its groups.

// SavingText is empty if the fix saves nothing.
func (g *findingGroup) SavingText() string {
	const framesPerSecond = 60
	if g.Bytes == 0 {
		return ""
	}
	bound := "about"
	if g.varies {
		bound = "up to"
	}
	return fmt.Sprintf("%s %s a frame, %.1f GB/s at %d fps", bound, prose.Megabytes(g.Bytes), float64(g.Bytes)*framesPerSecond/1e9, framesPerSecond)
}

func (d *digest) verdict(fromFiles bool) string {
	if len(d.Findings) == 0 || d.Findings[0].rank == advice.Hint {
		if !fromFiles {
			return "No project was audited. This one camera has no fault or waste."
		}
		return "The files show nothing plainly wrong or wasteful."
	}
	verdict := "Start with finding 1: " + d.Findings[0].Title + "."
	best := slices.MaxFunc(d.Frames, func(a, b *frameGroup) int {
		return cmp.Or(cmp.Compare(a.shippedSaving(), b.shippedSaving()), cmp.Compare(a.saving(), b.saving()))
	})
	if best.Leanest != nil {
		lean := best.Leanest.Outcome
		fixes := best.fixNumbers()
		if len(best.fixes) == 1 && best.fixes[0].Number == 1 {
			fixes = "it"
		}
		verdict += fmt.Sprintf(" Fixing %s takes frame %s from %s to %s", fixes, best.Label,
			prose.Megabytes(best.BytesPerFrame), prose.Megabytes(lean.BytesPerFrame))
		if before, after := len(best.Sequence), len(lean.Sequence); before != after {
			verdict += fmt.Sprintf(", and its full-screen passes from %d to %d", before, after)
		}
		verdict += "."
	}
	return verdict
}

func (g *frameGroup) saving() int64 {
	if g.Leanest == nil {
		return 0
	}
	return g.BytesPerFrame - g.Leanest.Outcome.BytesPerFrame
}

func (g *frameGroup) shippedSaving() int64 {
	if !g.shipped {
		return 0
	}
	return g.saving()
}

// fixNumbers lists the findings whose fixes give the group's leanest outcome.
func (g *frameGroup) fixNumbers() string {
	var numbers []string
	for _, f := range slices.SortedFunc(slices.Values(g.fixes), func(a, b *findingGroup) int { return a.Number - b.Number }) {
		numbers = append(numbers, strconv.Itoa(f.Number))
	}
	if len(numbers) == 1 {
		return "finding " + numbers[0]
	}
	return "findings " + prose.List(numbers)
}

// LeanestText says what all fixes together would leave. It is empty if a single
// finding has said so.
func (g *frameGroup) LeanestText() string {
	if len(g.fixes) < 2 {
		return ""
	}
	lean := g.Leanest.Outcome
	return fmt.Sprintf("With %s fixed: %s; about %s.", g.fixNumbers(), passesText(lean), prose.Megabytes(lean.BytesPerFrame))
}

// CausesText says why the group's frames have an intermediate texture.
func (g *frameGroup) CausesText() string {
	var causes []string
	for _, cause := range g.seen {
		if !slices.Contains(g.common, cause) {
			cause += " (in some)"
		}
		causes = append(causes, cause)
	}
	return prose.List(causes)
}
