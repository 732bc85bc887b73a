//go:build unix

// This command times the frame in an Ebitengine window.
package main

import (
	"flag"
	"image"
	"image/color"
	"log"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/ebiten3d"
	"github.com/blitless/blitless/examples/internal/cost"
)

var way = flag.String("way", "first", `first: DrawFirst on a screen that is not cleared
draw: Draw on a screen that is cleared
read-back: as first, with the read-back route forced
empty: as first, with no frame`)

type game struct {
	ebiten3d.NativeLayout
	view ebiten3d.View
	run  *cost.Run
	size image.Point
	err  error
}

func (g *game) Update() error {
	if g.err == nil && !g.run.Next(g.size) {
		return ebiten.Termination
	}
	return g.err
}

func (g *game) Draw(screen *ebiten.Image) {
	g.size = screen.Bounds().Size()
	switch *way {
	case "empty":
		screen.Set(0, 0, color.White) // or Ebitengine would skip the frame
	case "draw":
		g.err = g.view.Draw(screen, g.run.Frame)
	case "first", "read-back":
		g.err = g.view.DrawFirst(screen, g.run.Frame)
	default:
		log.Fatalf("there is no way called %q", *way)
	}
	// A view falls back in silence, which would put a figure under the wrong name.
	taken, reason := g.view.Route()
	readsBack, inPlace := taken == ebiten3d.ReadBack, strings.Contains(reason, "no copy")
	if g.err == nil && (readsBack != (*way == "read-back") || inPlace != (*way == "first")) {
		log.Fatalf("the route is %v: %s", taken, reason)
	}
}

func main() {
	flag.Parse()
	ebiten.SetWindowSize(cost.Size.X, cost.Size.Y)
	ebiten.SetScreenClearedEveryFrame(*way == "draw")
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	g := &game{run: cost.Start("Ebitengine, " + *way)}
	g.view.ForceReadBack = *way == "read-back"
	if err := ebiten3d.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
