package blitless

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/activecolor"
	"github.com/blitless/blitless/internal/graph"
	"github.com/blitless/blitless/internal/shadergen"
	"github.com/blitless/blitless/plan"
)

// stackRecorder turns the steps and draws of one stack into passes of the graph.
// The [sequencer] decides their order, and authors reach it through a [Recorder].
// A copy of it is a snapshot that can be restored.
type stackRecorder struct {
	*frameRecorder
	stack *Stack
	index int
	state *stackState
	dst   *destination

	// known is what an earlier attempt found out, and found what this one has so far.
	known, found lateNeeds

	native graph.Extent // the picture's size once it is upscaled
	color  activecolor.Color
	depth  depthBuffers
	ui     uiTargets

	phase  phase
	view   *View
	author author
	// customized says that a user's step or pass has been recorded, which costs a literal plan a copy.
	customized          bool
	mapsTonesOnSurfaces bool // under DisplayColor
}

// phase is how far a stack's recording has come.
type phase uint8

const (
	drawingScene phase = iota
	processingScene
	drawingUI
	processingUI
)

// author is the drawer, effect or pass that is recording.
type author struct {
	name     string // for plans and messages
	isDrawer bool
}

func (s *stackRecorder) failf(format string, args ...any) { s.graph.Fail(fmt.Errorf(format, args...)) }

func (s *stackRecorder) note(text string) {
	s.notes = append(s.notes, fmt.Sprintf("stack %q: %s", s.state.label, text))
}

// owns reports whether t belongs to this recording, and fails the recording if not.
func (s *stackRecorder) owns(t Texture) bool {
	if s.graph.Owns(t.handle) {
		return true
	}
	s.graph.Fail(&plan.PassError{Pass: s.author.name, Texture: "a handle", Err: plan.ErrNoTexture, Remedy: "get new handles each time you record"})
	return false
}

// accepts reports whether the pipeline can recognise a drawer, effect or pass
// in the next frame, and fails the recording if not.
func (s *stackRecorder) accepts(part any) bool {
	if isNil(part) {
		s.failf("a drawer, effect or pass is nil")
	}
	s.graph.Fail(checkIdentity(part))
	return s.graph.Err() == nil
}

// recordAs calls record with a part as the author, named after its type.
func (s *stackRecorder) recordAs(part any, record func()) {
	if !s.accepts(part) {
		return
	}
	t := reflect.TypeOf(part)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	s.author = author{name: t.Name()}
	record()
}

// apply passes the picture through a step whose result has the given size.
func (s *stackRecorder) apply(step Step, extent graph.Extent) {
	if step.Space == Data || step.When != nil {
		s.failf("step %q: Space Data and When are only for Blit; to switch an effect, wrap it in a Toggle", step.Name)
	}
	if s.drawsOnLayer() {
		s.failf("%q applies a step to native UI that has a layer of its own; list it in AfterUI", s.author.name)
	}
	if step.Finished {
		s.color.MarkDisplayReferred()
	}
	space, resizes := step.Space.inShader(s.color.CheapestSpace()), extent != s.color.Extent()
	if step.Reads == ReadsNeighbours || resizes {
		s.color.Flush(space)
	}
	if step.MapsTones && s.stack.Color == DisplayColor {
		s.checkToneMapIsOnSurfaces(cmp.Or(step.Name, step.Code.Name, s.author.name))
	}
	pending := activecolor.Step{
		Step:    s.graphStep(step, space),
		AnySize: !resizes && !step.Nearest && (step.Reads == ReadsPixel || step.Resamples),
	}
	pending.Takes.Opaque, pending.MapsTones = s.dst.desc.Opaque, step.MapsTones
	s.color.Apply(pending, extent)
}

// checkToneMapIsOnSurfaces refuses a stack of DisplayColor whose tone curve would get a clipped picture.
func (s *stackRecorder) checkToneMapIsOnSurfaces(name string) {
	s.mapsTonesOnSurfaces = s.mapsTonesOnSurfaces || s.color.InSurfaceSteps()
	switch {
	case s.mapsTonesOnSurfaces:
	case s.state.temporal != nil:
		s.failf("its colour is display, but %q cannot run as each surface is drawn, because temporal anti-aliasing or upscaling comes before it; "+
			"use MSAA, FXAA or SMAA, or another colour buffer", name)
	default:
		s.failf("its colour is display, but %q cannot run as each surface is drawn, because something before it needs the finished scene; "+
			"list it first in Post, or use another colour buffer", name)
	}
}

// blit declares a step from one texture to another.
func (s *stackRecorder) blit(step graph.Step, src, dst Texture) {
	if !s.owns(src) || !s.owns(dst) {
		return
	}
	step.Tag.FullScreen = s.coversView(dst.handle)
	s.beforeRead(step.Name, src.handle)
	s.beforeWrite(dst.handle, step.When)
	s.graph.Shade(step, src.handle, dst.handle)
}

