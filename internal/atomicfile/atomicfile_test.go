package atomicfile_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/blitless/blitless/internal/atomicfile"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func existing(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "out.png")
	if err := os.WriteFile(path, []byte("old"), 0o640); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantOnly checks a file's contents, and that it is alone in its folder.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFailureKeepsTheOldFile(t *testing.T) {
	path, full := existing(t), errors.New("disk full")
	err := atomicfile.Write(t.Context(), path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "old")
}

func TestCancellingKeepsTheOldFile(t *testing.T) {
	path := existing(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := atomicfile.Write(ctx, path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		cancel()
		<-t.Context().Done() // an encoder that takes no notice
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v", err)
	}
	wantOnly(t, path, "old")
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither by default")
	}
	path, link := existing(t), filepath.Join(t.TempDir(), "latest.png")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	if err := atomicfile.Write(t.Context(), link, text("new")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o640 {
		t.Errorf("mode = %v", info.Mode())
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	dir := t.TempDir()
	missing := filepath.Join(dir, "nowhere", "out.png")
	err := atomicfile.Write(t.Context(), missing, text("new"))
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), missing) || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("in a missing folder: %v", err)
	}
	if err := atomicfile.Write(t.Context(), dir, text("new")); err == nil {
		t.Error("a folder was replaced")
	}
}
