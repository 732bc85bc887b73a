package framefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A node is a YAML value that knows the way to itself, for messages.
type node struct {
	*yaml.Node // never an alias
	parent     *node
	key        string // under which the parent holds it; empty in a list
	index      int
}

func (n *node) child(y *yaml.Node, key string, index int) *node {
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	return &node{y, n, key, index}
}

func (n *node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.key == "":
		return fmt.Sprintf("%s[%d]", n.parent.path(), n.index)
	}
	return strings.TrimPrefix(n.parent.path()+"."+n.key, ".")
}

func (n *node) errorf(format string, args ...any) error {
	return n.errorAt(n.Line, format, args...)
}

// blame places an error, if there is one, at the node, if there is one.
func (n *node) blame(err error) error {
	if _, placed := err.(*Error); placed || err == nil || n == nil {
		return err
	}
	return n.errorf("%w", err)
}

func (n *node) null() bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// expected reports a value of the wrong kind.
func (n *node) expected(what string) error {
	found := quote(n.Value)
	switch {
	case n.null():
		found = "nothing"
	case n.Kind == yaml.MappingNode:
		found = "keys"
	case n.Kind == yaml.SequenceNode:
		found = fmt.Sprintf("a list of %d", len(n.Content))
	}
	return n.errorf("expected %s, found %s", what, found)
}

// An entry is one key of a mapping with its value.
type entry struct {
	line int // of the key
	*node
}

// entries returns a mapping's own keys in order, and then those that it takes
// from others with "<<". Nothing at all counts as a mapping without keys.
func (n *node) entries() ([]entry, error) {
	if n.Kind != yaml.MappingNode && !n.null() {
		return nil, n.expected("keys with values")
	}
	var own []entry
	var merged []*yaml.Node
	lines := make(map[string]int, len(n.Content)/2)
	for i := 0; i < len(n.Content); i += 2 {
		key := n.child(n.Content[i], "", 0)
		value := n.child(n.Content[i+1], key.Value, 0)
		switch {
		case key.Kind != yaml.ScalarNode || key.Value == "":
			return nil, n.errorAt(key.Line, "a key must be a word")
		case lines[key.Value] > 0:
			return nil, n.errorAt(key.Line, "%s is here twice; the first is on line %d", quote(key.Value), lines[key.Value])
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = value.Content
		case key.Tag == "!!merge":
			merged = []*yaml.Node{value.Node}
		default:
			own = append(own, entry{key.Line, value})
		}
		lines[key.Value] = key.Line
	}
	for _, y := range merged {
		more, err := n.parent.child(y, n.key, n.index).entries()
		if err != nil {
			return nil, err
		}
		for _, e := range more {
			if lines[e.key] == 0 {
				own, lines[e.key] = append(own, e), e.line
			}
		}
	}
	return own, nil
}

func (n *node) has(key string) bool {
	entries, _ := n.entries() // the reader has reported any error
	return slices.ContainsFunc(entries, func(e entry) bool { return e.key == key })
}

func (n *node) errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Key: n.path(), Err: fmt.Errorf(format, args...)}
}

var errTooManyValues = fmt.Errorf("it has more than %d values, counting each use of an alias", MaxValues)

// parseYAML returns the one document in text, once it is known to be within the limits.
func parseYAML(text []byte) (*node, error) {
	// The parser takes some 200 bytes a value, so count the marks that start one first.
	marks := 0
	for _, mark := range []byte(",:-?[") {
		marks += bytes.Count(text, []byte{mark})
	}
	if marks > MaxValues {
		return nil, &Error{Err: errTooManyValues}
	}

	written, isJSON := text, jsonStart.Match(text)
	if isJSON {
		text = jsonString.ReplaceAllFunc(text, requote)
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case err == io.EOF && root == nil:
			return nil, &Error{Err: errors.New(`it is empty; a frame file needs "stacks"`)}
		case err == io.EOF:
			budget := MaxValues
			return &node{Node: root}, measure(root, 0, &budget)
		case err != nil && isJSON:
			return nil, cmp.Or(jsonError(written), syntaxError(text, err))
		case err != nil:
			return nil, syntaxError(text, err)
		case len(document.Content) == 0 || document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, &Error{Line: document.Line, Err: errors.New(`a second document starts here; a file holds one frame, so remove the "---"`)}
		default:
			root = document.Content[0]
		}
	}
}

var (
	jsonStart     = regexp.MustCompile(`^\s*\{\s*"`)
	jsonString    = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	trailingComma = regexp.MustCompile(`,(\s*[\]}])`)
)

