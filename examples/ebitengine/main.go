// Ebitengine shows a glTF model in an Ebitengine window, under the game's own 2D.
// It uses nothing else from the examples, so it can be copied out as the start of a game.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ebiten3d"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/scene/gltf"
)

type game struct {
	ebiten3d.NativeLayout
	view    ebiten3d.View
	frame   blitless.Frame
	model   *scene.Scene
	framing *scene.Framing
	seconds float64
	err     error
}

func (g *game) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	g.seconds += 1.0 / ebiten.DefaultTPS
	g.model.Play(g.seconds)
	g.framing.Yaw += 0.5
	return g.err
}

func (g *game) Draw(screen *ebiten.Image) {
	size := screen.Bounds().Size()
	lens, err := g.framing.Lens(float32(size.X) / float32(size.Y))
	g.frame.Stacks[0].Camera.Lens = lens
	g.err = errors.Join(err, g.view.DrawFirst(screen, &g.frame))

	route, _ := g.view.Route()
	ebitenutil.DebugPrint(screen, fmt.Sprintf("%.0f FPS on the %v route", ebiten.ActualFPS(), route))
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("name one .glb or .gltf file")
	}
	model, err := gltf.Load(context.Background(), os.Args[1], gltf.Options{})
	if err != nil {
		log.Fatal(err)
	}
	framing, err := model.Framing()
	if err != nil {
		log.Fatal(err)
	}
	framing.AllRound = true
	g := &game{model: model, framing: framing}
	g.frame.Stacks = []blitless.Stack{{
		Camera: blitless.Camera{Draw: model, Background: blitless.Gray(0.1)},
		MSAA:   4,
		Post:   []blitless.Effect{&post.Tonemap{}},
	}}
	ebiten.SetWindowTitle(os.Args[1])
	ebiten.SetScreenClearedEveryFrame(false) // the frame covers it
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten3d.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
