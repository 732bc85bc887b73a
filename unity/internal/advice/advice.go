// Package advice finds what is wrong or wasteful in a predicted URP frame.
//
// A finding's bytes are never tabulated: they are the difference between the
// frame as it is and the frame predicted with the fix applied.
package advice

import (
	"github.com/blitless/blitless/unity/internal/urp"
)

// Kind says how much a finding matters. Lower matters more.
type Kind int

// The kinds of finding.
const (
	Fault Kind = iota // the picture is not what the settings suggest
	Cost              // the picture is right, but could be had for less
	Hint              // worth knowing
)

func (k Kind) String() string { return [...]string{"fault", "cost", "hint"}[k] }

// Finding is one thing to look at.
type Finding struct {
	ID                  string
	Kind                Kind
	Title, Message, Fix string
	From                urp.Origin
	Bytes               int64  // a frame, that the fix saves
	Try                 string // changes for [urp.ParseChanges] that show the fix, if any do

	apply func(*urp.Stack) // the fix; nil if it cannot be modelled, or may be unwise
}

// review is one stack under inspection.
type review struct {
	*urp.Stack
	frame    *urp.Frame
	findings []Finding
}

// Review returns the findings for a stack and its prediction.
func Review(s *urp.Stack, f *urp.Frame) []Finding {
	r := review{Stack: s, frame: f}
	for _, check := range []func(){
		r.blurryUI, r.postOverUI, r.uiCameras, r.coveredCamera,
		r.doublePost, r.ignoredVolume, r.postWithoutEffects, r.inertAntialiasing, r.inertDithering,
		r.inertUpscaler, r.autoPoint, r.alteredScale, r.mobileFSR,
		r.customPassBlit, r.passOnlyIntermediate, r.lostResolve, r.fullScreenCopy,
		r.unusedIntermediate, r.hdrWithoutPost, r.inertHDROutput, r.opaqueCopy, r.depthCopy,
	} {
		check()
	}
	return r.findings
}

// add takes the finding's bytes from its fix, which Try gives unless apply does.
func (r *review) add(f Finding) {
	if f.apply == nil && f.Try != "" {
		f.apply = mustParse(f.Try)
	}
	if f.apply != nil {
		f.Bytes = r.saving(f.apply)
	}
	r.findings = append(r.findings, f)
}

// mustParse is for this package's own constant changes.
func mustParse(changes string) func(*urp.Stack) {
	change, err := urp.ParseChanges(changes)
	if err != nil {
		panic(err)
	}
	return change
}

func (r *review) predict(change func(*urp.Stack)) *urp.Frame { return urp.Predict(r.With(change)) }

func (r *review) saving(change func(*urp.Stack)) int64 {
	return max(0, r.frame.Bytes()-r.predict(change).Bytes())
}

// alsoDirect returns a sentence for a change that leaves no intermediate texture, else "".
func (r *review) alsoDirect(change func(*urp.Stack)) string {
	if r.frame.Intermediate() && !r.predict(change).Intermediate() {
		return " Nothing else needs the intermediate texture, so FinalBlit would go too."
	}
	return ""
}
