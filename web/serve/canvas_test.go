//go:build browser

package main

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

const side = 64

const casesPage = `<!doctype html><body style="margin: 0; overflow: hidden; background: #f0f">
<canvas width="64" height="64" style="display: block"></canvas><script src="wasm_exec.js"></script>
<script>
	const go = new Go();
	WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(({ instance }) => go.run(instance));
</script>`

// cases is the page of testdata/cases. What is checked is a screenshot, which
// is what the browser made of the canvas.
type cases struct {
	*testing.T
	page *browsertest.Page
}

func (c cases) call(expression, want string) {
	c.Helper()
	var got string
	if c.page.Eval(expression, &got); got != want {
		c.Fatalf("%s gave %q, want %q", expression, got, want)
	}
}

// clearCanvas keeps one case from passing on the picture of the one before.
const clearCanvas = `document.querySelector("canvas").width += 0; `

func (c cases) draw(expression string) *image.NRGBA {
	c.Helper()
	c.call(clearCanvas+expression, "")
	return xtest.NRGBA(c.page.Screenshot())
}

func (c cases) expect(expression string, tolerance int, want func(x, y int) color.Color) {
	c.Helper()
	got := c.draw(expression)
	for i := range side * side {
		if x, y := i%side, i/side; want(x, y) != nil {
			if err := xtest.Pixel(x, y, want(x, y), tolerance)(got); err != nil {
				c.Errorf("%s: %v", expression, err)
				return
			}
		}
	}
}

func everywhere(code uint8) func(x, y int) color.Color {
	return func(int, int) color.Color { return color.Gray{code} }
}

func TestCanvas(t *testing.T) {
	dir := browsertest.Build(t, "./testdata/cases")
	pixeltest.Check(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(casesPage), 0o666))
	browser, url := browsertest.Start(t, browsertest.SwiftShader), browsertest.Serve(t, http.FileServer(http.Dir(dir)))
	for name, test := range map[string]func(cases){
		"UI is exact at every scale and upscaler":    cases.sharpUI,
		"sRGB is applied once":                       cases.encodedOnce,
		"translucent UI blends in the chosen space":  cases.blendSpaces,
		"the picture is upright":                     cases.upright,
		"the picture comes back after a lost device": cases.lostDevice,
	} {
		t.Run(name, func(t *testing.T) {
			c := cases{t, browser.Open(t, url)}
			c.page.Resize(image.Pt(side, side), 1)
			c.page.WaitFor("window.graded")
			c.call("openDevice()", "")
			test(c)
			if errs := c.page.Errors(); len(errs) > 0 {
				t.Errorf("the page reported %q", errs)
			}
		})
	}
}

func (c cases) sharpUI() {
	for _, scale := range []float32{1, 0.75, 0.5, 0.257} {
		for _, upscaler := range []string{"linear", "point", "sharp", "integer", "fsr", "temporal"} {
			c.expect(fmt.Sprintf("checker({scale: %v, upscaler: %q})", scale, upscaler), 0, func(x, y int) color.Color {
				return color.Gray{uint8(pixeltest.CheckerCodes(x, y)[0])}
			})
		}
	}
}

func (c cases) encodedOnce() {
	for passes := range 4 {
		for _, rest := range []string{"scale: 1", "scale: 0.5", "scale: 1, post: true", "scale: 0.5, post: true, literal: true"} {
			c.expect(fmt.Sprintf("grey({passes: %d, %s})", passes, rest), 1, everywhere(118))
		}
	}
}

func (c cases) blendSpaces() {
	for _, settings := range []string{"scene: 0", "scene: 1", "scene: 0, scale: 0.5, passes: 2", "scene: 1, literal: true"} {
		c.expect("veil({"+settings+"})", 1, everywhere(128))
		c.expect("veil({linear: true, "+settings+"})", 1, everywhere(188))
	}
}

func (c cases) upright() {
	// quadrants expects four colours in a square at the top-left, and black elsewhere.
	quadrants := func(size int, colors ...color.Color) func(x, y int) color.Color {
		return func(x, y int) color.Color {
			if half := size / 2; x >= size || y >= size {
				return color.Black
			} else if max(x-half, half-x) > 2 && max(y-half, half-y) > 2 {
				return colors[2*(y/half)+x/half]
			}
			return nil // filtering may mix the seams
		}
	}
	red, green, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
	for passes := range 4 {
		for _, texture := range []bool{false, true} {
			settings := fmt.Sprintf("passes: %d, texture: %v", passes, texture)
			c.expect("corners({"+settings+"})", 1, quadrants(side, red, green, blue, color.White))
			c.expect("corners({quarter: true, "+settings+"})", 1, quadrants(side/2, red, green, blue, color.White))
		}
		c.expect(fmt.Sprintf("corners({depth: true, passes: %d})", passes), 1, quadrants(side, red, green, color.Black, color.Black))
	}
}

// loseContext and restoreContext resolve once every listener has heard of it.
const (
	loseContext = `new Promise(done => {
		const canvas = document.querySelector("canvas");
		window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
		canvas.addEventListener("webglcontextlost", () => setTimeout(done));
		loser.loseContext();
	})`
	restoreContext = `new Promise(done => {
		document.querySelector("canvas").addEventListener("webglcontextrestored", () => setTimeout(done));
		loser.restoreContext();
	})`
)

func (c cases) lostDevice() {
	first := c.draw("graded({})")
	pixeltest.Check(c, xtest.Pixel(side/2, side/2, color.RGBA{0, 0, 255, 255}, 1)(first))
	if later := c.draw("draw() + draw() + draw()"); xtest.Like(first, 1)(later) == nil {
		c.Fatal("the history makes no difference, so the test cannot tell that it is emptied")
	}
	c.page.Eval(loseContext, nil)
	c.call("draw()", "lost")
	c.page.Eval(restoreContext, nil)
	c.call("draw()", "lost")
	c.call("openDevice()", "")
	pixeltest.Check(c, xtest.Like(first, 0)(c.draw("draw()")))
}
