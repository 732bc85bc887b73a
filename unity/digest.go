package unity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/blitless/blitless/unity/internal/advice"
	"github.com/blitless/blitless/unity/internal/urp"
)

// digest is a report arranged for people: like frames, findings and notes are
// told once. The text and the page both show it.
type digest struct {
	Title, Scope, Caveat string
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
	// The causes of the intermediate texture that all of them have, and that any has.
	common, seen []string
}

// place is a camera, and the quality levels at which it has a group's frame.
type place struct {
	Camera    string
	Qualities []string
}

// findingGroup is one finding wherever it occurs, with the largest saving.
type findingGroup struct {
	Finding
	Messages []string
	Causes   []string // files and settings
	Frames   []string // labels; empty for a finding about the project
	shipped  bool     // it concerns the build, as far as the build list tells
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
func (g *grouper[T]) at(first T, key ...any) *T {
	text := fmt.Sprintln(key...)
	if g.byKey == nil {
		g.byKey = map[string]*T{}
	}
	if g.byKey[text] == nil {
		g.byKey[text] = &first
		g.all = append(g.all, &first)
	}
	return g.byKey[text]
}

func (r *Report) digest() *digest {
	d := &digest{Title: r.title(), Caveat: r.Caveat}
	var frames grouper[frameGroup]
	var places grouper[place]
	var findings grouper[findingGroup]
	addFinding := func(f Finding) *findingGroup {
		group := findings.at(findingGroup{Finding: f}, f.ID, f.Kind, f.Fix)
		group.Messages = appendNew(group.Messages, f.Message)
		group.Bytes = max(group.Bytes, f.Bytes)
		if cause := f.cause(); cause != "" {
			group.Causes = appendNew(group.Causes, cause)
		}
		return group
	}
	for _, f := range r.Findings {
		addFinding(f).shipped = true
	}
	hasBuild := slices.ContainsFunc(r.Frames, func(f Frame) bool { return f.InBuild })
	for i := range r.Frames {
		frame := &r.Frames[i]
		group := frames.at(frameGroup{Frame: frame, Label: label(len(frames.all)), common: slices.Clone(frame.Causes)}, frame.likeness())
		group.addCauses(frame.Causes)
		at := places.at(place{Camera: frame.where()}, group.Label, frame.where())
		if len(at.Qualities) == 0 {
			group.Places = append(group.Places, at)
		}
		at.Qualities = appendNew(at.Qualities, frame.level())
		for _, f := range frame.Findings {
			if !slices.Contains(r.Findings, f) {
				found := addFinding(f)
				found.Frames = appendNew(found.Frames, group.Label)
				found.shipped = found.shipped || frame.InBuild || !hasBuild
			}
		}
		for _, f := range frame.Fixed {
			d.Fixed = appendNew(d.Fixed, f.Title)
		}
	}
	slices.SortStableFunc(findings.all, func(a, b *findingGroup) int {
		return cmp.Or(cmp.Compare(a.tier(), b.tier()), byValue(a.Finding, b.Finding))
	})

	var notes grouper[noteGroup]
	for _, note := range r.Notes {
		if group := notes.at(noteGroup{Message: note.Message}, note.Message); note.File != "" {
			group.Files = append(group.Files, note.File)
		}
	}
	// Statements about the whole project come before those about files.
	slices.SortStableFunc(notes.all, func(a, b *noteGroup) int { return cmp.Compare(min(len(a.Files), 1), min(len(b.Files), 1)) })

	d.Frames, d.Findings, d.Notes = frames.all, findings.all, notes.all
	d.Scope = r.scope(d)
	return d
}

// tier puts what is shipped before test scenes, and hints last.
func (g *findingGroup) tier() int {
	switch {
	case g.rank == advice.Hint:
		return 2
	case !g.shipped:
		return 1
	}
	return 0
}

func (g *frameGroup) addCauses(causes []string) {
	g.common = slices.DeleteFunc(g.common, func(cause string) bool { return !slices.Contains(causes, cause) })
	for _, cause := range causes {
		g.seen = appendNew(g.seen, cause)
	}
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
	return strings.Join(causes, ", ")
}

// label counts A to Z, then AA.
func label(n int) string {
	letter := string(rune('A' + n%26))
	if n < 26 {
		return letter
	}
	return label(n/26-1) + letter
}

func (r *Report) title() string {
	if r.Project == "" {
		return "One camera in URP " + r.URP
	}
	parts := []string{r.Project}
	if r.Editor != "" {
		parts = append(parts, "Unity "+r.Editor)
	}
	if r.Package != "" {
		parts = append(parts, "URP "+r.Package)
	}
	return strings.Join(parts, ", ")
}

func (r *Report) scope(d *digest) string {
	if r.Project == "" {
		return "No project was named, so everything is off except: " + cmp.Or(r.Set, "nothing") + "."
	}
	scope := count(len(d.Findings), "finding") + " in " + count(len(r.Frames), "frame")
	if len(d.Frames) < len(r.Frames) {
		scope += fmt.Sprintf(" (%d distinct)", len(d.Frames))
	}
	if len(r.Frames) > 0 && !r.CompatibilityMode {
		scope += ", by the rules of URP " + r.URP
	}
	if r.Set != "" {
		scope += ", with " + r.Set
	}
	return scope + "."
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// likeness is equal for frames that would be told in the same words.
func (f *Frame) likeness() string {
	var ids []string
	for _, finding := range f.Findings {
		ids = append(ids, finding.ID)
	}
	told := []string{outcomeText(f.Outcome), whyText(f.Outcome), fmt.Sprint(f.Steps, f.Effects, ids)}
	if f.Before != nil {
		told = append(told, changeText(f))
	}
	for _, unknown := range f.Unknowns {
		told = append(told, unknownText(unknown))
	}
	return strings.Join(told, "\n")
}

func (f *Frame) where() string {
	cameras := strings.Join(append([]string{f.Camera}, f.Overlays...), " + ")
	switch {
	case f.Scene == "":
		return cameras
	case f.InBuild:
		return cameras + " in " + f.Scene + " (in the build)"
	}
	return cameras + " in " + f.Scene
}

func (f *Frame) level() string {
	if f.Platform == urp.Desktop.Name {
		return f.Quality
	}
	return strings.TrimSpace(f.Quality + " on " + f.Platform)
}

func (f Finding) cause() string {
	at := f.File
	if f.Line > 0 {
		at += fmt.Sprint(":", f.Line)
	}
	return strings.TrimSpace(at + " " + f.Setting)
}
