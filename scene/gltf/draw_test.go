package gltf_test

import (
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/scene/gltf"
)

const thumbnailSide = 96

// thumbnail draws a scene on magenta, and closes it.
func thumbnail(tb testing.TB, pipe *blitless.Pipeline, s *scene.Scene) *blitless.Picture {
	tb.Helper()
	defer s.Close()
	lens, err := s.Lens(1)
	pixeltest.Check(tb, err)
	camera := blitless.Camera{Lens: lens, Draw: s, Background: blitless.Color{R: 1, B: 1, A: 1}}
	pic, err := pipe.Snapshot(&blitless.Frame{Stacks: []blitless.Stack{{Camera: camera}}}, image.Pt(thumbnailSide, thumbnailSide))
	pixeltest.Check(tb, err)
	return pic
}

// share returns how much of a picture has colours of some kind.
func share(pic *blitless.Picture, is func(r, g, b int) bool) float64 {
	count := 0
	for i := range thumbnailSide * thumbnailSide {
		if c := pixeltest.Codes(pic, i%thumbnailSide, i/thumbnailSide); is(c[0], c[1], c[2]) {
			count++
		}
	}
	return float64(count) / (thumbnailSide * thumbnailSide)
}

func covered(r, g, b int) bool { return r != 255 || g != 0 || b != 255 }

func TestAModelCoversWhatItsCameraAndAnimationSay(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		m := everything()
		m.item("cameras", 0)["type"], m.item("cameras", 0)["orthographic"] = "orthographic", object{"ymag": 2, "xmag": 2, "zfar": 9}
		s, pipe := m.load(t), pixeltest.Pipeline(t, dev)
		for seconds, area := range map[float64]float64{0: 0.5, 0.5: 0.75} {
			s.Play(seconds)
			got := 16 * share(thumbnail(t, pipe, s), func(r, g, b int) bool { return r > 2*g && r > 2*b })
			if got < area-0.03 || got > area+0.03 {
				t.Errorf("at %v s, red covers %v square units, want %v", seconds, got, area)
			}
		}
	})
}

func TestEverySampleModelIsDrawnInsideItsFrame(t *testing.T) {
	root := os.Getenv("BLITLESS_SAMPLES")
	if root == "" {
		t.Skip("BLITLESS_SAMPLES does not name the folder of public samples")
	}
	files, _ := filepath.Glob(filepath.Join(root, "testdata/gltf/*/glTF*/*.gl[bt]*"))
	if len(files) == 0 {
		t.Fatalf("there are no models under %s", root)
	}
	pipe := pixeltest.Pipeline(t, gputest.Device(t))
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s, err := gltf.Load(t.Context(), file, gltf.Options{})
			pixeltest.Check(t, err)
			s.Play(0.9)
			pic := thumbnail(t, pipe, s)
			if got := share(pic, func(r, g, b int) bool { return covered(r, g, b) && r+g+b > 30 }); got < 0.03 {
				t.Errorf("the model lights %.3f of the view", got)
			}
			pixeltest.ExpectFunc(t, pic, image.Rect(0, 0, thumbnailSide, thumbnailSide), func(x, y int) [4]int {
				if min(x, y) == 0 || max(x, y) == thumbnailSide-1 {
					return [4]int{255, 0, 255, 255}
				}
				return pixeltest.Codes(pic, x, y)
			}, 0)
		})
	}
}

// eachValue calls visit with a function that replaces one value of a JSON tree, and returns what was there.
func eachValue(tree any, path string, visit func(path string, swap func(any) any)) {
	switch tree := tree.(type) {
	case object:
		for key, value := range maps.Clone(tree) {
			visit(path+"."+key, func(v any) (old any) { old, tree[key] = tree[key], v; return old })
			eachValue(value, path+"."+key, visit)
		}
	case list:
		for i, value := range tree {
			visit(fmt.Sprint(path, ".", i), func(v any) (old any) { old, tree[i] = tree[i], v; return old })
			eachValue(value, fmt.Sprint(path, ".", i), visit)
		}
	}
}

func TestAModelWithAnyOneValueChangedIsRefusedOrDrawn(t *testing.T) {
	dev, m := gputest.Device(t), everything()
	pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(4, 4)})
	var drawn, refused int
	eachValue(m.doc, "", func(path string, swap func(any) any) {
		for _, value := range (list{nil, 0, 1, 2, 7, -1, 5125, 1e9, 1e-30, "VEC4", list{}, object{}}) {
			old := swap(value)
			s, err := gltf.Decode(t.Context(), m.glb(), gltf.Options{})
			if swap(old); err != nil {
				refused++
				continue
			}
			s.Play(0.7)
			s.EnvironmentStrength = 0
			lens, err := s.Lens(1)
			if err == nil {
				err = pipe.Render(&blitless.Frame{Stacks: []blitless.Stack{{Camera: blitless.Camera{Lens: lens, Draw: s}}}}, out)
			}
			if s.Close(); err != nil {
				t.Errorf("with %s = %v, the model loads but cannot be drawn: %v", path, value, err)
			}
			drawn++
		}
	})
	if min(drawn, refused) < 100 {
		t.Errorf("%d models were drawn and %d refused", drawn, refused)
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAThousandModelsLeaveMemoryFlat(t *testing.T) {
	dev, file := gputest.Fast(t), everything().glb()
	pipe := pixeltest.Pipeline(t, dev)
	serve := func(models int) (heap int64, objects int) {
		for range models {
			s, err := gltf.Decode(t.Context(), file, gltf.Options{})
			pixeltest.Check(t, err)
			thumbnail(t, pipe, s)
		}
		return liveHeap(), dev.Stats().Objects
	}
	heapBefore, objectsBefore := serve(50)
	heap, objects := serve(1000)
	if heap-heapBefore > 256<<10 || objects != objectsBefore {
		t.Errorf("the heap grew by %d bytes, and the device's objects from %d to %d", heap-heapBefore, objectsBefore, objects)
	}
}
