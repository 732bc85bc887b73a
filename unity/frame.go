package unity

import (
	"cmp"
	"slices"

	"github.com/blitless/blitless/unity/internal/advice"
	"github.com/blitless/blitless/unity/internal/urp"
)

// newFrame predicts and reviews a stack. Lists are never nil, so that JSON has no null.
func newFrame(stack *urp.Stack, general []advice.Finding) Frame {
	predicted := urp.Predict(stack)
	frame := Frame{
		Platform: stack.Platform.Name, Camera: stack.Base().Name, Overlays: []string{}, Effects: []string{},
		Outcome:  newOutcome(stack, predicted),
		Findings: newFindings(append(advice.Review(stack, predicted), general...)),
		Unknowns: []Unknown{}, stack: stack,
	}
	for i, camera := range stack.Cameras {
		if i > 0 {
			frame.Overlays = append(frame.Overlays, camera.Name)
		}
		for _, effect := range camera.Volumes.Effects {
			if camera.HasPost() {
				frame.Effects = appendNew(frame.Effects, effect.Name)
			}
		}
	}
	for _, doubt := range urp.Doubts(stack, predicted) {
		frame.Unknowns = append(frame.Unknowns, Unknown{doubt.Assumed, doubt.Otherwise, newOutcome(stack, doubt.Frame)})
	}
	return frame
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// changedTo returns after, with what it changed about f.
func (f Frame) changedTo(after Frame) Frame {
	after.Before = &f.Outcome
	after.Fixed = slices.DeleteFunc(f.Findings, func(old Finding) bool {
		return slices.ContainsFunc(after.Findings, func(now Finding) bool { return now.ID == old.ID })
	})
	return after
}

func newOutcome(stack *urp.Stack, f *urp.Frame) Outcome {
	outcome := Outcome{
		RenderScale: f.Scaling.Scale, Size: stack.CameraSize(), SceneSize: f.SceneSize, ToTexture: stack.ToTexture,
		Intermediate: f.Intermediate(), Causes: append([]string{}, f.Causes...),
		FinalPass: f.Writer, Why: f.Why, Sequence: f.Sequence(), BytesPerFrame: f.Bytes(),
	}
	for _, s := range f.Steps {
		outcome.Steps = append(outcome.Steps, Step{s.Name, s.Detail, s.FullScreen, s.Size, s.Read, s.Written})
	}
	return outcome
}

func newFindings(found []advice.Finding) []Finding {
	findings := []Finding{}
	for _, f := range found {
		findings = append(findings, Finding{
			ID: f.ID, Kind: f.Kind.String(), Title: f.Title, Message: f.Message, Fix: f.Fix,
			File: f.From.File, Line: f.From.Line, Setting: f.From.Setting, Bytes: f.Bytes, Try: f.Try, rank: f.Kind,
		})
	}
	slices.SortStableFunc(findings, byValue)
	return findings
}

// byValue puts faults first, then the largest savings.
func byValue(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.Bytes, a.Bytes))
}
