//go:build !js

package blitless_test

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/framefile"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

// save writes the feature's frame file and model, and returns the frame file's path.
func (f feature) save(tb testing.TB, size image.Point) string {
	effects := "tonemap: {curve: neutral}"
	if f.effect != "" {
		effects = f.effect + ", " + effects
	}
	text := fmt.Sprintf(`output: {size: [%d, %d]}
stacks:
  - scene: {gltf: yard.gltf, %s}
    camera: {at: [1, 4, 5], lookAt: [0, 0, 0], fov: 40, near: 0.1, far: 50}
    post: [%s]
    %s
`, size.X, size.Y, f.sceneKeys, effects, f.stackKeys)
	dir := tb.TempDir()
	path := filepath.Join(dir, "frame.yaml")
	pixeltest.Check(tb, os.WriteFile(filepath.Join(dir, "yard.gltf"), f.model(), 0o666))
	pixeltest.Check(tb, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestEachFeatureShowsAndLooksTheSameFromAFrameFile(t *testing.T) {
	dev, size := gputest.Device(t), image.Pt(160, 90)
	// Motion blur needs two frames.
	film := func(t *testing.T, frame *blitless.Frame, setTime func(float32)) *blitless.Picture {
		pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: size, Depth: true})
		pixeltest.Check(t, pipe.Render(frame, out))
		setTime(0.5)
		return pixeltest.Draw(t, pipe, frame, out)
	}
	var plain *blitless.Picture
	for _, f := range features() {
		t.Run(f.name, func(t *testing.T) {
			frame, world := f.frame(t)
			want := film(t, frame, func(seconds float32) { frame.Time = seconds; world.Play(float64(seconds)) })
			if f.name == "none" {
				plain = want
			} else if plain != nil && slices.Equal(want.Pix, plain.Pix) {
				t.Error("it changes nothing")
			}
			file, err := framefile.Load(t.Context(), f.save(t, size), framefile.Options{})
			pixeltest.Check(t, err)
			defer file.Close()
			pixeltest.Same(t, film(t, &file.Frame, file.SetTime), want, 1, 1)
		})
	}
}

// BenchmarkFeatureCommand times "blitless render" from start to exit, with a warm shader cache.
func BenchmarkFeatureCommand(b *testing.B) {
	dir := b.TempDir()
	run := func(b *testing.B, name string, args ...string) {
		if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", name, err, output)
		}
	}
	run(b, "go", "build", "-o", dir, "./cmd/blitless")
	eachFeature(b, func(b *testing.B, f feature, size image.Point) {
		path := f.save(b, size)
		render := func() { run(b, filepath.Join(dir, "blitless"), "render", path, "-o", filepath.Join(dir, "frame.png")) }
		render()
		for b.Loop() {
			render()
		}
	})
}
