package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyTheDemosFilesAreServed(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"index.html", "main.wasm", "notes.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(name), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]int{"/": http.StatusOK, "/main.wasm": http.StatusOK, "/notes.txt": http.StatusNotFound} {
		reply := httptest.NewRecorder()
		if handler(dir).ServeHTTP(reply, httptest.NewRequest("GET", path, nil)); reply.Code != want {
			t.Errorf("%s gave %d, want %d", path, reply.Code, want)
		}
	}
}