// jsonError finds the fault in JSON, where tabs and trailing commas are none.
func jsonError(text []byte) error {
	text = trailingComma.ReplaceAll(text, []byte("$1"))
	fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage)))
	if !ok {
		return nil
	}
	err := fmt.Errorf("this is not valid JSON: %w", fault)
	switch read := text[:fault.Offset]; {
	case strings.Contains(fault.Error(), "escape"):
		err = errors.New(escapeAdvice)
	case bytes.HasSuffix(read, []byte("/")):
		err = errors.New("JSON has no comments; remove this one")
	}
	return &Error{Line: 1 + bytes.Count(text[:max(fault.Offset-1, 0)], []byte("\n")), Err: err}
}

// requote rewrites a JSON string without "\/" and surrogate pairs, which the YAML parser refuses.
func requote(literal []byte) []byte {
	var s string
	if !bytes.Contains(literal, []byte{'\\'}) || json.Unmarshal(literal, &s) != nil {
		return literal
	}
	return strconv.AppendQuote(nil, s)
}

// measure walks the document as the reader will, aliases expanded, until a limit is passed.
func measure(y *yaml.Node, depth int, budget *int) error {
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	if *budget -= 1 + len(y.Value)/32; *budget < 0 {
		return &Error{Err: errTooManyValues}
	}
	if depth > MaxNesting {
		return &Error{Line: y.Line, Err: fmt.Errorf("it is nested more than %d deep, or an alias holds itself", MaxNesting)}
	}
	for _, child := range y.Content {
		if err := measure(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

const (
	hashAdvice   = `YAML takes an unquoted # for a comment, so put the colour in quotes: "#rrggbb"`
	escapeAdvice = `a backslash in double quotes starts an escape; write paths with /`
)

var (
	parserMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

	// foreignStart is a first line that the parser takes for text, and so fails far from.
	foreignStart = regexp.MustCompile("^\\s*(?://|```)")
	// backslashInPath passes over the escapes that people mean.
	backslashInPath = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*?\\(?:[^"\\nrtu]|u[[:xdigit:]]{0,3}[^[:xdigit:]])`)

	// slips are common causes of syntax errors, which the parser reports in its
	// own terms and often on another line.
	slips = []struct {
		symptom string
		cause   *regexp.Regexp
		advice  string
	}{
		{"Unicode character escape", regexp.MustCompile(`(?i)\\ud[89ab]`), "YAML has no surrogate pairs; type the character itself"},
		{"escape", backslashInPath, escapeAdvice},
		{"hexdecimal", backslashInPath, escapeAdvice},
		{"did not find expected", regexp.MustCompile(`(?m)^[^#\n]*(?:"#[^#\n]*)*[:,\[] +#[[:xdigit:]]{3,8}\b`), hashAdvice},
		{"", regexp.MustCompile(`(?m)^ *(?:- )?(?:\w+:)?\x{A0}`), "there is a no-break space here, as in text copied from a page; type an ordinary one"},
		{"", regexp.MustCompile("(?m)^```"), "remove the Markdown fence, ```"},
		{"", regexp.MustCompile(`(?m)^\s*//`), "a comment starts with #, not with //"},
		// Tabs are fine in JSON, until one of the slips above hides that it is JSON.
		{"", regexp.MustCompile(`(?m)^ *\t[ \t]*[\w-]`), "YAML cannot be indented with tabs; use spaces"},
		{"UTF-8", regexp.MustCompile(`\x{FFFD}`), "this is not UTF-8 text; save the file as UTF-8"},
	}
)

func syntaxError(text []byte, err error) error {
	parts := parserMessage.FindStringSubmatch(err.Error())
	if parts == nil {
		return &Error{Err: err}
	}
	line, _ := strconv.Atoi(parts[1])
	// The parser names the start of the construct that failed, or a line or two past it.
	start := 0
	for range line - 3 {
		start += bytes.IndexByte(text[start:], '\n') + 1
	}
	if foreignStart.Match(text) {
		start = 0
	}
	for _, slip := range slips {
		if !strings.Contains(parts[2], slip.symptom) {
			continue
		}
		if at := slip.cause.FindIndex(text[start:]); at != nil {
			return &Error{Line: 1 + bytes.Count(text[:start+at[0]], []byte("\n")), Err: errors.New(slip.advice)}
		}
	}
	return &Error{Line: line, Err: fmt.Errorf("this is not valid YAML: %.200s", parts[2])}
}
