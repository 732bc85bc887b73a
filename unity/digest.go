package unity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/blitless/blitless/unity/internal/advice"
)

// digest is a report arranged for people: like frames, findings and notes are
// told once. The text and the page both show it.
type digest struct {
	Title, Scope, Caveat string
	Verdict              string // what to do first, and what all fixes come to
	Findings             []*findingGroup
	Fixed                []string // titles of the findings that the changes took away
	Frames               []*frameGroup
	Notes                []*noteGroup
}

// frameGroup is the frames that come out alike.
type frameGroup struct {
	*Frame
	Label  string
	Places []*place
	UI     []string
	// The causes of the intermediate texture that all of them have, and that any has.
	common, seen []string
	fixes        []*findingGroup // those that give its leanest outcome
	shipped      bool            // it is in the build, or no frame is
}

// place is a camera, and the quality levels at which it has a group's frame.
type place struct {
	Camera    string
	Qualities []string
}

// findingGroup is one finding wherever it occurs, with the largest saving.
type findingGroup struct {
	Finding
	Number   int
	Messages []string
	Causes   []string // files and settings
	Frames   []string // labels; empty for a finding about the project
	Shipped  bool     // it concerns the build, as far as the build list tells
	varies   bool     // its saving differs between frames
}

type noteGroup struct {
	Message string
	Files   []string
}

// grouper collects values by key, in order of first appearance.
type grouper[T any] struct {
	byKey map[string]*T
	all   []*T
}

// at returns the group of a key, which starts as first.
func (g *grouper[T]) at(first T, key ...string) *T {
	text := strings.Join(key, "\x00")
	if g.byKey == nil {
		g.byKey = map[string]*T{}
	}
	if g.byKey[text] == nil {
		g.byKey[text] = &first
		g.all = append(g.all, &first)
	}
	return g.byKey[text]
}

// digester is the state of one call of [Report.digest].
type digester struct {
	frames   grouper[frameGroup]
	places   grouper[place]
	findings grouper[findingGroup]
}

func (r *Report) digest() *digest {
	d := &digest{Title: r.title(), Caveat: r.Caveat, Notes: groupNotes(r.Notes)}
	var groups digester
	for _, f := range r.Findings {
		groups.addFinding(f).Shipped = true
	}
	hasBuild := slices.ContainsFunc(r.Frames, func(f Frame) bool { return f.InBuild })
	for i := range r.Frames {
		frame := &r.Frames[i]
		groups.addFrame(frame, frame.InBuild || !hasBuild, r.Findings)
		for _, f := range frame.Fixed {
			d.Fixed = appendNew(d.Fixed, f.Title)
		}
	}
	d.Frames, d.Findings = groups.frames.all, groups.findings.all
	slices.SortStableFunc(d.Findings, func(a, b *findingGroup) int {
		return cmp.Or(cmp.Compare(a.tier(), b.tier()), byValue(a.Finding, b.Finding))
	})
	for i, f := range d.Findings {
		f.Number = i + 1
	}
	if d.Scope = r.scope(d); len(d.Frames) > 0 {
		d.Verdict = d.verdict(r.Project != "")
	}
	return d
}

func (d *digester) addFinding(f Finding) *findingGroup {
	group := d.findings.at(findingGroup{Finding: f}, f.ID, f.Kind, f.Fix)
	group.Messages = appendNew(group.Messages, f.Message)
	group.varies = group.varies || group.Bytes != f.Bytes
	group.Bytes = max(group.Bytes, f.Bytes)
	if cause := f.cause(); cause != "" {
		group.Causes = appendNew(group.Causes, cause)
	}
	return group
}

func (d *digester) addFrame(frame *Frame, shipped bool, general []Finding) {
	group := d.frames.at(frameGroup{Frame: frame, Label: label(len(d.frames.all)), common: slices.Clone(frame.Causes)}, frame.likeness())
	group.shipped = group.shipped || shipped
	group.common = slices.DeleteFunc(group.common, func(cause string) bool { return !slices.Contains(frame.Causes, cause) })
	for _, cause := range frame.Causes {
		group.seen = appendNew(group.seen, cause)
	}
	for _, ui := range frame.UI {
		group.UI = appendNew(group.UI, ui)
	}
	at := d.places.at(place{Camera: frame.where()}, group.Label, frame.where())
	if len(at.Qualities) == 0 {
		group.Places = append(group.Places, at)
	}
	at.Qualities = appendNew(at.Qualities, frame.level())
	for _, f := range frame.Findings {
		if slices.Contains(general, f) {
			continue
		}
		found := d.addFinding(f)
		found.Frames = appendNew(found.Frames, group.Label)
		found.Shipped = found.Shipped || shipped
		if frame.Leanest != nil && slices.Contains(frame.Leanest.Fixes, f.ID) {
			group.fixes = appendNew(group.fixes, found)
		}
	}
}

// groupNotes puts statements about the whole project before those about files.
func groupNotes(all []Note) []*noteGroup {
	var notes grouper[noteGroup]
	for _, note := range all {
		if group := notes.at(noteGroup{Message: note.Message}, note.Message); note.File != "" {
			group.Files = append(group.Files, note.File)
		}
	}
	slices.SortStableFunc(notes.all, func(a, b *noteGroup) int { return cmp.Compare(min(len(a.Files), 1), min(len(b.Files), 1)) })
	return notes.all
}

// tier puts what is shipped before test scenes, and hints last.
func (g *findingGroup) tier() int {
	switch {
	case g.rank == advice.Hint:
		return 2
	case !g.Shipped:
		return 1
	}
	return 0
}

// label counts A to Z, then AA.
func label(n int) string {
	letter := string(rune('A' + n%26))
	if n < 26 {
		return letter
	}
	return label(n/26-1) + letter
}

// likeness is equal for frames that would be told in the same words.
func (f *Frame) likeness() string {
	told := []string{outcomeText(f.Outcome), whyText(f.Outcome), effectsText(f), fmt.Sprint(f.Steps, f.Features)}
	for _, finding := range f.Findings {
		told = append(told, finding.ID)
	}
	if f.Before != nil {
		told = append(told, changeText(f))
	}
	if f.Leanest != nil {
		told = append(told, outcomeText(f.Leanest.Outcome))
	}
	for _, unknown := range f.Unknowns {
		told = append(told, unknownText(unknown))
	}
	return strings.Join(told, "\n")
}
