//go:build browser

package unity_test

import (
	"image"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
)

func TestThePageFitsAPhoneAndRunsNothing(t *testing.T) {
	report := hostileReport(t)
	var requests atomic.Int32
	url := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		if err := report.WriteHTML(w); err != nil {
			t.Error(err)
		}
	}))
	page := browsertest.Start(t, browsertest.SwiftShader).Open(t, url)

	var state struct {
		Title, Text     string
		Scripts, Excess int
	}
	for _, width := range []int{1280, 320} {
		page.Resize(image.Pt(width, 700), 1)
		page.Eval(`({title: document.title, text: document.body.innerText, scripts: document.scripts.length,
			excess: document.documentElement.scrollWidth - innerWidth})`, &state)
		if state.Excess > 0 {
			t.Errorf("at %d pixels the page is %d too wide", width, state.Excess)
		}
	}
	if state.Scripts > 0 || state.Title == "run" || !strings.Contains(state.Text, `<script>document.title='run'</script>\x1b[2J`) {
		t.Errorf("a camera's name is not plain text: %+v", state)
	}
	page.Click(".finding a")
	page.WaitFor(`document.querySelector(".frame:target")`)
	if errors := page.Errors(); len(errors) > 0 || requests.Load() != 1 {
		t.Errorf("%d requests; errors %q", requests.Load(), errors)
	}
}
