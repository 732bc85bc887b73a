// Package browsertest drives headless Chromium from tests. Tests that use it
// sit behind the build tag "browser", and fail if there is no Chromium.
//
// It finds Chromium on PATH or in the variable CHROMIUM. The browser can reach
// loopback addresses only.
package browsertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"
)

// Backend is what Chromium runs WebGL on.
type Backend string

// The back ends.
const (
	SwiftShader Backend = "swiftshader" // Chromium's own, and so independent of Mesa
	LLVMpipe    Backend = "gl-egl"      // the system's EGL driver
)

// patience bounds every wait for the browser.
const patience = 5 * time.Minute

// Browser is a running Chromium. It is driven over the DevTools protocol.
type Browser struct {
	commands *os.File

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
	pages   map[string]*Page // by session
	exited  chan struct{}
	stderr  bytes.Buffer // read only after exited is closed
}

// message is a command, its reply or an event.
type message struct {
	ID      int                       `json:"id,omitempty"`
	Session string                    `json:"sessionId,omitempty"`
	Method  string                    `json:"method,omitempty"`
	Params  json.RawMessage           `json:"params,omitempty"`
	Result  json.RawMessage           `json:"result,omitempty"`
	Error   *struct{ Message string } `json:"error,omitempty"`
}

type params map[string]any

// Serve serves handler on loopback until the test ends, and returns its URL.
// For a folder, pass [http.FileServer].
func Serve(tb testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}

// Start runs Chromium until the test ends.
func Start(tb testing.TB, backend Backend) *Browser {
	tb.Helper()
	cmd := exec.Command(findChromium(tb), "--headless", "--remote-debugging-pipe", "--user-data-dir="+tb.TempDir(),
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
		"--disable-background-timer-throttling", "--disable-dev-shm-usage", "--hide-scrollbars", "--force-color-profile=srgb",
		"--enable-gpu", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader", "--use-gl=angle", "--use-angle="+string(backend))
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it does not start as root otherwise
	}
	theirInput, commands, err := os.Pipe()
	check(tb, err)
	replies, theirOutput, err := os.Pipe()
	check(tb, err)
	b := &Browser{commands: commands, waiting: map[int]chan message{}, pages: map[string]*Page{}, exited: make(chan struct{})}
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay = []*os.File{theirInput, theirOutput}, &b.stderr, 5*time.Second
	check(tb, errors.Join(cmd.Start(), theirInput.Close(), theirOutput.Close()))

	go b.listen(replies)
	go func() {
		_ = cmd.Wait() // whoever is waiting for a reply reports the exit
		close(b.exited)
	}()
	tb.Cleanup(func() {
		defer replies.Close()
		commands.Close() // which asks it to quit
		select {
		case <-b.exited:
		case <-time.After(15 * time.Second):
			check(tb, cmd.Process.Kill())
			<-b.exited
		}
	})
	return b
}

func findChromium(tb testing.TB) string {
	tb.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	tb.Fatal("no Chromium on PATH: install one (sudo apt-get install chromium), or set CHROMIUM")
	return ""
}

// listen hands out what the browser sends: JSON objects, each ended by a zero.
func (b *Browser) listen(replies *os.File) {
	for input := bufio.NewReader(replies); ; {
		text, err := input.ReadBytes(0)
		var m message
		if err != nil || json.Unmarshal(text[:len(text)-1], &m) != nil {
			return
		}
		b.mu.Lock()
		if reply := b.waiting[m.ID]; reply != nil {
			reply <- m
			delete(b.waiting, m.ID)
		} else if page := b.pages[m.Session]; page != nil {
			page.observe(m)
		}
		b.mu.Unlock()
	}
}

// call sends a command, and decodes its reply into result unless that is nil.
func (b *Browser) call(session, method string, with params, result any) error {
	encoded, err := json.Marshal(with)
	if err != nil {
		return err
	}
	reply := make(chan message, 1)
	b.mu.Lock()
	b.lastID++
	b.waiting[b.lastID] = reply
	command, err := json.Marshal(message{ID: b.lastID, Session: session, Method: method, Params: encoded})
	b.mu.Unlock()
	if err != nil {
		return err
	}
	_, _ = b.commands.Write(append(command, 0)) // fails only if the browser has exited
	select {
	case m := <-reply:
		if m.Error != nil {
			return fmt.Errorf("%s: %s", method, m.Error.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-b.exited:
		return fmt.Errorf("%s: Chromium exited:\n%s", method, &b.stderr)
	case <-time.After(patience):
		return fmt.Errorf("%s: no reply in %v", method, patience)
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
