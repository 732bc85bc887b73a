//go:build browser

package main

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

func TestDemoPage(t *testing.T) {
	dir := t.TempDir()
	pixeltest.Check(t, build(dir))
	page := browsertest.Start(t, browsertest.LLVMpipe).Open(t, browsertest.Serve(t, handler(dir)))
	page.Resize(image.Pt(720, 400), 1)
	shows := func(selector, property, want string) {
		t.Helper()
		page.WaitFor(fmt.Sprintf("String(document.querySelector(%q).%s) === %q", selector, property, want))
	}
	// canvas leaves out the buttons, which change as the pointer moves.
	canvas := func() *image.NRGBA {
		page.Eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))", nil)
		return xtest.NRGBA(page.Screenshot()).SubImage(image.Rect(0, 0, 720, 300)).(*image.NRGBA)
	}
	check := func(what string, check func(*image.NRGBA) error) {
		t.Helper()
		if err := check(canvas()); err != nil {
			t.Errorf("%s: %v", what, err)
		}
	}

	shows("#scale", "value", "0.75")
	page.Click("#paused")
	shows("#paused", "ariaPressed", "true")
	var hudShows bool
	if page.Eval(`document.querySelector("#hud").ariaPressed === "true"`, &hudShows); hudShows {
		page.Click("#hud")
	}
	start := canvas()
	if colors := countColors(start); colors < 5000 {
		t.Fatalf("the canvas has %d colours, which is no scene", colors)
	}
	for what, act := range map[string]func(){
		"a lower scale":  func() { page.Click(`[data-key="-"]`); shows("#scale", "value", "0.7") },
		"a higher scale": func() { page.Press("+"); shows("#scale", "value", "0.85") },
		"an upscaler":    func() { page.Click("#upscaler"); page.Click("#upscaler"); shows("#upscaler", "value", "point") },
		"a drag":         func() { page.Drag(image.Pt(300, 150), image.Pt(360, 170)) },
	} {
		act()
		check(what, xtest.Not(xtest.Like(start, 2)))
		page.Click(`[data-key="r"]`)
		check("a reset after "+what, xtest.Like(start, 0))
	}
	page.Click("#literal")
	shows("#literal", "ariaPressed", "true")
	page.Click("#literal")
	page.Click("#hud")
	check("the list of passes", xtest.Not(xtest.Like(start, 2)))
	page.Click("#hud")

	page.Eval(loseContext, nil)
	shows("fieldset", "disabled", "true")
	page.Eval(restoreContext, nil)
	shows("fieldset", "disabled", "false")
	check("a restored context", xtest.Like(start, 0))

	page.Resize(image.Pt(300, 400), 1.5)
	shows("canvas", "width", "450")
	if errs := page.Errors(); len(errs) > 0 {
		t.Errorf("the page reported %q", errs)
	}
}

func countColors(m *image.NRGBA) int {
	seen := map[color.NRGBA]bool{}
	for i := range m.Rect.Dx() * m.Rect.Dy() {
		seen[m.NRGBAAt(i%m.Rect.Dx(), i/m.Rect.Dx())] = true
	}
	return len(seen)
}
