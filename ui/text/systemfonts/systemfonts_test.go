package systemfonts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blitless/blitless/ui/text"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/goregular"
)

func TestFallbackSuitsTheLanguage(t *testing.T) {
	f := New()
	for _, family := range []string{"Noto Sans CJK JP", "noto sans arabic", "NotoColorEmoji"} {
		if _, err := f.Family(family); err != nil {
			t.Skipf("%v (Debian: fonts-noto-cjk, fonts-noto-core, fonts-noto-color-emoji)", err)
		}
	}
	for _, tt := range []struct {
		r              rune
		language, want string
	}{
		{'骨', "ja", "JP"}, {'。', "ja-JP", "JP"}, {'骨', "", "SC"}, {'骨', "zh_TW", "TC"}, {'骨', "zh-Hans-HK", "SC"},
		{'한', "ko", "KR"}, {'ع', "", "Sans"}, {'😀', "ja", "Emoji"},
	} {
		found := f.FontFor(tt.r, tt.language)
		if found == nil || !found.Has(tt.r) {
			t.Errorf("no font has %q", tt.r)
		} else if !strings.Contains(found.Family(), tt.want) {
			t.Errorf("%q in %q is set in %s, want a family with %q", tt.r, tt.language, found.Family(), tt.want)
		}
	}
	if f.FontFor('猫', "ja") != f.FontFor('犬', "ja") {
		t.Error("one font was loaded twice")
	}
}

func TestUnreadableFontsArePassedOver(t *testing.T) {
	good := filepath.Join(t.TempDir(), "go.ttf")
	if err := os.WriteFile(good, goregular.TTF, 0o600); err != nil {
		t.Fatal(err)
	}
	footprint := func(file string, weight font.Weight) fontscan.Footprint {
		p := fontscan.Footprint{Location: fontscan.Location{File: file}, Family: "go", Aspect: font.Aspect{Weight: weight, Stretch: 1}}
		p.Runes.Add('a')
		return p
	}
	f := New()
	f.installed = func() ([]fontscan.Footprint, error) {
		return []fontscan.Footprint{footprint(good+".gone", font.WeightNormal), footprint(good, font.WeightBold)}, nil
	}
	if f.FontFor('a', "") == nil || f.FontFor('b', "") != nil {
		t.Error("want a font for a, and none for b")
	}
	if _, err := f.Family("Absent"); err == nil || !strings.Contains(err.Error(), `"Absent"`) {
		t.Errorf("the error for a missing family is %v", err)
	}
}

func TestNothingIsReadUntilACharacterIsMissing(t *testing.T) {
	f, scans := New(), 0
	f.installed = func() ([]fontscan.Footprint, error) { scans++; return nil, nil }
	s := text.New()
	s.Fallback = f
	for _, tt := range []struct {
		value string
		scans int
	}{{"Plain text,\tand\nmore: é", 0}, {"猫猫", 1}} {
		if _, err := s.Measure(text.Label{Value: tt.value}, 1); err != nil || scans != tt.scans {
			t.Errorf("%q: %d searches and the error %v, want %d", tt.value, scans, err, tt.scans)
		}
	}
}