// coversView reports whether a pass that fills t counts as full-screen.
func (s *stackRecorder) coversView(t graph.Texture) bool {
	extent := s.graph.Desc(t).Extent
	size, scene := extent.Max(), s.color.Scene().Extent.Max()
	return extent == s.native || size.X >= scene.X && size.Y >= scene.Y
}

// graphStep turns an author's step into one of the graph that gets its colours in a space.
func (s *stackRecorder) graphStep(step Step, space shadergen.Space) graph.Step {
	name := cmp.Or(step.Name, step.Code.Name, s.author.name)
	step.Code.Name = cmp.Or(step.Code.Name, name)
	if step.Reads > ReadsNeighbours || step.Space > Data || step.Kind >= None || !within(step.Reach, 0, MaxSide) {
		s.failf("step %q: its Reads, Space, Kind or Reach is out of range", name)
	}
	result := s.newStep(name, step.Kind)
	result.Neighbours, result.Reach, result.When = step.Reads == ReadsNeighbours, step.Reach, step.When
	result.Takes = shadergen.Content{Space: space, Bounded: step.Finished && s.dst.desc.Bounded}
	result.KeepsBlack = step.KeepsBlack
	if step.Nearest {
		result.Filter = gpu.Nearest
	}
	files := append(slices.Clip(step.Includes), step.Code)
	code, err := s.parser.Parse(files...)
	if err == nil {
		bound := s.bind(name, step.Params, step.Inputs, space, sceneDataOf(code))
		result.Params, result.Inputs = bound.params, bound.inputs
		result.Code, err = s.parser.Parse(append(bound.includes, files...)...)
	}
	s.graph.Fail(err)
	return result
}

// newStep returns a step with no code, which only converts and resamples.
func (s *stackRecorder) newStep(name string, kind Kind) graph.Step {
	step := graph.Step{Name: name, Tag: fullScreenTag(s.index, kind)}
	if kind == Custom && s.frame.Literal {
		step.Alone, step.Stay = literalCustom, literalCustom
		s.customized = true
	}
	return step
}

func fullScreenTag(stack int, kind Kind) graph.Tag {
	return graph.Tag{Stack: stack, FullScreen: true, Ending: uint8(kind)}
}

var literalCustom = plan.Reason{
	Why:    "in the literal plan, as in URP, a custom step is a pass of its own",
	Remedy: "switch to the back buffer in the last custom pass, or use the compiled plan",
}

// draw declares a pass that Go code draws.
func (s *stackRecorder) draw(d Draw) {
	name, color := cmp.Or(d.Name, s.author.name), d.Color.handle
	if s.author.isDrawer && s.phase == drawingScene {
		s.color.RefuseAfterSwitch(name)
	}
	if d.Color != (Texture{}) && !s.owns(d.Color) {
		return
	}
	if d.Amends && (d.Color != (Texture{}) || !s.owns(d.Depth) || s.graph.Written(d.Depth.handle)) {
		s.failf("%q has Amends, which needs no Color, and a Depth that nothing has written", name)
		return
	}
	s.found.foreignScene = s.found.foreignScene || d.Foreign && s.phase == drawingScene
	s.found.foreignUI = s.found.foreignUI || d.Foreign && s.phase == drawingUI
	if color == cmp.Or(s.ui.layer, s.color.Stored()) {
		s.ui.sceneBackdrop = graph.Texture{}
	}
	data := sceneData{depth: d.SceneDepth}
	bound := s.bind(name, d.Params, d.Inputs, shadergen.Linear, data)
	s.beforeWrite(color, d.When)
	s.beforeWrite(d.Depth.handle, d.When)

	pass := graph.Draw{
		Name: name, Why: cmp.Or(d.Why, s.drawReason()), Tag: s.drawTag(),
		Color: color, Depth: d.Depth.handle, When: d.When, Hides: d.Hides,
		Covers: d.Covers, FillsBackground: d.FillsBackground, Opaque: d.Opaque, Foreign: d.Foreign,
		Params: bound.params, Inputs: bound.inputs, Includes: bound.includes, Unchanged: d.unchangedIn(s.view), Amends: d.Amends,
	}
	if !s.author.isDrawer && d.Covers && len(d.Inputs) > 0 && d.Color != (Texture{}) && s.coversView(color) {
		pass.Tag = fullScreenTag(s.index, Custom)
	}
	if d.Run != nil {
		c := &DrawContext{View: s.view, residents: s.residents}
		s.state.updates = append(s.state.updates, c.keepResidents)
		pass.Run = c.runner(d.Run, d.Foreign)
	}
	s.graph.Draw(pass)
}

func (s *stackRecorder) drawTag() graph.Tag {
	return graph.Tag{Stack: s.index, UI: s.phase == drawingUI}
}

func (s *stackRecorder) drawReason() string {
	switch {
	case !s.author.isDrawer:
		return "an effect or a custom pass draws it"
	case s.phase == drawingUI:
		return "it draws an overlay at native resolution"
	case s.view.Overlay:
		return "it draws an overlay at scene resolution"
	}
	return "it draws the scene"
}
