// Package systemfonts finds the fonts that are installed on the machine.
//
// The first search reads every font once, which can take seconds, and keeps an
// index in the user's cache folder for later runs. A program that must look the
// same everywhere should embed its fonts instead.
package systemfonts

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/blitless/blitless/ui/text"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// Finder is a [text.Fallback] that prefers plain sans-serif fonts. It reads
// nothing until it is asked for a font, and is for one goroutine at a time.
type Finder struct {
	installed func() ([]fontscan.Footprint, error)
	loaded    map[fontscan.Location]*text.Font // nil for one that cannot be read
	found     map[query]*text.Font
}

type query struct {
	r        rune
	language string
}

// New returns a finder.
func New() *Finder {
	return &Finder{installed: installed, loaded: map[fontscan.Location]*text.Font{}, found: map[query]*text.Font{}}
}

var installed = sync.OnceValues(func() ([]fontscan.Footprint, error) {
	cache, _ := os.UserCacheDir() // without one, the fonts are read in each run
	return fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cmp.Or(cache, os.TempDir()), "blitless"))
})

// Family returns the regular style of a family, such as "Noto Sans". Case and
// spaces do not matter.
func (f *Finder) Family(name string) (*text.Font, error) {
	all, err := f.installed()
	if err != nil {
		return nil, fmt.Errorf("systemfonts: %w", err)
	}
	family := font.NormalizeFamily(name)
	found := f.best(all, func(p *fontscan.Footprint) (float64, bool) { return styleCost(p), p.Family == family })
	if found == nil {
		return nil, fmt.Errorf("systemfonts: no installed font is of the family %q; install it, or give the path of its file", name)
	}
	return found, nil
}

// FontFor implements [text.Fallback].
func (f *Finder) FontFor(r rune, tag string) *text.Font {
	found, known := f.found[query{r, tag}]
	if !known {
		all, _ := f.installed() // a machine with no fonts has none for r
		want := wishFor(r, language.NewLanguage(tag))
		found = f.best(all, func(p *fontscan.Footprint) (float64, bool) { return want.cost(p), p.Runes.Contains(r) })
		f.found[query{r, tag}] = found
	}
	return found
}

// best returns the cheapest of the fonts that fit and can be read.
func (f *Finder) best(all []fontscan.Footprint, judge func(*fontscan.Footprint) (cost float64, fits bool)) *text.Font {
	type candidate struct {
		*fontscan.Footprint
		cost float64
	}
	var fitting []candidate
	for i := range all {
		if cost, fits := judge(&all[i]); fits {
			fitting = append(fitting, candidate{&all[i], cost})
		}
	}
	slices.SortStableFunc(fitting, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(len(a.Family), len(b.Family)), cmp.Compare(a.Family, b.Family))
	})
	for _, c := range fitting {
		if found := f.load(c.Location); found != nil {
			return found
		}
	}
	return nil
}

func (f *Finder) load(at fontscan.Location) *text.Font {
	found, tried := f.loaded[at]
	if !tried {
		if data, err := os.ReadFile(at.File); err == nil {
			found, _ = text.ParseCollection(data, int(at.Index)) // another font may do
		}
		f.loaded[at] = found
	}
	return found
}

// styleCost is zero for an upright font of normal weight and width.
func styleCost(p *fontscan.Footprint) float64 {
	a := p.Aspect
	cost := math.Abs(float64(a.Weight-font.WeightNormal))/100 + 8*math.Abs(float64(a.Stretch-font.StretchNormal))
	if a.Style == font.StyleItalic {
		cost += 8
	}
	return cost
}

// wish is what suits a character, as words to look for in the names of families.
type wish []string

// regions are how families for each tradition of Han characters are named.
var regions = map[string]wish{
	"ja": {"jp", "hiraginosans", "yugothic", "meiryo"},
	"ko": {"kr", "applesdgothic", "malgun"},
	"sc": {"sc", "yahei"},
	"tc": {"tc", "jhenghei"},
	"hk": {"hk", "jhenghei"},
}

func wishFor(r rune, tag language.Language) wish {
	const firstEmoji, lastEmoji = 0x1F000, 0x1FAFF
	if r >= firstEmoji && r <= lastEmoji {
		return wish{"emoji"}
	}
	script := language.LookupScript(r)
	const firstCJK = 0x2E80 // punctuation from here on belongs to the same fonts
	if script == language.Han || script == language.Hiragana || script == language.Katakana || script == language.Hangul ||
		script == language.Bopomofo || !script.Strong() && r >= firstCJK {
		return regions[regionOf(tag)]
	}
	return nil
}

func regionOf(tag language.Language) string {
	has := func(subtag string) bool { return slices.Contains(strings.Split(string(tag), "-"), subtag) }
	switch {
	case has("ja"):
		return "ja"
	case has("ko"):
		return "ko"
	case has("hans"):
	case has("hk") || has("mo"):
		return "hk"
	case has("tw") || has("hant"):
		return "tc"
	}
	return "sc"
}

func (w wish) cost(p *fontscan.Footprint) float64 {
	cost := styleCost(p)
	if !slices.ContainsFunc(w, func(word string) bool { return strings.HasSuffix(p.Family, word) }) {
		cost += 16
	}
	for _, kind := range [...]struct {
		word string
		cost float64
	}{{"sans", -2}, {"noto", -1}, {"serif", 1}, {"mono", 3}, {"math", 4}, {"unifont", 32}, {"lastresort", 64}} {
		if strings.Contains(p.Family, kind.word) {
			cost += kind.cost
		}
	}
	return cost
}
