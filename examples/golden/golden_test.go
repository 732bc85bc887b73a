// Package golden compares a frame with a picture on file, in plain "go test", with
// no window and no GPU. After a change that you mean, run: go test ./golden -update
package golden

import (
	"flag"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/studio"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/imagefile"
	"github.com/blitless/blitless/post"
)

var update = flag.Bool("update", false, "write the golden picture, in place of checking it")

const golden = "testdata/studio.png"

func TestTheSceneLooksAsItDid(t *testing.T) {
	got := render(t, studio.Camera(studio.Scene()))
	if *update {
		check(t, imagefile.Save(golden, got))
	}
	if !looksGolden(t, got) {
		dir, err := os.MkdirTemp("", "golden")
		check(t, err)
		path := filepath.Join(dir, "got.png")
		check(t, imagefile.Save(path, got))
		t.Errorf("%s differs from %s", path, golden)
	}
}

func TestAMissingShadowIsNoticed(t *testing.T) {
	world := studio.Scene()
	world.Find("ring").NoShadow = true
	if looksGolden(t, render(t, studio.Camera(world))) {
		t.Error("the comparison is too lenient")
	}
}

func render(t *testing.T, camera blitless.Camera) *blitless.Picture {
	dev, err := headless.Open(headless.Options{})
	check(t, err)
	defer dev.Close()
	pipe := blitless.New(dev)
	defer pipe.Close()
	frame := blitless.Frame{Stacks: []blitless.Stack{{Camera: camera, Post: []blitless.Effect{&post.Tonemap{}}}}}
	picture, err := pipe.Snapshot(&frame, image.Pt(256, 144))
	check(t, err)
	return picture
}

// looksGolden allows for drivers, which round differently and disagree over a few pixels on edges.
func looksGolden(t *testing.T, got *blitless.Picture) bool {
	want, err := imagefile.Load(golden)
	check(t, err)
	if got.Size != want.Size {
		return false
	}
	differing := 0
	for i, code := range got.Pix {
		if max(code, want.Pix[i])-min(code, want.Pix[i]) > 4 {
			differing++
		}
	}
	return differing <= len(got.Pix)/500
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
