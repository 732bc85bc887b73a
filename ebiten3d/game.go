package ebiten3d

import "github.com/hajimehoshi/ebiten/v2"

// RunGame is [ebiten.RunGame], set up for the [Direct] route.
func RunGame(game ebiten.Game) error { return RunGameWithOptions(game, nil) }

// RunGameWithOptions is [ebiten.RunGameWithOptions], set up for the [Direct]
// route: it sets SingleThread, and takes OpenGL unless the options name another
// graphics library. The options may be nil.
func RunGameWithOptions(game ebiten.Game, options *ebiten.RunGameOptions) error {
	var chosen ebiten.RunGameOptions
	if options != nil {
		chosen = *options
	}
	chosen.SingleThread = true
	if chosen.GraphicsLibrary == ebiten.GraphicsLibraryAuto {
		chosen.GraphicsLibrary = ebiten.GraphicsLibraryOpenGL
	}
	return ebiten.RunGameWithOptions(watch(game), &chosen)
}

// freshScreen is the game's screen, from the start of its Draw until a view draws
// on it. Nothing else tells the screen from an image that shares its texture.
// It stays nil if Ebitengine has queued a clear, which would run after us.
var freshScreen *ebiten.Image

// claimScreen reports whether dst is the screen, and neither Ebitengine nor a view has drawn on it in this frame.
func claimScreen(dst *ebiten.Image) bool {
	if dst != freshScreen {
		return false
	}
	freshScreen = nil
	return true
}

// watchedGame keeps freshScreen up to date.
type watchedGame struct{ ebiten.Game }

func (g watchedGame) Draw(screen *ebiten.Image) {
	if !ebiten.IsScreenClearedEveryFrame() { // ask now, since the game's Draw may change it
		freshScreen = screen
	}
	g.Game.Draw(screen)
	freshScreen = nil
}

// watch wraps a game so that Ebitengine still finds just the optional methods that it has.
func watch(game ebiten.Game) ebiten.Game {
	watched := watchedGame{game}
	layout, hasLayout := game.(ebiten.LayoutFer)
	final, hasFinal := game.(ebiten.FinalScreenDrawer)
	switch {
	case hasLayout && hasFinal:
		return struct {
			watchedGame
			ebiten.LayoutFer
			ebiten.FinalScreenDrawer
		}{watched, layout, final}
	case hasLayout:
		return struct {
			watchedGame
			ebiten.LayoutFer
		}{watched, layout}
	case hasFinal:
		return struct {
			watchedGame
			ebiten.FinalScreenDrawer
		}{watched, final}
	}
	return watched
}
