// Package tests runs the adapter in a real game. It stands apart from the
// adapter because a program that imports Ebitengine cannot start without a display.
package tests

import (
	"fmt"
	"image"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ebiten3d/internal/testframe"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/internal/xtest"
)

const testGame = "../testgame"

// The two ways in which the direct route reports itself.
const (
	withCopy = "direct, since Ebitengine's texture"
	inPlace  = "direct, since Ebitengine's screen"
)

// expected returns the game's screen, from headless pictures that the standard library lays on each other.
func expected(t *testing.T, size image.Point, flags string) image.Image {
	screen := image.NewRGBA(image.Rectangle{Max: size})
	over := func(area image.Rectangle, m image.Image) { draw.Draw(screen, area, m, image.Point{}, draw.Over) }
	render := func(area image.Rectangle, frame *blitless.Frame, transparent bool) {
		dev := gputest.Device(t)
		out := pixeltest.Output(t, dev, gpu.TargetDesc{Size: area.Size(), Depth: true})
		out.Transparent = transparent
		picture := pixeltest.Render(t, dev, frame, out)
		over(area, &image.RGBA{Pix: picture.Pix, Stride: 4 * area.Dx(), Rect: image.Rectangle{Max: area.Size()}})
	}
	solid := image.Rectangle{Max: testframe.SolidSize}
	over(screen.Rect, image.NewUniform(testframe.Before))
	if strings.Contains(flags, "-first") {
		render(screen.Rect, testframe.Backdrop(), false)
	}
	render(testframe.MainArea(size), testframe.Main(), true)
	render(solid.Add(testframe.RedAt), testframe.Solid(testframe.Red), false)
	render(solid.Add(testframe.BlueAt), testframe.Solid(testframe.Blue), false)
	render(solid.Add(testframe.StillAt), testframe.Solid(testframe.Blue), false)
	render(solid.Add(testframe.AwaitedAt), testframe.Solid(testframe.Blue), false)
	over(testframe.AfterBox, image.NewUniform(testframe.After))
	return screen
}

// checkReport checks what the game printed.
func checkReport(t *testing.T, log, route string) {
	t.Helper()
	for _, want := range []string{"route: " + route, "full-screen passes: 0"} {
		if !strings.Contains(log, want) {
			t.Errorf("the game does not report %q:\n%s", want, log)
		}
	}
	if strings.Contains(log, "allocates") {
		t.Errorf("a steady frame allocates:\n%s", log)
	}
}

func TestAWindowShowsTheHeadlessPicture(t *testing.T) {
	program := filepath.Join(t.TempDir(), "game")
	output, err := exec.Command("go", "build", "-o", program, testGame).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, tt := range []struct {
		name, flags, route string
		throughGLX         bool
	}{
		{name: "direct", route: withCopy},
		{name: "direct through GLX", route: withCopy, throughGLX: true},
		{name: "first on the screen", flags: "-first -keep", route: inPlace},
		{name: "first on a screen that is cleared", flags: "-first", route: withCopy},
		{name: "first, and forced to read back", flags: "-first -keep -readback", route: "read-back, since ForceReadBack"},
		{name: "with a render thread", flags: "-threads", route: "read-back, since the game renders on another thread"},
		{name: "forced to read back", flags: "-readback", route: "read-back, since ForceReadBack", throughGLX: true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			game := exec.Command(program, strings.Fields(tt.flags)...)
			game.Env = append(os.Environ(), "PATH="+folderWithGLXInfo(t, tt.throughGLX))
			w := xtest.Start(t, game)
			w.Await("the report", func() error {
				if !strings.Contains(w.Log(), "route:") {
					return fmt.Errorf("the log is %q", w.Log())
				}
				return nil
			})
			checkReport(t, w.Log(), tt.route)
			// The second size needs a larger texture, and the third keeps that.
			for _, size := range []image.Point{{200, 150}, {341, 203}, {333, 190}} {
				w.Resize(size)
				w.AwaitPicture(fmt.Sprint("the picture at ", size), xtest.Like(expected(t, size, tt.flags), 2))
			}
			w.Quit()
		})
	}
}

// folderWithGLXInfo returns a folder to serve as PATH. Ebitengine takes its context
// from GLX if a glxinfo there lists the extension for OpenGL ES, and otherwise from EGL.
func folderWithGLXInfo(t *testing.T, present bool) string {
	folder := t.TempDir()
	if present {
		const script = "#!/bin/sh\nprintf 'GLX extensions:\\n    GLX_EXT_create_context_es2_profile\\n'\n"
		pixeltest.Check(t, os.WriteFile(filepath.Join(folder, "glxinfo"), []byte(script), 0o777))
	}
	return folder
}
