//go:build browser

package tests

import (
	_ "embed"
	"fmt"
	"image"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blitless/blitless/internal/browsertest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

//go:embed testdata/index.html
var gamePage []byte

func TestAPageShowsTheHeadlessPicture(t *testing.T) {
	dir := browsertest.Build(t, testGame)
	pixeltest.Check(t, os.WriteFile(filepath.Join(dir, "index.html"), gamePage, 0o666))
	site := browsertest.Serve(t, http.FileServer(http.Dir(dir)))
	browser := browsertest.Start(t, browsertest.LLVMpipe)
	for _, tt := range []struct{ name, query, flags, route string }{
		{"direct", "", "", withCopy},
		{"first on the screen", "", "-first -keep", inPlace},
		{"another canvas fails the proof", "decoy", "-first -keep", "read-back, since the texture of Ebitengine's image was not found: pixel"},
		{"the canvas cannot be found", "hidden", "", "read-back, since the game's canvas is not in the document"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			page := browser.Open(t, site+"/?"+tt.query)
			const displayScale = 2
			page.Resize(image.Pt(100, 75), displayScale)
			page.Eval(fmt.Sprintf("start(%q)", tt.flags), nil)
			page.WaitFor("printed.includes('route:')")
			checkReport(t, strings.Join(page.Log(), "\n"), tt.route)
			for _, size := range []image.Point{{100, 75}, {170, 101}} {
				page.Resize(size, displayScale)
				page.AwaitPicture(fmt.Sprint("the picture at ", size), xtest.Like(expected(t, size.Mul(displayScale), tt.flags), 2))
			}
			var untouched bool
			page.Eval("decoyIsUntouched()", &untouched)
			if !untouched {
				t.Error("the adapter drew on a texture that failed the proof")
			}
		})
	}
}
