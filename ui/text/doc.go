// Package text adds shaped, wrapped text to a [ui.List].
//
// A [Setter] holds fonts in the order of fallback. It shapes with HarfBuzz's
// rules, orders right-to-left text by Unicode's, and breaks lines where Unicode
// allows, so any script is right given a font that has it. Package systemfonts
// finds such fonts. Text runs horizontally, and is not hinted.
//
// A label is set once and then remembered. Labels that differ only in their
// digits share that work, so a score or a timer costs no more than a fixed
// word, and allocates nothing.
package text
