package tests

import (
	"bytes"
	"cmp"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/blitless/blitless/internal/pixeltest"
)

// listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	DepOnly           bool
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// On macOS Ebitengine needs cgo and Apple's headers, so go vet cannot check the
// adapter from another system. Its Go declarations are all that the adapter sees.
func TestTheAdapterTypeChecksForMacOS(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap,DepOnly", "../..")
	list.Env, list.Stderr = append(os.Environ(), "GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=1"), os.Stderr
	listing, err := list.Output()
	pixeltest.Check(t, err)

	positions := token.NewFileSet()
	checked := map[string]*types.Package{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); { // imports come first
		var p listedPackage
		pixeltest.Check(t, decoder.Decode(&p))
		var files []*ast.File
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			pixeltest.Check(t, err)
			files = append(files, file)
		}
		config := types.Config{
			FakeImportC: true, IgnoreFuncBodies: p.DepOnly, Sizes: types.SizesFor("gc", "arm64"),
			Importer: importerFunc(func(path string) (*types.Package, error) {
				if path == "unsafe" {
					return types.Unsafe, nil
				}
				return checked[cmp.Or(p.ImportMap[path], path)], nil
			}),
			Error: func(err error) {
				if !p.DepOnly { // the others may lean on C's declarations
					t.Error(err)
				}
			},
		}
		checked[p.ImportPath], _ = config.Check(p.ImportPath, positions, files, nil)
	}
	if adapter := checked["github.com/blitless/blitless/ebiten3d"]; adapter == nil || adapter.Scope().Lookup("windowSystems") == nil {
		t.Error("the adapter's files for macOS were not checked")
	}
}
