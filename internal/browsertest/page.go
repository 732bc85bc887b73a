package browsertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// Page is an open tab. Its methods fail the test if the browser refuses them.
type Page struct {
	tb      testing.TB
	browser *Browser
	session string
	log     []string // guarded by the browser's mutex, as is errors
	errors  []string
	dull    *regexp.Regexp // lines that a failure leaves out
}

// Open loads url in a tab of 1280 by 720 pixels, and waits for its load event.
// If the test fails, it shows what the page logged.
func (b *Browser) Open(tb testing.TB, url string) *Page {
	tb.Helper()
	var tab struct{ TargetID, SessionID string }
	check(tb, b.call("", "Target.createTarget", params{"url": "about:blank"}, &tab))
	check(tb, b.call("", "Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab))
	p := &Page{tb: tb, browser: b, session: tab.SessionID}
	b.mu.Lock()
	b.pages[p.session] = p
	b.mu.Unlock()
	tb.Cleanup(func() {
		log := p.Log()
		if p.dull != nil {
			log = slices.DeleteFunc(log, p.dull.MatchString)
		}
		if tb.Failed() && len(log) > 0 {
			tb.Logf("the page logged:\n%s", strings.Join(log, "\n"))
		}
		check(tb, b.call("", "Target.closeTarget", params{"targetId": tab.TargetID}, nil))
	})
	p.call("Runtime.enable", params{}, nil)
	p.call("Log.enable", params{}, nil)
	p.Resize(image.Pt(1280, 720), 1)
	var navigation struct{ ErrorText string }
	if p.call("Page.navigate", params{"url": url}, &navigation); navigation.ErrorText != "" {
		tb.Fatalf("opening %s: %s", url, navigation.ErrorText)
	}
	p.WaitFor(`location.href !== "about:blank" && document.readyState === "complete"`)
	return p
}

func (p *Page) call(method string, with params, result any) {
	p.tb.Helper()
	check(p.tb, p.browser.call(p.session, method, with, result))
}

// remoteValue is a JavaScript value.
type remoteValue struct {
	Value       json.RawMessage
	Description string
}

func (v remoteValue) String() string {
	var text string
	if json.Unmarshal(v.Value, &text) == nil {
		return text
	}
	return cmp.Or(v.Description, string(v.Value))
}

type exception struct {
	Text      string
	Exception remoteValue
}

func (e *exception) String() string { return e.Text + " " + e.Exception.String() }

// observe records an event if it is one that a console would show.
func (p *Page) observe(m message) {
	var event struct {
		Type             string
		Args             []remoteValue
		ExceptionDetails exception
		Entry            struct{ Level, Text, URL string }
	}
	if json.Unmarshal(m.Params, &event) != nil {
		return
	}
	var line string
	var bad bool
	switch m.Method {
	case "Runtime.consoleAPICalled":
		for _, arg := range event.Args {
			line += arg.String() + " "
		}
		bad = event.Type == "error"
	case "Runtime.exceptionThrown":
		line, bad = event.ExceptionDetails.String(), true
	case "Log.entryAdded":
		e := event.Entry
		if strings.HasSuffix(e.URL, "/favicon.ico") {
			return
		}
		// GL errors come as mere warnings.
		line, bad = e.Text+" "+e.URL, e.Level == "error" || strings.Contains(e.Text, "INVALID_")
	default:
		return
	}
	line = strings.TrimRight(line, " ")
	p.log = append(p.log, line)
	if bad {
		p.errors = append(p.errors, line)
	}
}

// Log returns every line that the page's console has shown.
func (p *Page) Log() []string { return p.lines(&p.log) }

// Errors returns the console's errors, uncaught exceptions and WebGL errors.
func (p *Page) Errors() []string { return p.lines(&p.errors) }

func (p *Page) lines(list *[]string) []string {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	return slices.Clone(*list)
}

// Eval runs a JavaScript expression, waits if it gives a promise, and decodes
// its value as JSON into result unless that is nil.
func (p *Page) Eval(expression string, result any) {
	p.tb.Helper()
	var reply struct {
		Result           remoteValue
		ExceptionDetails *exception
	}
	p.call("Runtime.evaluate", params{"expression": expression, "awaitPromise": true, "returnByValue": result != nil}, &reply)
	if reply.ExceptionDetails != nil {
		p.tb.Fatalf("%s: %v", expression, reply.ExceptionDetails)
	}
	if result != nil {
		check(p.tb, json.Unmarshal(reply.Result.Value, result))
	}
}

// WaitFor waits up to a minute for a JavaScript expression to be truthy.
func (p *Page) WaitFor(expression string) {
	p.tb.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(20 * time.Millisecond) {
		var done bool
		if p.Eval("Boolean("+expression+")", &done); done {
			return
		}
	}
	p.tb.Fatalf("still false after a minute: %s", expression)
}

// Resize sets the page's size in CSS pixels, and its devicePixelRatio.
func (p *Page) Resize(size image.Point, pixelRatio float64) {
	p.tb.Helper()
	p.call("Emulation.setDeviceMetricsOverride", params{"width": size.X, "height": size.Y, "deviceScaleFactor": pixelRatio, "mobile": false}, nil)
}

// Click clicks the middle of the first element that a CSS selector matches.
func (p *Page) Click(selector string) {
	p.tb.Helper()
	var box struct{ X, Y, Width, Height float64 }
	p.Eval(fmt.Sprintf(`{ const e = document.querySelector(%q); e.scrollIntoViewIfNeeded(); e.getBoundingClientRect().toJSON() }`, selector), &box)
	middle := image.Pt(int(box.X+box.Width/2), int(box.Y+box.Height/2))
	p.Drag(middle, middle)
}

// Drag presses the left button at one point, in CSS pixels, and lets go at another.
func (p *Page) Drag(from, to image.Point) {
	p.tb.Helper()
	mouse := func(event string, at image.Point) {
		p.call("Input.dispatchMouseEvent", params{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1}, nil)
	}
	mouse("mousePressed", from)
	if from != to {
		mouse("mouseMoved", to)
	}
	mouse("mouseReleased", to)
}

// Press presses and releases a key, named as in KeyboardEvent.key.
func (p *Page) Press(key string) {
	p.tb.Helper()
	for _, event := range []string{"keyDown", "keyUp"} {
		p.call("Input.dispatchKeyEvent", params{"type": event, "key": key}, nil)
	}
}

// Screenshot returns what the page shows, in device pixels.
func (p *Page) Screenshot() image.Image {
	p.tb.Helper()
	var shot struct{ Data []byte }
	p.call("Page.captureScreenshot", params{"format": "png"}, &shot)
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	check(p.tb, err)
	return picture
}
