package headless

import "syscall"

func libraryName() string { return "libEGL.dll" }

// openLibrary returns a function that finds the library's symbols.
func openLibrary(name string) (func(symbol string) (uintptr, error), error) {
	library, err := syscall.LoadLibrary(name)
	return func(symbol string) (uintptr, error) { return syscall.GetProcAddress(library, symbol) }, err
}
