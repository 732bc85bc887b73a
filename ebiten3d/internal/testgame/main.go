// Testgame is the game that the adapter's tests look at. It prints what they cannot see.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"log"
	"runtime"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ebiten3d"
	"github.com/blitless/blitless/ebiten3d/internal/testframe"
)

// Allocations are counted between these frames.
const steadyFrom, steadyTo = 8, 14

var (
	threads  = flag.Bool("threads", false, "run as Ebitengine does by default, with a render thread")
	readBack = flag.Bool("readback", false, "force the read-back route")
	first    = flag.Bool("first", false, "begin the screen with DrawFirst, and not with a fill")
	keep     = flag.Bool("keep", false, "stop Ebitengine from clearing the screen")
)

type game struct {
	ebiten3d.NativeLayout
	backdrop, main, solid, still, awaited ebiten3d.View
	backdropFrame, mainFrame, red, blue   *blitless.Frame

	area                     *ebiten.Image
	scratch                  [2]*ebiten.Image
	stillImage, awaitedImage *ebiten.Image
	frames                   int
	allocations              map[string]int64
	err                      error
}

func (g *game) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	return g.err
}

func (g *game) Draw(screen *ebiten.Image) {
	g.drawBackdrop(screen)
	area := testframe.MainArea(screen.Bounds().Size())
	if g.area == nil || g.area.Bounds() != area {
		g.area = screen.SubImage(area).(*ebiten.Image)
	}
	g.err = errors.Join(g.err, g.main.Draw(g.area, g.mainFrame))
	g.drawSolid(screen, g.scratch[0], g.red, testframe.RedAt)
	if g.frames == 0 {
		g.err = errors.Join(g.err, g.solid.Warm(g.scratch[0], g.blue))
	}
	if g.frames < steadyFrom-2 || g.frames > steadyTo { // a second picture is not steady work
		g.drawSolid(screen, g.secondScratch(), g.blue, testframe.BlueAt)
	}
	g.drawStill(screen)
	box := testframe.AfterBox
	vector.DrawFilledRect(screen, float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy()), testframe.After, false)
	g.frames++
	g.report()
}

func (g *game) drawBackdrop(screen *ebiten.Image) {
	if !*first {
		screen.Fill(testframe.Before)
		return
	}
	g.err = errors.Join(g.err, g.backdrop.DrawFirst(screen, g.backdropFrame))
	if g.frames == 0 && screen.At(0, 0) != screen.At(1, 0) {
		g.err = errors.Join(g.err, errors.New("reading the screen gives a mark of the proof, and not the frame"))
	}
}

// drawStill shows pictures that are rendered only when they change, so no later
// frame can make up for one that comes late.
func (g *game) drawStill(screen *ebiten.Image) {
	switch g.frames {
	case 0:
		g.err = errors.Join(g.err, g.still.Draw(g.stillImage, g.red))
		g.err = errors.Join(g.err, g.awaited.Draw(g.awaitedImage, g.red), g.awaited.Draw(g.awaitedImage, g.blue))
	case 1:
		time.Sleep(200 * time.Millisecond)
		g.err = errors.Join(g.err, g.still.Draw(g.stillImage, g.blue))
	}
	place(screen, g.stillImage, testframe.StillAt)
	place(screen, g.awaitedImage, testframe.AwaitedAt)
}

// secondScratch returns the first image again on the route that allows that.
func (g *game) secondScratch() *ebiten.Image {
	if route, _ := g.solid.Route(); route == ebiten3d.Direct {
		return g.scratch[0]
	}
	return g.scratch[1]
}

func (g *game) drawSolid(screen, scratch *ebiten.Image, frame *blitless.Frame, at image.Point) {
	// On any image but the screen, DrawFirst must be the same as Draw.
	g.err = errors.Join(g.err, g.solid.DrawFirst(scratch, frame))
	place(screen, scratch, at)
}

func place(screen, m *ebiten.Image, at image.Point) {
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	screen.DrawImage(m, &options)
}

func (g *game) report() {
	switch g.frames {
	case steadyFrom - 1:
		runtime.MemProfileRate = 1
	case steadyFrom:
		g.allocations = allocationsOfViews()
	case steadyTo:
		after := allocationsOfViews()
		runtime.MemProfileRate = 0
		for place, count := range after {
			// Pools refill after a collection, so count what happens in every frame.
			if count-g.allocations[place] >= steadyTo-steadyFrom {
				fmt.Println("each frame allocates in", place)
			}
		}
		route, reason := g.main.Route()
		if *first {
			route, reason = g.backdrop.Route()
		}
		fmt.Printf("route: %v, since %s; full-screen passes: %d\n", route, reason, g.solid.Pipeline().Plan().FullScreenPasses)
	}
}

// allocationsOfViews counts, by function, what View.Draw and View.DrawFirst have allocated outside Ebitengine.
func allocationsOfViews() map[string]int64 {
	runtime.GC() // publishes the profile
	count, _ := runtime.MemProfile(nil, true)
	records := make([]runtime.MemProfileRecord, count+100)
	count, _ = runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, record := range records[:count] {
		var functions []string
		frames := runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var frame runtime.Frame
			frame, more = frames.Next()
			functions = append(functions, frame.Function)
		}
		callees, _, inView := strings.Cut(strings.Join(functions, " < "), "ebiten3d.(*View).Draw")
		if inView && !strings.Contains(callees, "hajimehoshi/ebiten") {
			counts[callees] += record.AllocObjects
		}
	}
	return counts
}

func main() {
	flag.Parse()
	g := &game{
		backdropFrame: testframe.Backdrop(), mainFrame: testframe.Main(),
		red: testframe.Solid(testframe.Red), blue: testframe.Solid(testframe.Blue),
	}
	g.main.Transparent, g.awaited.Wait = true, true
	for _, view := range []*ebiten3d.View{&g.backdrop, &g.main, &g.solid, &g.still, &g.awaited} {
		view.ForceReadBack = *readBack
	}
	for _, m := range []**ebiten.Image{&g.stillImage, &g.awaitedImage, &g.scratch[0], &g.scratch[1]} {
		*m = ebiten.NewImage(testframe.SolidSize.X, testframe.SolidSize.Y)
	}
	if g.solid.Draw(g.scratch[0], g.red) == nil {
		log.Fatal("a view drew before the game had started")
	}
	ebiten.SetScreenClearedEveryFrame(!*keep)
	ebiten.SetWindowSize(200, 150)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	run := ebiten3d.RunGame
	if *threads {
		run = ebiten.RunGame
	}
	if err := run(g); err != nil {
		log.Fatal(err)
	}
	// The context has gone by now.
	g.backdrop.Close()
	g.main.Close()
}
