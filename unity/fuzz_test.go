package unity_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/blitless/blitless/unity"
)

// FuzzProject puts any text in the place of one file of a small project.
func FuzzProject(f *testing.F) {
	all := game()
	all[player] = text(instance(1, rig, overrides(set(rig, 13, "m_Cameras.Array.size", "1"), set(rig, 13, "m_Cameras.Array.data[0]", local(50)))), standIn(20, 50, 1, rig, 22))
	all[rendererPath] = renderer("m_IntermediateTextureMode: 1", component{scriptCustom, "m_Name: Mine", "settings:\n  event: 600"},
		component{scriptFullScreen, "injectionPoint: 550", "requirements: 5", "passMaterial: " + ref("material")})
	all[lookPath] = everyEffect
	all = project(all)
	paths := []string{scenePath, rig, player, mobilePath, rendererPath, lookPath, qualityPath, graphicsPath, "Packages/manifest.json"}
	for i, path := range paths {
		f.Add(uint8(i), all[path])
	}
	dir := all.write(f)
	f.Fuzz(func(t *testing.T, which uint8, content string) {
		path := paths[int(which)%len(paths)]
		if strings.Contains(content, "file:") || strings.Contains(content, `\u`) && filepath.Ext(path) == ".json" {
			t.Skip("a local package could lead outside the project")
		}
		save := func(content string) {
			if err := os.WriteFile(filepath.Join(dir, path), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		save(content)
		defer save(all[path])

		r := mustAudit(t, unity.Options{Project: dir})
		if strings.ContainsRune(textOf(t, r), '\x1b') {
			t.Error("an escape reached the terminal")
		}
		for _, write := range []func(io.Writer) error{r.WriteJSON, r.WriteHTML} {
			if err := write(io.Discard); err != nil {
				t.Error(err)
			}
		}
		for _, frame := range r.Frames {
			if frame.BytesPerFrame <= 0 || frame.Intermediate == (frame.FinalPass == "None") ||
				frame.Leanest != nil && frame.Leanest.Outcome.BytesPerFrame >= frame.BytesPerFrame {
				t.Errorf("impossible frame: %+v", frame)
			}
		}
		if frame := r.MainFrame(); frame != nil {
			parseExport(t, frame.Export("frame.yaml"))
		}
	})
}
