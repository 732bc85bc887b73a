package urp

import (
	"strings"
	"testing"
)

func plainWith(t *testing.T, version Version, changes string) *Stack {
	t.Helper()
	change, err := ParseChanges(changes)
	if err != nil {
		t.Fatal(err)
	}
	return Plain(version).With(change)
}

func TestHowAFrameEnds(t *testing.T) {
	for _, tt := range []struct {
		name     string
		version  Version
		changes  string
		writer   string
		sequence string
	}{
		{"a bare camera draws directly", V170, "", None, ""},
		{"1.05 snaps to 1 in float32", V173, "scale=1.05", None, ""},
		{"0.95 does not", V173, "scale=0.95", FinalBlit, "FinalBlit"},
		{"a target texture ignores HDR, capture and sRGB", V14, "target=texture hdr=1 capture=1 srgb=1", None, ""},
		{"but not the opaque texture", V14, "target=texture opaque=1", FinalBlit, "FinalBlit"},
		{"14 copies depth without an intermediate", V14, "depth=1", None, ""},
		{"17 needs one for it", V173, "depth=1", FinalBlit, "FinalBlit"},
		{"14 counts disabled features", V14, "mode=always feature=inactive", FinalBlit, "FinalBlit"},
		{"17 does not", V170, "mode=always feature=inactive", None, ""},
		{"Always needs a feature", V14, "mode=always", None, ""},
		{"fetching forces an intermediate in 17", V170, "pass=450:fetch", FinalBlit, "Copy Feature FinalBlit"},
		{"but not in 14", V14, "pass=450:fetch", None, "Copy Feature"},
		{"Auto is Point at a quarter", V14, "post=1 scale=0.25", FinalPost, "UberPost FinalPost"},
		{"not at nearly a third", V14, "post=1 scale=0.333", UberPost, "UberPost"},
		{"nor on an odd screen", V14, "post=1 scale=0.5 size=1921x1080", UberPost, "UberPost"},
		{"Point at scale 1 is no scaling", V173, "post=1 filter=point", UberPost, "UberPost"},
		{"FSR runs at scale 1", V170, "post=1 filter=fsr", FinalPost, "UberPost FinalSetup EASU FinalPost"},
		{"FXAA runs before downscaling", V170, "post=1 scale=1.5 aa=fxaa", FinalPost, "UberPost FinalSetup FinalPost"},
		{"STP replaces FXAA", V173, "post=1 scale=0.7 filter=stp aa=fxaa", FinalPost, "UberPost FinalPost"},
		{"14 has no STP", V14, "post=1 scale=0.7 filter=stp", UberPost, "UberPost"},
		{"MSAA stops TAA's sharpening", V173, "post=1 aa=taa cas=1 msaa=2", UberPost, "UberPost"},
		{"so does a stack", V173, "post=1 aa=taa cas=1 overlays=0", FinalBlit, "UberPost FinalBlit"},
		{"an overlay's post box allows FinalPost", V173, "aa=fxaa overlays=1,0", FinalPost, "UberPost FinalPost"},
		{"features run for each camera", V173, "overlays=0 pass=450:nofetch", FinalBlit, "Feature Feature FinalBlit"},
		{"999 holds UberPost back in 17.3", V173, "post=1 pass=999:nofetch", FinalBlit, "UberPost Feature FinalBlit"},
		{"601 does not in 17.0", V170, "post=1 pass=601:nofetch", UberPost, "UberPost Feature"},
		{"551 follows UberPost in 14", V14, "post=1 pass=551:nofetch", UberPost, "UberPost Feature"},
		{"and precedes it in 17", V170, "post=1 pass=551:nofetch", UberPost, "Feature UberPost"},
		{"650 follows FinalPost in 14", V14, "post=1 aa=fxaa pass=650:nofetch", FinalPost, "UberPost FinalPost Feature"},
		{"1000 precedes FinalBlit in 17.0", V170, "hdr=1 pass=1000:nofetch", FinalBlit, "Feature FinalBlit"},
		{"and follows it in 17.3", V173, "hdr=1 pass=1000:nofetch", FinalBlit, "FinalBlit Feature"},
		{"a capture costs a blit in 14", V14, "post=1 capture=1", FinalBlit, "UberPost FinalBlit"},
		{"but not in 17", V170, "post=1 capture=1", UberPost, "UberPost"},
		{"only the last camera switches to the back buffer", V173, "overlays=0 pass=600:resolve", Custom, "Custom"},
		{"a switch at 1000 is too late", V173, "pass=1000:resolve", FinalBlit, "FinalBlit Custom"},
		{"17.0 has no switch", V170, "pass=600:resolve", FinalBlit, "Custom FinalBlit"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := Predict(plainWith(t, tt.version, tt.changes))
			if got := strings.Join(f.Sequence(), " "); f.Writer != tt.writer || got != tt.sequence {
				t.Errorf("writer %s after [%s], want %s after [%s]", f.Writer, got, tt.writer, tt.sequence)
			}
		})
	}
}

