// Game is a small strategy game on Ebitengine, for the desktop and the browser.
// This package joins it to Ebitengine; the game itself is package valley.
package main

import (
	"flag"
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ebiten3d"
	"github.com/blitless/blitless/examples/game/valley"
)

var cold = flag.Bool("cold", false, "start without warming, so that each setting hitches when it is first used")

type app struct {
	ebiten3d.NativeLayout
	view    ebiten3d.View
	game    *valley.Game
	minimap *minimap

	size   image.Point
	frames int
	err    error
}

func (a *app) Update() error {
	if a.err != nil {
		return a.err
	}
	_, wheel := ebiten.Wheel()
	input := valley.Input{
		Size:         a.size,
		DisplayScale: ebiten3d.DisplayScale(),
		Cursor:       image.Pt(ebiten.CursorPosition()),
		Click:        inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Pause:        inpututil.IsKeyJustPressed(ebiten.KeyEscape),
		Zoom:         float32(min(max(wheel, -1), 1)), // browsers count pixels, and desktops notches
	}
	if ebiten.IsKeyPressed(ebiten.KeyArrowLeft) {
		input.Turn--
	}
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		input.Turn++
	}
	for _, touch := range inpututil.AppendJustPressedTouchIDs(nil) {
		input.Cursor, input.Click = image.Pt(ebiten.TouchPosition(touch)), true
	}
	return a.game.Update(input)
}

func (a *app) Draw(screen *ebiten.Image) {
	a.size = screen.Bounds().Size()
	a.frames++
	switch {
	case a.err != nil:
	case a.frames <= 2: // the message reaches the screen in the first, and stays there during the second
		screen.Clear()
		ebitenutil.DebugPrint(screen, "Preparing shaders...")
		if a.frames == 2 && !*cold {
			a.err = a.game.Warm(func(frame *blitless.Frame) error { return a.view.Warm(screen, frame) })
		}
	default:
		a.err = a.view.DrawFirst(screen, &a.game.Frame)
		a.game.SetResolution(a.view.Pipeline())
		if a.game.Playing() {
			a.minimap.draw(screen, a.game.Units)
		}
	}
}

func main() {
	flag.Parse()
	game, err := valley.New()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Crystal Valley")
	ebiten.SetWindowSize(960, 540)
	ebiten.SetScreenClearedEveryFrame(false) // the frame covers it
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten3d.RunGame(&app{game: game, minimap: newMinimap()}); err != nil {
		log.Fatal(err)
	}
}
