package gltf_test

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/scene/gltf"
)

func writeFiles(t *testing.T, files map[string][]byte) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEveryWayOfSavingGivesTheSameMesh(t *testing.T) {
	m := triangle()
	files := map[string][]byte{
		"binary.GLB": m.glb(), "misnamed.gltf": m.glb(), "embedded.gltf": m.embedded(),
		"windows.gltf": append([]byte("\xef\xbb\xbf"), bytes.ReplaceAll(m.embedded(), []byte("\n"), []byte("\r\n"))...),
		"escaped.gltf": m.text("d%C3%A4ta/100%25%20%E2%9D%A4.bin"), "unescaped.gltf": m.text("däta/100% ❤.bin"),
		"backslash.gltf": m.text(`.\däta\100% ❤.bin`), "deep er/up.gltf": m.text("../däta/100%25 ❤.bin"),
		"däta/100% ❤.bin": m.bin,
	}
	dir := writeFiles(t, files)
	for name := range files {
		if strings.HasSuffix(name, ".bin") {
			continue
		}
		for path, opts := range map[string]gltf.Options{filepath.Join(dir, name): {}, name: {FS: os.DirFS(dir)}} {
			s, err := gltf.Load(t.Context(), path, opts)
			if err != nil {
				t.Fatal(err)
			}
			expect(t, path, s.Nodes[0].Parts[0].Mesh.Positions, []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})
		}
	}
}

func TestAConfinedModelStaysInItsFolder(t *testing.T) {
	picture := pngOf(color.NRGBA{1, 2, 3, 4})
	dir := writeFiles(t, map[string][]byte{"outside.png": picture, "root/textures/a.png": picture, "root/models/keep": nil})
	if err := os.Symlink(filepath.Join(dir, "outside.png"), filepath.Join(dir, "root/models/link.png")); err != nil {
		t.Skip(err)
	}
	root, err := os.OpenRoot(filepath.Join(dir, "root"))
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	for uri, want := range map[string]string{
		"../textures/a.png":               "",
		"../../outside.png":               "outside the folder",
		"..%2F..%2Foutside.png":           "outside the folder",
		"link.png":                        "escapes",
		"../textures":                     "not a regular file",
		"missing.png":                     `uri "missing.png"`,
		filepath.Join(dir, "outside.png"): "only relative paths",
		"file://" + dir + "/outside.png":  "only relative paths",
	} {
		m := triangle()
		m.material(object{"emissiveTexture": object{"index": m.add("textures", object{"source": m.add("images", object{"uri": uri})})}})
		if err := root.WriteFile("models/m.glb", m.glb(), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := gltf.Load(t.Context(), "models/m.glb", gltf.Options{FS: root.FS()})
		if want == "" && err != nil || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", uri, err, want)
		}
	}
}

func TestOnReadNamesEachFileEvenAMissingOne(t *testing.T) {
	dir, names := writeFiles(t, map[string][]byte{"m.gltf": triangle().text("gone.bin")}), []string{}
	_, err := gltf.Load(t.Context(), filepath.Join(dir, "m.gltf"), gltf.Options{OnRead: func(name string) { names = append(names, name) }})
	expectError(t, err, `uri "gone.bin"`)
	expect(t, "the names", names, []string{filepath.Join(dir, "m.gltf"), filepath.Join(dir, "gone.bin")})
}

func TestAModelInMemoryReadsNoFiles(t *testing.T) {
	_, err := gltf.Decode(t.Context(), triangle().text("files_test.go"), gltf.Options{})
	expectError(t, err, "set Options.FS")
}
