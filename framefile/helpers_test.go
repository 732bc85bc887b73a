package framefile_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/framefile"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

const examples = "../frames"

// cardModel is an unlit white square, 2 wide, that faces +Z. Its clip "Slide"
// takes it from x = 0 to 4 in 4 seconds, and "Rise" does the same along y. The
// camera "Front" sees 4 units from top to bottom, and "Rider" rides on the card.
const cardModel = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
"nodes": [{"name": "Card", "mesh": 0, "children": [2]}, {"name": "Front", "camera": 0, "translation": [0, 0, 5]}, {"name": "Rider", "camera": 0, "translation": [0, 0, 5]}],
"cameras": [{"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 2, "znear": 1, "zfar": 20}}],
"materials": [{"doubleSided": true, "extensions": {"KHR_materials_unlit": {}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
"animations": [
 {"name": "Slide", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
 {"name": "Rise", "samplers": [{"input": 1, "output": 3}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
 {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR"},
 {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"},
 {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 104}], "buffers": [{"byteLength": 104, "uri": "card.bin"}]}`

var cardData = []float32{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 4, 0}

var (
	black, white     = [4]int{0, 0, 0, 255}, [4]int{255, 255, 255, 255}
	red, green, blue = [4]int{255, 0, 0, 255}, [4]int{0, 255, 0, 255}, [4]int{0, 0, 255, 255}
)

func grey(code int) [4]int { return [4]int{code, code, code, 255} }

func pngOf(width int, pixels ...color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, c := range pixels {
		img.SetNRGBA(i%width, i/width, c)
	}
	var file bytes.Buffer
	png.Encode(&file, img)
	return file.String()
}

// folder returns a new folder with the assets that the tests' frames name.
func folder(tb testing.TB) string {
	dir := filepath.Join(tb.TempDir(), "my främes")
	data, _ := binary.Append(nil, binary.LittleEndian, cardData)
	for name, text := range map[string]string{
		"card.gltf": cardModel, "card.bin": string(data),
		"lit.gltf":        strings.Replace(cardModel, `"extensions": {"KHR_materials_unlit": {}}`, `"pbrMetallicRoughness": {"metallicFactor": 0}, "extensions": {"KHR_materials_specular": {"specularFactor": 0}}`, 1),
		"art/corners.png": pngOf(2, color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 255, 255}),
		"grey.png":        pngOf(1, color.NRGBA{128, 128, 128, 255}),
		"invert.cube":     "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n",
		"flat.glsl":       "vec4 effect(vec4 color, vec2 uv) { return vec4(value); }",
		"sample.glsl":     "vec4 effect(vec4 color, vec2 uv) { return texture(picture, uv); }",
		"copy.glsl":       "vec4 effect(vec2 uv) { return source(uv); }",
		"clock.glsl":      "vec4 effect(vec4 color, vec2 uv) { return vec4(vec3(time), 1.0); }",
		"mono.ttf":        string(gomono.TTF),
		"broken.png":      "not a picture",
	} {
		write(tb, filepath.Join(dir, name), text)
	}
	return dir
}

func write(tb testing.TB, path, text string) string {
	tb.Helper()
	pixeltest.Check(tb, os.MkdirAll(filepath.Dir(path), 0o777))
	pixeltest.Check(tb, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func open(t *testing.T, path string, options framefile.Options) *framefile.File {
	t.Helper()
	file, err := framefile.Load(t.Context(), path, options)
	pixeltest.Check(t, err)
	t.Cleanup(file.Close)
	return file
}

// load reads a frame file's text, for an output of 16 by 16 pixels.
func load(t *testing.T, text string) *framefile.File {
	t.Helper()
	return open(t, write(t, filepath.Join(folder(t), "frame.yaml"), text), framefile.Options{Size: image.Pt(16, 16)})
}

func realOutput(t *testing.T, dev gpu.Device, file *framefile.File) blitless.Output {
	out := file.Output
	out.Target = pixeltest.Output(t, dev, out.Target.Desc()).Target
	return out
}

func render(t *testing.T, file *framefile.File) *blitless.Picture {
	t.Helper()
	dev := gputest.Device(t)
	return pixeltest.Render(t, dev, &file.Frame, realOutput(t, dev, file))
}

// expectSquare checks a picture that is one colour within a rectangle, and another around it.
func expectSquare(t *testing.T, picture *blitless.Picture, r image.Rectangle, inside, outside [4]int) {
	t.Helper()
	pixeltest.ExpectFunc(t, picture, image.Rectangle{Max: picture.Size}, func(x, y int) [4]int {
		if image.Pt(x, y).In(r) {
			return inside
		}
		return outside
	}, 1)
}
