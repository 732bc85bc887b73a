//go:build display

// A program that imports Ebitengine cannot start without a display, hence the tag.

package ebiten3d

import (
	"image/color"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/ebiten3d/internal/testframe"
	"github.com/blitless/blitless/internal/pixeltest"
)

func TestOtherGraphicsLibrariesReadBackFromAContextOfOurOwn(t *testing.T) {
	for _, library := range []ebiten.GraphicsLibrary{ebiten.GraphicsLibraryMetal, ebiten.GraphicsLibraryDirectX} {
		t.Run(library.String(), func(t *testing.T) {
			var view View
			pixeltest.Check(t, view.open(library))
			defer view.Close()
			if route, reason := view.Route(); route != ReadBack || !strings.Contains(reason, library.String()) {
				t.Fatalf("the route is %v, since %s", route, reason)
			}
			if view.host != nil {
				t.Error("the view took a context of Ebitengine's")
			}
			pixeltest.Check(t, view.Draw(ebiten.NewImage(40, 36), testframe.Solid(testframe.Blue)))
			// No game runs, so look at the pixels that Ebitengine was given.
			pixels := view.surface.(*copiedTarget).pixels
			if corner := (color.RGBA{pixels[0], pixels[1], pixels[2], pixels[3]}); corner.B < 200 || corner.R > 50 || corner.A != 255 {
				t.Errorf("the corner is %v, not blue", corner)
			}
		})
	}
}

func TestEveryRouteHasAName(t *testing.T) {
	for route, want := range map[Route]string{Undecided: "undecided", Direct: "direct", ReadBack: "read-back", 9: "Route(9)"} {
		if got := route.String(); got != want {
			t.Errorf("route %d is called %q, want %q", uint8(route), got, want)
		}
	}
}
