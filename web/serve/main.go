// Command serve builds the browser demo into a folder, and serves that on
// loopback. The folder holds all that a static host needs.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const demoPackage = "github.com/blitless/blitless/web"

func main() {
	port := flag.Int("port", 0, "the port to listen on; 0 takes any that is free")
	dir := flag.String("o", filepath.Join("build", "web"), "the `folder` to build into")
	flag.Parse()
	log.SetFlags(0)
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(*port)))
	if err != nil {
		log.Fatalf("%v; choose another port, or 0 for any", err)
	}
	if err := build(*dir); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The demo is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	server := http.Server{Handler: handler(*dir), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}

func build(dir string) error {
	goForWasm := func(args ...string) (string, error) {
		cmd := exec.Command("go", args...)
		cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
		out, err := cmd.Output()
		if err != nil {
			err = fmt.Errorf("%v: %w", cmd, err)
		}
		return strings.TrimSpace(string(out)), err
	}
	_, buildErr := goForWasm("build", "-ldflags=-s", "-o", filepath.Join(dir, "main.wasm"), demoPackage)
	source, listErr := goForWasm("list", "-f", "{{.Dir}}", demoPackage)
	goRoot, envErr := goForWasm("env", "GOROOT")
	if err := errors.Join(buildErr, listErr, envErr); err != nil {
		return err
	}
	for _, path := range []string{filepath.Join(source, "index.html"), filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")} {
		data, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, filepath.Base(path)), data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// handler serves the demo's files, and nothing else that the folder may hold.
func handler(dir string) http.Handler {
	mux, files := http.NewServeMux(), http.FileServer(http.Dir(dir))
	for _, path := range []string{"/{$}", "/main.wasm", "/wasm_exec.js"} {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-cache")
			files.ServeHTTP(w, r)
		})
	}
	return mux
}
