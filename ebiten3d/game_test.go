//go:build display

package ebiten3d

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// drawFunc is a game that only draws.
type drawFunc func(screen *ebiten.Image)

func (drawFunc) Update() error               { return nil }
func (drawFunc) Layout(w, h int) (int, int)  { return w, h }
func (f drawFunc) Draw(screen *ebiten.Image) { f(screen) }

type floatLayout struct{}

func (floatLayout) LayoutF(w, h float64) (float64, float64) { return w, h }

type finalDrawer struct{}

func (finalDrawer) DrawFinalScreen(ebiten.FinalScreen, *ebiten.Image, ebiten.GeoM) {}

func TestAWatchedGameKeepsItsOptionalMethods(t *testing.T) {
	type withLayout struct {
		drawFunc
		floatLayout
	}
	type withFinal struct {
		drawFunc
		finalDrawer
	}
	type withBoth struct {
		withLayout
		finalDrawer
	}
	for _, tt := range []struct {
		game          ebiten.Game
		layout, final bool
	}{
		{drawFunc(nil), false, false},
		{withLayout{}, true, false},
		{withFinal{}, false, true},
		{withBoth{}, true, true},
	} {
		_, layout := watch(tt.game).(ebiten.LayoutFer)
		_, final := watch(tt.game).(ebiten.FinalScreenDrawer)
		if layout != tt.layout || final != tt.final {
			t.Errorf("%T: LayoutF %t and DrawFinalScreen %t, want %t and %t", tt.game, layout, final, tt.layout, tt.final)
		}
	}
}

func TestAScreenThatWasClearedCannotBeClaimed(t *testing.T) {
	ebiten.SetScreenClearedEveryFrame(true)
	watch(drawFunc(func(screen *ebiten.Image) {
		ebiten.SetScreenClearedEveryFrame(false) // too late for this frame
		if claimScreen(screen) {
			t.Error("the screen was claimed with a clear in Ebitengine's queue")
		}
	})).Draw(ebiten.NewImage(8, 8))
}

func TestTheScreenCanBeClaimedOnceInEachDraw(t *testing.T) {
	ebiten.SetScreenClearedEveryFrame(false)
	screen := ebiten.NewImage(8, 8)
	game := watch(drawFunc(func(screen *ebiten.Image) {
		if claimScreen(screen.SubImage(screen.Bounds().Inset(1)).(*ebiten.Image)) {
			t.Error("a sub-image passed for the screen")
		}
		if first, second := claimScreen(screen), claimScreen(screen); !first || second {
			t.Errorf("two claims gave %t and %t, want true and false", first, second)
		}
	}))
	game.Draw(screen)
	game.Draw(screen)
	watch(drawFunc(func(*ebiten.Image) {})).Draw(screen)
	if claimScreen(screen) {
		t.Error("the screen was claimed outside Draw")
	}
}
