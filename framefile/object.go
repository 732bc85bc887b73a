package framefile

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A field is one key of a mapping.
type field struct {
	name, help string
	value
	needed   bool
	excludes []string // keys that cannot stand beside it
	requires []string // keys of which one must
}

func key(name string, v value, help string) field { return field{name: name, help: help, value: v} }

func (f field) required() field { f.needed = true; return f }

func (f field) without(keys ...string) field { f.excludes = keys; return f }

func (f field) with(keys ...string) field { f.requires = keys; return f }

// object reads a mapping whose keys are among the fields.
func object(fields ...field) value {
	return value{func(n *node) error {
		entries, err := n.entries()
		if err != nil {
			return err
		}
		present := func(name string) bool {
			return slices.ContainsFunc(entries, func(e entry) bool { return e.key == name })
		}
		// A wrong key comes first, because it often causes the other faults.
		found := make([]*field, len(entries))
		for i, e := range entries {
			if found[i], err = lookUp(n, e, fields); err != nil {
				return err
			}
		}
		for i, e := range entries {
			f := found[i]
			if j := slices.IndexFunc(f.excludes, present); j >= 0 {
				return n.errorAt(e.line, "%q and %q cannot be used together", f.name, f.excludes[j])
			}
			if len(f.requires) > 0 && !slices.ContainsFunc(f.requires, present) {
				return n.errorAt(e.line, `%q does nothing without "%s"`, f.name, strings.Join(f.requires, `" or "`))
			}
			if err := f.read(e.node); err != nil {
				return err
			}
		}
		for i := range fields {
			if fields[i].needed && !present(fields[i].name) {
				return n.errorf("%q is missing", fields[i].name)
			}
		}
		return nil
	}, func() *schema { return describeFields(fields) }}
}

// oneOf reads a mapping with exactly one of the fields. A name alone stands
// for that key with nothing under it.
func oneOf(what string, fields ...field) value {
	keys := object(fields...)
	return value{func(n *node) error {
		if n.Kind == yaml.ScalarNode && !n.null() {
			nothing := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: n.Line}
			n = n.parent.child(&yaml.Node{Kind: yaml.MappingNode, Line: n.Line, Content: []*yaml.Node{n.Node, nothing}}, n.key, n.index)
		}
		switch entries, err := n.entries(); {
		case err != nil:
			return err
		case len(entries) == 0:
			return n.expected(what)
		case len(entries) > 1:
			return n.errorAt(entries[1].line, `%s is a second key beside %s; indent it further, or start a new item with "- "`,
				quote(entries[1].key), quote(entries[0].key))
		}
		return keys.read(n)
	}, func() *schema {
		d := describeFields(fields)
		d.MinProperties, d.MaxProperties = 1, 1
		alone := &schema{}
		for _, f := range fields {
			if described := f.describe(); described.Type == "object" && len(described.Required) == 0 {
				alone.Enum = append(alone.Enum, f.name)
			}
		}
		if len(alone.Enum) == 0 {
			return d
		}
		return &schema{AnyOf: []*schema{d, alone}}
	}}
}

// table reads a mapping whose keys the user chooses.
func table(most int, item func(name string) value) value {
	return value{func(n *node) error {
		entries, err := n.entries()
		if len(entries) > most {
			return n.errorf("there are %d keys, and the limit is %d", len(entries), most)
		}
		for i := 0; i < len(entries) && err == nil; i++ {
			if entries[i].isDecimals() {
				return n.errorAt(entries[i].line, "unknown key %s; %s", quote(entries[i].key), commaAdvice)
			}
			err = item(entries[i].key).read(entries[i].node)
		}
		return err
	}, func() *schema {
		return &schema{Type: "object", MaxProperties: most, PatternProperties: map[string]*schema{"": item("").describe()}}
	}}
}

const commaAdvice = "a comma ends a value, so write decimals with a point"

// isDecimals reports the key that YAML makes of the 5 in {k: 0,5}.
func (e entry) isDecimals() bool { return e.null() && strings.Trim(e.key, "0123456789") == "" }

func lookUp(n *node, e entry, fields []field) (*field, error) {
	for i := range fields {
		if fields[i].name == e.key {
			return &fields[i], nil
		}
	}
	names := make([]string, len(fields))
	for i := range fields {
		names[i] = fields[i].name
	}
	advice := suggest(e.key, names)
	switch name, _, joined := strings.Cut(e.key, ":"); {
	case joined && slices.Contains(names, name):
		advice = fmt.Sprintf("YAML needs a space after the colon of %q", name)
	case e.isDecimals():
		advice = commaAdvice
	case e.null() && n.Style&yaml.FlowStyle != 0:
		advice = "if it is the rest of a text with a comma, put that in quotes; otherwise " + advice
	}
	return nil, n.errorAt(e.line, "unknown key %s; %s", quote(e.key), advice)
}

func describeFields(fields []field) *schema {
	d := &schema{Type: "object", Properties: map[string]*schema{}, AdditionalProperties: new(false), Dependencies: map[string]*schema{}}
	anyOfKeys := func(names []string) *schema {
		s := &schema{}
		for _, name := range names {
			s.AnyOf = append(s.AnyOf, &schema{Required: []string{name}})
		}
		return s
	}
	for _, f := range fields {
		d.Properties[f.name] = f.describe()
		d.Properties[f.name].Description = f.help
		if f.needed {
			d.Required = append(d.Required, f.name)
		}
		if len(f.requires)+len(f.excludes) > 0 {
			d.Dependencies[f.name] = anyOfKeys(f.requires)
		}
		if len(f.excludes) > 0 {
			d.Dependencies[f.name].Not = anyOfKeys(f.excludes)
		}
	}
	return d
}
