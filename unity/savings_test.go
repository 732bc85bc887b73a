package unity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/blitless/blitless/unity"
)

func words(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestFixesTogetherSaveMoreThanTheirSum(t *testing.T) {
	r := mustAudit(t, unity.Options{Set: "hdr=1 opaque=1 depth=1"})
	lean := r.Frames[0].Leanest
	if lean.Outcome.FinalPass != "None" || lean.Outcome.BytesPerFrame != screenBytes || len(lean.Fixes) != 3 {
		t.Errorf("leanest = %+v", lean)
	}
	if got := words(textOf(t, r)); !strings.Contains(got, "Fixing findings 1, 2 and 3 takes frame A from 58.1 MB to 8.3 MB, and its full-screen passes from 1 to 0.") {
		t.Errorf("the text does not sum the fixes up:\n%s", got)
	}
}

func TestAFixThatSavesNothingIsNotCounted(t *testing.T) {
	if lean := mustAudit(t, unity.Options{Set: "hdr=1 opaque=1 scale=0.7"}).Frames[0].Leanest; !slices.Equal(lean.Fixes, []string{"opaque-copy"}) {
		t.Errorf("fixes = %q", lean.Fixes)
	}
	if lean := mustAudit(t, unity.Options{Set: "hdr=1 scale=0.7"}).Frames[0].Leanest; lean != nil {
		t.Errorf("leanest = %+v", lean)
	}
}

func TestRemovingAUICameraKeepsItsEffectsForTheScene(t *testing.T) {
	f := audit(t, files{
		lookPath: profile(component{scriptVignette, "intensity=1"}), pipelinePath: pipeline("m_RenderScale: 0.5", "m_UpscalingFilter: 1"),
		scenePath: text(camera(10, "Main", stacks(20)), camera(20, "UI", asOverlay, onlyUI, withPost), canvas(30, "Hud", 0, 1, 22), volume(40, lookPath)),
	}).Frames[0]
	if blurry := f.Findings[0]; blurry.ID != "blurry-ui" || blurry.Bytes != blitBytes/4 || f.Leanest.Outcome.FinalPass != "UberPost" {
		t.Errorf("first finding %+v, leanest %+v", blurry, f.Leanest)
	}
}

func TestTryKeepsTheChangesInForce(t *testing.T) {
	try := mustAudit(t, unity.Options{Set: "post=1 OPAQUE=1 scale=0.7"}).Frames[0].Findings[0].Try
	if want := "post=1 scale=0.7 opaque=0"; try != want {
		t.Errorf("try = %q, want %q", try, want)
	}
}

func TestACopyThatAShaderReadsIsNoWaste(t *testing.T) {
	for _, tt := range []struct {
		name, path, content string
		opaque, depth       string // the kind of each finding
	}{
		{"a shader that reads neither", "Assets/Flat.shader", "#pragma shader_feature _DISTORTION_ON", "cost", "cost"},
		{"refraction", "Assets/Glass.SHADER", "TEXTURE2D(_CameraOpaqueTexture);", "hint", "cost"},
		{"a graph", "Assets/Water.shadergraph", `"m_Type": "UnityEditor.ShaderGraph.SceneDepthNode"`, "cost", "hint"},
		{"soft particles", "Assets/Smoke.mat", "m_ValidKeywords:\n- _SOFTPARTICLES_ON", "cost", "hint"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			f := audit(t, files{pipelinePath: pipeline("m_RequireOpaqueTexture: 1", "m_RequireDepthTexture: 1"), tt.path: tt.content}).Frames[0]
			if got := findingIDs(f.Findings); got != "depth-copy opaque-copy" {
				t.Fatalf("findings = %s", got)
			}
			for _, finding := range f.Findings {
				kind := map[string]string{"opaque-copy": tt.opaque, "depth-copy": tt.depth}[finding.ID]
				evidence := map[string]string{"hint": tt.path, "cost": "(1 searched)"}[kind]
				if finding.Kind != kind || !strings.Contains(finding.Message, evidence) || slices.Contains(f.Leanest.Fixes, finding.ID) != (kind == "cost") {
					t.Errorf("%+v, want a %s that names %s", finding, kind, evidence)
				}
			}
		})
	}
}

func TestOnlyTheDutiesThatApplyAreDue(t *testing.T) {
	for set, want := range map[string]bool{"post=1 pass=600:draw": false, "post=1 pass=600:draw viewport=part": true} {
		due, _, _ := strings.Cut(mustAudit(t, unity.Options{Set: set}).Frames[0].Findings[0].Fix, ";")
		if strings.Contains(due, "viewport") != want || !strings.Contains(due, "sRGB") {
			t.Errorf("%s: %s", set, due)
		}
	}
}
