//go:build unix

package headless

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func libraryName() string {
	switch runtime.GOOS {
	case "darwin":
		return "libEGL.dylib"
	case "android":
		return "libEGL.so"
	}
	return "libEGL.so.1"
}

// openLibrary returns a function that finds the library's symbols.
func openLibrary(name string) (func(symbol string) (uintptr, error), error) {
	library, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return func(symbol string) (uintptr, error) { return purego.Dlsym(library, symbol) }, err
}
