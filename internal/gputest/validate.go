package gputest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var (
	validating = os.Getenv("BLITLESS_VALIDATE_GLSL") != ""
	compiled   validator
)

// validator collects shaders for glslangValidator. Starting that costs more
// than checking a shader does, so it runs on a whole test's shaders at once.
type validator struct {
	mu      sync.Mutex
	seen    map[[sha256.Size]byte]bool
	pending []shaderFile
	watched map[string]bool // the running tests that will check when they end
}

type shaderFile struct{ label, extension, source string }

func (v *validator) add(label, vertex, fragment string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.seen == nil {
		v.seen = map[[sha256.Size]byte]bool{}
	}
	for _, file := range [...]shaderFile{{label, ".vert", vertex}, {label, ".frag", fragment}} {
		if sum := sha256.Sum256([]byte(file.extension + file.source)); !v.seen[sum] {
			v.seen[sum] = true
			v.pending = append(v.pending, file)
		}
	}
}

// checkAfter has the pending shaders checked when the test ends, unless a test
// around it has asked already.
func (v *validator) checkAfter(tb testing.TB) {
	if !validating {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	for outer := range v.watched {
		if strings.HasPrefix(tb.Name()+"/", outer+"/") {
			return
		}
	}
	if v.watched == nil {
		v.watched = map[string]bool{}
	}
	v.watched[tb.Name()] = true
	tb.Cleanup(func() {
		v.mu.Lock()
		delete(v.watched, tb.Name())
		v.mu.Unlock()
		if err := v.check(); err != nil {
			tb.Error(err)
		}
	})
}

// check validates the pending shaders. If any fails, their files are kept.
func (v *validator) check() error {
	v.mu.Lock()
	files := v.pending
	v.pending = nil
	v.mu.Unlock()
	if len(files) == 0 {
		return nil
	}
	dir, err := os.MkdirTemp("", "glsl")
	if err != nil {
		return err
	}
	cmd := exec.Command("glslangValidator")
	cmd.Dir = dir
	labels := map[string]string{}
	for i, file := range files {
		name := fmt.Sprint(i, file.extension)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(file.source), 0o666); err != nil {
			return err
		}
		cmd.Args, labels[name] = append(cmd.Args, name), file.label
	}
	output, err := cmd.CombinedOutput()
	switch {
	case err == nil:
		return os.RemoveAll(dir)
	case errors.Is(err, exec.ErrNotFound):
		return errors.Join(fmt.Errorf("%w; install it with: sudo apt-get install glslang-tools", err), os.RemoveAll(dir))
	}
	// It prints each file's name, and then that file's messages.
	var report, current string
	for line := range strings.Lines(string(output)) {
		line = strings.TrimSpace(line)
		if label, ok := labels[line]; ok {
			current = fmt.Sprintf("program %q (%s): ", label, filepath.Join(dir, line))
		} else if line != "" {
			report += "\n" + current + line
		}
	}
	return fmt.Errorf("not valid GLSL ES 3.00: glslangValidator: %w%s", err, report)
}
