package unity

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/blitless/blitless/unity/internal/urp"
)

// Wording that the text and the page share.

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }

// passesText names the full-screen passes, with custom features in brackets.
func passesText(o Outcome) string {
	var names []string
	for _, step := range o.Steps {
		if step.FullScreen {
			names = append(names, step.Name)
		} else if step.BytesRead+step.BytesWritten == 0 {
			names = append(names, "["+step.Name+"]")
		}
	}
	return cmp.Or(strings.Join(names, " > "), "no full-screen pass")
}

func sizeText(o Outcome) string {
	if o.SceneSize == o.Size {
		return urp.Size(o.Size).String()
	}
	return fmt.Sprintf("%v to %v", urp.Size(o.SceneSize), urp.Size(o.Size))
}

func outcomeText(o Outcome) string {
	return fmt.Sprintf("%s; %s; about %s a frame", passesText(o), sizeText(o), megabytes(o.BytesPerFrame))
}

func whyText(o Outcome) string {
	target := "the screen"
	if o.ToTexture {
		target = "the target texture"
	}
	if o.FinalPass == urp.None {
		return "The camera draws straight into " + target + ": " + o.Why + "."
	}
	return fmt.Sprintf("%s writes %s: %s.", o.FinalPass, target, o.Why)
}

// changeText says what the changes did to a frame that has a Before.
func changeText(f *Frame) string {
	if outcomeText(*f.Before) == outcomeText(f.Outcome) {
		return "the same."
	}
	return fmt.Sprintf("%s. Change: %+d full-screen passes, %+.1f MB.", outcomeText(*f.Before),
		len(f.Sequence)-len(f.Before.Sequence), float64(f.BytesPerFrame-f.Before.BytesPerFrame)/1e6)
}

func unknownText(u Unknown) string {
	return fmt.Sprintf("This holds if %s. If %s: %s.", u.Assumed, u.Otherwise, passesText(u.Outcome))
}

func savingText(bytes int64) string {
	const framesPerSecond = 60
	return fmt.Sprintf("about %s a frame, %.1f GB/s at %d fps", megabytes(bytes), float64(bytes)*framesPerSecond/1e9, framesPerSecond)
}
