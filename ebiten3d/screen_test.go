//go:build display

package ebiten3d

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ebiten3d/internal/testframe"
	"github.com/blitless/blitless/internal/xtest"
)

// screenCases each act on a view after its third frame on the screen.
var screenCases = map[string]func(g *screenGame, screen *ebiten.Image) error{
	"the device is lost": func(g *screenGame, _ *ebiten.Image) error {
		g.inPlace.device.Lose()
		return nil
	},
	"the view is closed": func(g *screenGame, _ *ebiten.Image) error {
		g.inPlace.Close()
		return nil
	},
	"the screen shrinks to one pixel": func(g *screenGame, _ *ebiten.Image) error {
		g.size = image.Pt(1, 1)
		return nil
	},
	"the frame covers only a part": func(g *screenGame, _ *ebiten.Image) error {
		g.frame.Stacks[0].Viewport = blitless.Viewport{X: 0.2, Y: 0.1, Width: 0.5, Height: 0.5}
		return nil
	},
	"the view is warmed": func(g *screenGame, screen *ebiten.Image) error {
		return g.inPlace.Warm(screen, g.frame)
	},
}

func TestDrawFirstGivesThePictureOfDrawWithNoCopy(t *testing.T) {
	for name := range screenCases {
		t.Run(name, func(t *testing.T) {
			if output, err := xtest.Self(name).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}

// A game needs the main thread, and a process can run only one.
func TestMain(m *testing.M) {
	xtest.Main(m, func() {
		ebiten.SetScreenClearedEveryFrame(false)
		g := &screenGame{act: screenCases[os.Args[1]], size: image.Pt(100, 75), frame: testframe.Main()}
		if err := RunGame(g); err != nil {
			log.Fatalf("frame %d: %v", g.frames, err)
		}
	})
}

// screenGame compares a frame that is rendered on the screen with one that is copied.
type screenGame struct {
	inPlace, copied View
	act             func(*screenGame, *ebiten.Image) error
	size            image.Point
	frame           *blitless.Frame
	frames          int
	err             error
}

func (g *screenGame) Layout(int, int) (int, int) { return g.size.X, g.size.Y }

func (g *screenGame) Update() error {
	if g.err == nil && g.frames >= 6 {
		return ebiten.Termination
	}
	return g.err
}

func (g *screenGame) Draw(screen *ebiten.Image) {
	if g.err != nil {
		return
	}
	g.frames++
	g.err = g.compare(screen)
	if g.frames == 3 {
		g.err = errors.Join(g.err, g.act(g, screen))
	}
	// Ebitengine holds back smoothed shapes and single pixels. Neither may reach the next frame.
	screen.Fill(testframe.Before)
	vector.DrawFilledCircle(screen, 50, 40, 30, color.White, true)
	screen.Set(0, 0, color.White)
}

func (g *screenGame) compare(screen *ebiten.Image) error {
	want := ebiten.NewImage(g.size.X, g.size.Y)
	if err := errors.Join(g.inPlace.DrawFirst(screen, g.frame), g.copied.Draw(want, g.frame)); err != nil {
		return err
	}
	if route, reason := g.inPlace.Route(); !g.inPlace.inPlace {
		return fmt.Errorf("the frame was copied: the route is %v, since %s", route, reason)
	}
	if g.inPlace.surface.(*sharedTexture).storage != nil {
		return errors.New("the view holds a texture that it has no use for")
	}
	if !slices.Equal(pixelsOf(screen), pixelsOf(want)) {
		return errors.New("the screen differs from the copy")
	}
	return nil
}

func pixelsOf(m *ebiten.Image) []byte {
	pixels := make([]byte, 4*m.Bounds().Dx()*m.Bounds().Dy())
	m.ReadPixels(pixels)
	return pixels
}
