package framefile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Error is a fault in a frame file, or in a file that it names.
type Error struct {
	Path string // of the frame file
	Line int    // from 1; zero if the fault has no one line
	Key  string // such as "stacks[0].post[1].bloom"; empty at the top of the file
	Err  error
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	place := e.Path
	if e.Line > 0 {
		place += fmt.Sprint(":", e.Line)
	}
	if e.Key != "" {
		place += ": " + e.Key
	}
	return place + ": " + e.Err.Error()
}

// goTerms are the words of other packages' messages that a frame file spells otherwise.
var goTerms = map[string]string{
	"give its camera a drawer": `add "scene"`, "its Max": "its highest", "the lens's": "the camera's",
	"Near": `"near"`, "Far": `"far"`, "Peak": `"peak"`, "Viewport": `"viewport"`, "Target": `"target"`,
	"RenderScale": `"renderScale"`, "ScaleRange": `"scaleRange"`, "SceneSize": `"sceneSize"`, "Color": `"color"`, "MSAA": `"msaa"`,
	"Post": `"post"`, "Antialias": `"antialias"`, "Upscale": `"upscale"`, "Sharpen": `"sharpen"`, "AfterAA": `"afterAA"`, "AfterUI": `"afterUI"`,
	"Part": `"part"`, "Slice": `"slice"`, "InnerAngle": `"innerAngle"`, "OuterAngle": `"outerAngle"`,
}

// quotedOrGoTerm matches users' names too, so that a term within one is passed over.
var quotedOrGoTerm = regexp.MustCompile(jsonString.String() + `|\b(?:` + strings.Join(slices.Sorted(maps.Keys(goTerms)), "|") + `)(?:[ ,;]|$)`)

// inFileTerms rewords an error of the Go API, which names fields, to name keys.
func inFileTerms(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(quotedOrGoTerm.ReplaceAllStringFunc(err.Error(), func(match string) string {
		term := strings.TrimRight(match, " ,;")
		return cmp.Or(goTerms[term], term) + match[len(term):]
	}))
}

// quote shows a user's word in a message, cut short if it is long.
func quote(word string) string {
	const longest = 60
	if len(word) > longest {
		return fmt.Sprintf("%.*q...", longest, word)
	}
	return fmt.Sprintf("%q", word)
}

// suggest words the way from a wrong name to a known one. It lists them all
// unless the nearest is close.
func suggest(wrong string, known []string) string {
	const longest = 40 // keeps the comparison cheap
	wrong = strings.ToLower(wrong[:min(len(wrong), longest)])
	cost := func(name string) int {
		name = strings.ToLower(name)
		edits := editDistance(wrong, name)
		if min(len(wrong), len(name)) > 3 && (strings.Contains(wrong, name) || strings.Contains(name, wrong)) {
			return min(edits, 2)
		}
		return edits
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return cost(a) - cost(b) })
	if cost(nearest) <= (len(nearest)+2)/3 {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Sprintf("the nearest is %q, of %s", nearest, strings.Join(known, ", "))
}

// editDistance is Levenshtein's, in bytes.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