func TestPlatformRules(t *testing.T) {
	for _, tt := range []struct {
		name     string
		platform Platform
		version  Version
		changes  string
		writer   string
	}{
		{"Metal resolves MSAA itself", IOS, V173, "msaa=4", None},
		{"so does a typical Android GPU", Android, V173, "msaa=4", None},
		{"14 needs an intermediate for depth on Android", Android, V14, "depth=1", FinalBlit},
		{"and on WebGL", WebGL, V14, "depth=1", FinalBlit},
		{"WebGL has no FSR", WebGL, V173, "post=1 scale=0.7 filter=fsr", UberPost},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := plainWith(t, tt.version, tt.changes)
			s.Platform = tt.platform
			if got := Predict(s).Writer; got != tt.writer {
				t.Errorf("writer = %s, want %s", got, tt.writer)
			}
		})
	}
}

func TestSceneSizesAreTruncatedFloat32Products(t *testing.T) {
	for _, tt := range []struct {
		version Version
		changes string
		want    Size
	}{
		{V173, "scale=0.7", Size{1344, 756}},
		{V14, "scale=0.257", Size{493, 277}},
		{V173, "scale=3", Size{5760, 3240}},
		{V170, "scale=3", Size{3840, 2160}},
		{V173, "scale=0.1 size=5x5", Size{1, 1}},
		{V173, "scale=0.5 target=texture", Size{1920, 1080}},
		{V173, "scale=0.5 viewport=part", Size{960, 540}},
	} {
		if got := Predict(plainWith(t, tt.version, tt.changes)).SceneSize; got != tt.want {
			t.Errorf("%v %s: %v, want %v", tt.version, tt.changes, got, tt.want)
		}
	}
}

func TestBytesCountEachTextureOnce(t *testing.T) {
	const screen, half = 1920 * 1080 * 4, 960 * 540 * 4
	for changes, want := range map[string]int64{
		"":                              screen,
		"hdr=1":                         screen + 2*screen,
		"scale=0.5":                     half + half + screen,
		"msaa=4":                        4*screen + 5*screen + 2*screen,
		"overlays=0":                    screen + 2*screen + 2*screen,
		"post=1 pass=600:fetch":         screen + 4*2*screen,
		"post=1 scale=0.5 filter=fsr":   half + 2*half + 2*half + half + screen + 2*screen,
		"post=1 hdr=1 hdrout=1":         screen + 3*screen,
		"post=1 opaque=1 depth=1 cas=0": screen + 3*2*screen,
	} {
		if got := Predict(plainWith(t, V173, changes)).Bytes(); got != want {
			t.Errorf("%q: %d bytes, want %d", changes, got, want)
		}
	}
}

func TestWrongChangesAreRefusedByName(t *testing.T) {
	for changes, want := range map[string]string{
		"scale=NaN": "from 0.1 to 3", "scale=-1": "from 0.1 to 3", "scale=inf": "from 0.1 to 3", "scale=0,7": "a number",
		"scal=1": "the keys are size, scale", "post": "KEY=VALUE", "post=1 POST=0": "set twice", "msaa=3": "1, 2, 4, 8",
		"size=0x9": "WIDTHxHEIGHT", "pass=600": "EVENT:KIND", "pass=-5:draw": "EVENT:KIND", "overlays=1,2": "one of 0, 1",
		"overlays=" + strings.Repeat("0,", 99): "at most 32",
	} {
		if _, err := ParseChanges(changes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", changes, err, want)
		}
	}
}

func TestChangesIgnoreOrderAndLetterCase(t *testing.T) {
	f := Predict(plainWith(t, V173, " Pass=450:NoFetch\tAA=FXAA feature=none overlays=0 post=ON"))
	if got, want := strings.Join(f.Sequence(), " "), "Feature UberPost Feature FinalPost"; got != want {
		t.Errorf("sequence = %s, want %s", got, want)
	}
}

func TestNearestRelease(t *testing.T) {
	for version, want := range map[string]string{
		"12.1.8": "14 near", "14.0.8": "14", "16.0.6": "14 near", "17.0.3": "17.0", "17.1.0": "17.0 near",
		"17.2.0": "17.3 near", "17.3.0": "17.3", "18.0.0": "17.3 near", "": "17.3 near",
	} {
		nearest, exact := Nearest(version)
		got := nearest.String()
		if !exact {
			got += " near"
		}
		if got != want {
			t.Errorf("Nearest(%q) = %s, want %s", version, got, want)
		}
	}
}
