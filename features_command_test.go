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

// shareChanged leaves out small changes, since any extra pass rounds the picture another way.
func shareChanged(a, b *blitless.Picture) float64 {
	changed, pixels := 0, a.Size.X*a.Size.Y
	for i := range pixels {
		x, y := i%a.Size.X, i/a.Size.X
		p, q := pixeltest.Codes(a, x, y), pixeltest.Codes(b, x, y)
		if !slices.EqualFunc(p[:], q[:], func(p, q int) bool { return max(p-q, q-p) <= 8 }) {
			changed++
		}
	}
	return float64(changed) / float64(pixels)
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
	inGo := func(t *testing.T, f feature) *blitless.Picture {
		frame, world := f.frame(t)
		return film(t, frame, func(seconds float32) { frame.Time = seconds; world.Play(float64(seconds)) })
	}
	none := features()[0]
	plain := inGo(t, none)
	for _, f := range features() {
		t.Run(f.name, func(t *testing.T) {
			want := inGo(t, f)
			if share := shareChanged(want, plain); f.name != none.name && share < 0.01 {
				t.Errorf("it clearly changes only %.2f%% of the pixels", 100*share)
			}
			file, err := framefile.Load(t.Context(), f.save(t, size), framefile.Options{})
			pixeltest.Check(t, err)
			defer file.Close()
			pixeltest.Same(t, film(t, &file.Frame, file.SetTime), want, 1, 1)
		})
	}
}

// BenchmarkFeatureCommand times "blitless render" from start to exit, with a warm shader cache.
// It draws one frame, so TAA and motion blur have no earlier one to work from.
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
