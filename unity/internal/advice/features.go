package advice

import (
	"fmt"
	"path"
	"slices"

	"github.com/blitless/blitless/internal/prose"
	"github.com/blitless/blitless/unity/internal/urp"
)

const customPassBlitID, customPassBlitTitle = "custom-pass-blit", "Only a custom pass makes FinalBlit run"

// duties lists the work of FinalBlit that a pass takes over, and sets apart what
// this frame does not need.
func (r *review) duties() string {
	now := []string{"the Y flip (compare GetTextureUVOrigin of source and target)", "sRGB encoding if the display needs it"}
	var unneeded []string
	for _, duty := range []struct {
		name   string
		needed bool
	}{
		{"the viewport", !r.Viewport.Full()},
		{"scaling", r.frame.Scaling.Scale != 1},
		{"HDR encoding with the overlay UI", r.OutputsHDR()},
	} {
		if duty.needed {
			now = append(now, duty.name)
		} else {
			unneeded = append(unneeded, duty.name)
		}
	}
	text := "It must then do " + prose.List(now)
	if len(unneeded) > 0 {
		text += "; " + prose.List(unneeded) + " too, if you come to use that"
	}
	return text + ". Switch only on the last camera, and read nothing afterwards."
}

func (r *review) customPassBlit() {
	late := r.frame.Late
	if r.frame.Writer != urp.FinalBlit || !r.Last().HasPost() || len(late) == 0 {
		return
	}
	moveEarlier := func(s *urp.Stack) {
		s.EachFeature(func(f *urp.Feature) {
			if slices.Contains(late, *f) {
				f.Event = urp.BeforePostProcessing
			}
		})
	}
	if r.predict(moveEarlier).Writer != urp.UberPost {
		return // a capture needs the blit too
	}
	var names []string
	for _, f := range late {
		names = append(names, fmt.Sprintf("%s (event %d)", f.Name, f.Event))
	}
	r.add(Finding{
		ID: customPassBlitID, Kind: Cost, Title: customPassBlitTitle, From: late[0].From, apply: moveEarlier,
		Message: "UberPost would write the screen itself, but " + prose.List(names) + " must run after it, so FinalBlit copies the picture once more.",
		Fix:     "Move what may run before tone mapping to Before Rendering Post Processing (550). " + r.takeOverBlit(late[len(late)-1]),
	})
}

// passOnlyIntermediate finds a camera without post-processing that would draw
// straight to its target, if its last pass did not read the picture.
func (r *review) passOnlyIntermediate() {
	features := r.Base().Renderer.Features
	i := -1
	for j, f := range features {
		if f.Enqueues() && f.Event < urp.AfterRendering && (i < 0 || f.Event >= features[i].Event) {
			i = j
		}
	}
	if i < 0 || r.frame.Writer != urp.FinalBlit || features[i].Kind != urp.Fetch || features[i].Event < urp.BeforePostProcessing ||
		r.predict(mustParse("feature=none")).Intermediate() {
		return
	}
	last := features[i]
	finding := Finding{
		ID: customPassBlitID, Kind: Cost, Title: customPassBlitTitle, From: last.From,
		Bytes:   r.frame.Steps[slices.IndexFunc(r.frame.Steps, func(s urp.Step) bool { return s.Name == urp.FinalBlit })].Bytes(),
		Message: "The camera would draw straight to its target, but " + last.Name + " reads the picture. It writes it back to a texture, which FinalBlit then copies.",
		Fix:     "Enable the feature only while its effect shows. " + r.takeOverBlit(last),
	}
	if r.Rules() == urp.V173 {
		finding.apply = func(s *urp.Stack) { s.Base().Renderer.Features[i].Kind = urp.Resolve }
	}
	r.add(finding)
}

// takeOverBlit says how a frame's last custom pass can write the target itself.
func (r *review) takeOverBlit(last urp.Feature) string {
	const call = "call SwitchActiveTexturesToBackbuffer() and draw to the back buffer"
	how := "Otherwise let the last pass " + call
	switch {
	case r.Rules() != urp.V173:
		how = "This URP cannot skip the blit otherwise. With the render graph of URP 17.3, a pass can " + call
	case last.Kind == urp.Fetch || last.Kind == urp.NoFetch:
		how = "Otherwise rewrite " + last.Name + " in C#, and let it " + call
	case last.Source != "":
		how += " (see " + path.Base(last.Source) + ")"
	}
	return how + ". " + r.duties()
}

// lostResolve finds a pass that writes the back buffer in vain.
func (r *review) lostResolve() {
	features := r.Last().Renderer.Features
	i := slices.IndexFunc(features, func(f urp.Feature) bool { return f.Active && f.Kind == urp.Resolve })
	if i < 0 || r.frame.Writer == urp.Custom {
		return
	}
	finding := Finding{
		ID: "lost-resolve", Title: "A switch to the back buffer does not take effect", From: features[i].From,
		Message: fmt.Sprintf("%s still runs, so the target is written twice: %s.", r.frame.Writer, r.frame.Why),
		Bytes:   r.saving(func(s *urp.Stack) { s.Last().Renderer.Features[i].Active = false }),
	}
	switch {
	case r.Rules() != urp.V173:
		finding.Fix = "SwitchActiveTexturesToBackbuffer() exists only in the render graph of URP 17.3. Until then, write the camera's colour."
	case r.frame.Writer == urp.FinalPost:
		finding.Fix = "The switch suppresses only FinalBlit. Do FinalPost's work in the pass and turn it off in URP, or do not switch."
	default:
		finding.Fix = "Queue the pass at an event from 600 to 999."
	}
	r.add(finding)
}

func (r *review) fullScreenCopy() {
	runs := map[urp.Feature]int{}
	var order []urp.Feature
	r.EachFeature(func(f *urp.Feature) {
		if f.Active && f.Kind == urp.Fetch {
			if runs[*f]++; runs[*f] == 1 {
				order = append(order, *f)
			}
		}
	})
	swap := "Otherwise write the pass in C#: draw into a new texture and assign that to UniversalResourceData.cameraColor, with no copy."
	if r.Rules() == urp.V14 {
		swap = "Otherwise write the pass in C# and call ScriptableRenderPass.Blit(cmd, ref renderingData, material), which swaps URP's two colour buffers instead."
	}
	for _, f := range order {
		message := f.Name + " copies the picture to a temporary texture and then draws it back: two passes for one effect."
		if runs[f] > 1 {
			message += fmt.Sprintf(" It does so for each of the %d cameras that share the renderer, so the effect is applied that many times.", runs[f])
		}
		from := f.From
		if from.File != "" {
			from.Setting, from.Line = "fetchColorBuffer of "+f.Name, 0
		}
		r.add(Finding{
			ID: "full-screen-copy", Kind: Cost, Title: "A Full Screen Pass copies the picture first", From: from, Message: message,
			apply: func(s *urp.Stack) {
				s.EachFeature(func(other *urp.Feature) {
					if other.Kind == urp.Fetch && other.From == f.From { // another fix may have moved its event
						other.Kind, other.NeedsIntermediate = urp.NoFetch, true
					}
				})
			},
			Fix: "If its shader only blends onto the picture, untick Fetch Color Buffer. " + swap,
		})
	}
}
