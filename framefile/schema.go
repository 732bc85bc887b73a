package framefile

import (
	"encoding/json"
	"io"
)

// schema is the part of JSON Schema, draft 7, that the format needs.
type schema struct {
	Schema      string          `json:"$schema,omitempty"`
	Ref         string          `json:"$ref,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        string          `json:"type,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`

	Enum    []string `json:"enum,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Minimum *float32 `json:"minimum,omitempty"`
	Maximum *float32 `json:"maximum,omitempty"`

	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`
	Items    *schema `json:"items,omitempty"`

	Required             []string           `json:"required,omitempty"`
	MinProperties        int                `json:"minProperties,omitempty"`
	MaxProperties        int                `json:"maxProperties,omitempty"`
	AdditionalProperties *bool              `json:"additionalProperties,omitempty"`
	Properties           map[string]*schema `json:"properties,omitempty"`
	PatternProperties    map[string]*schema `json:"patternProperties,omitempty"`
	Dependencies         map[string]*schema `json:"dependencies,omitempty"`

	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`

	// A schema with these is a reference to a definition.
	shared string
	define func() *schema
}

// WriteSchema writes a JSON Schema of frame files, with which an editor can
// complete and check them.
func WriteSchema(w io.Writer) error {
	root := new(loader).document().describe()
	root.Schema, root.Title = "http://json-schema.org/draft-07/schema#", "Blitless frame file"
	definitions := map[string]*schema{}
	root.hoist(definitions)
	root.Definitions = definitions
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(root)
}

// preset records a default, if it is one worth showing.
func (s *schema) preset(v any, show bool) *schema {
	if show {
		s.Default, _ = json.Marshal(v) // finite numbers, words and booleans always encode
	}
	return s
}

// hoist fills in references, and adds the definitions that they need.
func (s *schema) hoist(definitions map[string]*schema) {
	if s.Items != nil {
		s.Items.hoist(definitions)
	}
	for _, child := range s.AnyOf {
		child.hoist(definitions)
	}
	for _, children := range []map[string]*schema{s.Properties, s.PatternProperties} {
		for _, child := range children {
			child.hoist(definitions)
		}
	}
	if s.shared == "" {
		return
	}
	if s.Ref = "#/definitions/" + s.shared; definitions[s.shared] == nil {
		definitions[s.shared] = s.define()
		definitions[s.shared].hoist(definitions)
	}
}
