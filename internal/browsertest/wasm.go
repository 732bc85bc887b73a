package browsertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Build compiles the main package pkg into a temporary folder as main.wasm,
// beside Go's wasm_exec.js, and returns the folder.
func Build(tb testing.TB, pkg string) string {
	tb.Helper()
	return build(tb, "build", pkg)
}

func build(tb testing.TB, verb, pkg string, flags ...string) string {
	tb.Helper()
	dir := tb.TempDir()
	goTool(tb, append(append([]string{verb, "-o", filepath.Join(dir, "main.wasm")}, flags...), pkg)...)
	support, err := os.ReadFile(filepath.Join(goTool(tb, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js"))
	check(tb, err)
	check(tb, os.WriteFile(filepath.Join(dir, "wasm_exec.js"), support, 0o666))
	return dir
}

func goTool(tb testing.TB, args ...string) string {
	tb.Helper()
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

// RunTests compiles the tests of pkg to wasm, without the tag "browser", and
// runs them in a page with flags such as "-test.run=Blend". It fails if any
// does, or if none runs. They have no file system, and run one at a time.
func (b *Browser) RunTests(tb testing.TB, pkg string, flags ...string) {
	tb.Helper()
	dir := build(tb, "test", pkg, "-c", "-vet=off", "-tags=")
	check(tb, os.WriteFile(filepath.Join(dir, "index.html"), []byte(`<!doctype html><script src="wasm_exec.js"></script>`), 0o666))
	page := b.Open(tb, Serve(tb, http.FileServer(http.Dir(dir))))
	argv, err := json.Marshal(append([]string{"test", "-test.v", "-test.parallel=1"}, flags...))
	check(tb, err)
	var status int
	page.dull = regexp.MustCompile(`^\s*(=== |--- PASS|performance warning:)`)
	page.Eval(fmt.Sprintf(`new Promise((exit, fail) => {
		// Files are missing rather than unsupported, so that fuzz tests run their seeds.
		fs.constants.O_DIRECTORY = 0;
		fs.open = (path, flags, mode, done) => done(Object.assign(new Error(path), { code: "ENOENT" }));
		const go = Object.assign(new Go(), { argv: %s, exit });
		WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(({ instance }) => go.run(instance)).catch(fail);
		addEventListener("error", (event) => fail(event.error));
	})`, argv), &status)
	log := strings.Join(page.Log(), "\n")
	passed := strings.Count("\n"+log, "\n--- PASS") + strings.Count(log, " ns/op")
	if status != 0 || passed == 0 {
		tb.Fatalf("the tests of %s exited with status %d after %d passed", pkg, status, passed)
	}
	if testing.Verbose() {
		tb.Log(log)
	}
}
