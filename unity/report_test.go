package unity_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/blitless/blitless/unity"
)

// hostileName is written as Unity would, and reads <script>…ESC[2J, a C1 control and a bidi override.
const hostileName = `"<script>document.title='run'</script>\e[2J\u009B\u202E"`

func hostileReport(t *testing.T) *unity.Report {
	return audit(t, files{
		qualityPath:  text(object(47, 1, list("m_QualitySettings", level(hostileName, local(0)), level(hostileName, ref("gone"))))),
		pipelinePath: pipeline("m_RenderScale: 0.7"),
		rendererPath: renderer("", component{scriptCustom, "m_Name: " + hostileName, "passEvent: 600"}),
		scenePath: text(camera(10, hostileName, stacks(20)), camera(20, hostileName, asOverlay, withPost),
			camera(50, hostileName, asOverlay), canvas(30, hostileName, 0, 1, 22)),
	})
}

func TestNamesStayTextInEveryFormat(t *testing.T) {
	r := hostileReport(t)
	for name, tt := range map[string]struct {
		write     func(io.Writer) error
		shows     string
		forbidden []string
	}{
		"text": {r.WriteText, `</script>\x1b[2J\u009b\u202e`, nil},
		"JSON": {r.WriteJSON, `\u001b[2J\u009b\u202e`, []string{"<script"}},
		"HTML": {r.WriteHTML, `&lt;/script&gt;\x1b[2J\u009b\u202e`, []string{"<script", "http:", "https:"}},
	} {
		var b strings.Builder
		if err := tt.write(&b); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{tt.shows, "not checked in a running", "estimates"} {
			if !strings.Contains(b.String(), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
		for _, raw := range append(tt.forbidden, "\x1b", "\u009b", "\u202e") {
			if strings.Contains(b.String(), raw) {
				t.Errorf("%s holds %q", name, raw)
			}
		}
	}
}

func TestJSONHasTheFixedNames(t *testing.T) {
	var b strings.Builder
	if err := mustAudit(t, unity.Options{Project: game().write(t)}).WriteJSON(&b); err != nil {
		t.Fatal(err)
	}
	var report struct{ Frames []map[string]any }
	if err := json.Unmarshal([]byte(b.String()), &report); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[string]string{
		"scene": scenePath, "quality": "Low", "camera": "Main", "overlays": "[UI]", "renderScale": "0.7", "intermediate": "true",
		"finalPass": "FinalPost", "sequence": "[UberPost FinalSetup EASU FinalPost]",
	} {
		if got := fmt.Sprint(report.Frames[0][key]); got != want {
			t.Errorf("%s = %s, want %s", key, got, want)
		}
	}
	for _, want := range []string{`"urp": "17.3"`, `"bytesPerFrame": `, `"id": "blurry-ui"`, `"message": `, `"fix": `} {
		if !strings.Contains(b.String(), want) {
			t.Errorf("no %s", want)
		}
	}
	if strings.Contains(b.String(), "null") {
		t.Error("an empty list is written as null")
	}
}

func TestTheTextTellsLikeFramesOnceAndTheBuildFirst(t *testing.T) {
	all := files{pipelinePath: pipeline("m_SupportsHDR: 1"), scenePath: text(camera(10, "Main", "m_RequiresOpaqueTextureOption: 1"))}
	for i := range 40 {
		all[fmt.Sprintf("Assets/Test%02d.unity", i)] = text(camera(10, "Test", "m_Antialiasing: 1"))
	}
	got := textOf(t, audit(t, all))
	if !strings.Contains(got, "41 frames (2 distinct)") || !strings.Contains(got, "and 37 more") || strings.Count(got, "inert-fxaa") != 1 {
		t.Errorf("frames are not grouped:\n%s", got)
	}
	if !strings.Contains(got, " 1. The opaque texture") {
		t.Errorf("the build's finding is not first:\n%s", got)
	}
}
