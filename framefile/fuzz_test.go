package framefile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blitless/blitless/framefile"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/report"
)

// FuzzLoad changes a frame file and the GLSL that it may name. A frame that
// loads must also have a plan, and one that does not, a short message.
func FuzzLoad(f *testing.F) {
	dir := folder(f)
	pixeltest.Check(f, os.CopyFS(dir, os.DirFS(examples)))
	code := string(read(f, filepath.Join(examples, "ink.glsl")))
	for _, path := range exampleFrames(f) {
		f.Add(string(read(f, path)), code)
	}
	for _, tt := range faults {
		f.Add(tt.text, "")
	}
	f.Add(cardStack+`    camera: {name: Rider}
    post: [{glsl: {file: ink.glsl, reads: neighbours, params: {a: [1, 2]}, textures: {b: {file: grey.png, wrap: repeat}}}}]
    overlays: [{scene: {gltf: lit.gltf, lights: [{spot: {at: [0, 0, 1], direction: [0, 0, -1]}}]}, camera: {zoom: 2}}, {ui: [{image: {file: art/corners.png, slice: [1, 1, 0, 0]}}]}]`,
		"#define N 2\nstruct S { vec2 a; };\nvec4 effect(vec2 uv) { /* c */ return source(uv + a) * texture(b, uv); }")

	caps := gpu.WebGL2()
	caps.MaxSamples, caps.SRGBWriteControl = 16, true
	f.Fuzz(func(t *testing.T, text, code string) {
		write(t, filepath.Join(dir, "ink.glsl"), code)
		file, err := framefile.Load(t.Context(), write(t, filepath.Join(dir, "fuzzed.yaml"), text), framefile.Options{})
		if err != nil {
			if _, ok := errors.AsType[*framefile.Error](err); !ok || len(err.Error()) > 2000+8*len(text) {
				t.Fatalf("%T: %v", err, err)
			}
			return
		}
		defer file.Close()
		r, err := report.Explain("", &file.Frame, file.Output, caps)
		pixeltest.Check(t, err)
		pixeltest.Check(t, errors.Join(r.WriteText(io.Discard), r.WriteJSON(io.Discard), r.WriteHTML(io.Discard)))
		file.SetTime(1)
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		b.Run(fmt.Sprint(count, " elements"), func(b *testing.B) {
			const element = "          - rect: {at: [8, 8], size: [64, 32], color: \"#ffffff80\"}\n"
			path := write(b, filepath.Join(b.TempDir(), "frame.yaml"), uiStack+strings.Repeat(element, count))
			for b.Loop() {
				_, err := framefile.Load(b.Context(), path, framefile.Options{})
				pixeltest.Check(b, err)
			}
		})
	}
}
