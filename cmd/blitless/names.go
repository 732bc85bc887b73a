package main

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/imagefile"
)

// A job is one FRAME with the files that it goes to.
type job struct {
	frame           string
	output, capture fileNames
}

// fileNames names one file, or one for each frame. The zero value names none.
type fileNames struct {
	before, number, after string // number is a verb such as %04d, or empty
}

const (
	nameMark = "{name}"
	maxFiles = 1_000_000 // of one run
)

var (
	// A width of 20 is left out, because "%20d" is how a download spells " d".
	numberMark = regexp.MustCompile(`%(0\d*|1?\d?)d`)
	nearMark   = regexp.MustCompile(`%([-+.\d]*d|[-+.\d]*\d[iu]\b)`)
)

// newFileNames looks for a number's mark in the last part of the path only.
func newFileNames(pattern, name string, frames int) (fileNames, error) {
	dir, base := filepath.Split(pattern)
	names := fileNames{before: pattern}
	if marks := numberMark.FindAllStringIndex(base, -1); marks != nil {
		at := marks[len(marks)-1]
		names = fileNames{dir + base[:at[0]], base[at[0]:at[1]], base[at[1]:]}
	} else if near := nearMark.FindString(base); near != "" && near != "%20d" && frames > 1 {
		return names, usagef("%s in %s is not a frame's number; write that as %%d or %%04d", near, pattern)
	}
	names.before, names.after = strings.ReplaceAll(names.before, nameMark, name), strings.ReplaceAll(names.after, nameMark, name)
	return names, nil
}

// path returns the file for a frame, or "" if that frame is not saved.
func (f fileNames) path(frame int, last bool) string {
	switch {
	case f.number != "":
		return f.before + fmt.Sprintf(f.number, frame) + f.after
	case last:
		return f.before
	}
	return ""
}

// all yields the file of each frame that is saved.
func (f fileNames) all(frames int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range frames {
			if path := f.path(i, i == frames-1); path != "" && !yield(path) {
				return
			}
		}
	}
}

// planJobs names every file before anything is drawn, so that none replaces another.
func planJobs(paths []string, output, capture string, frames int) ([]job, error) {
	folder := ""
	if info, err := os.Stat(output); err == nil && info.IsDir() || os.IsPathSeparator(output[len(output)-1]) {
		folder, output = output, filepath.Join(output, nameMark+".png")
	}
	jobs := make([]job, len(paths))
	for i, name := range shortNames(paths) {
		outputs, outputErr := newFileNames(output, name, frames)
		captures, captureErr := newFileNames(capture, name, frames)
		if err := cmp.Or(outputErr, captureErr); err != nil {
			return nil, err
		}
		jobs[i] = job{paths[i], outputs, captures}
	}
	if err := checkNames(jobs, frames); err != nil {
		return nil, usageError{err}
	}
	if folder != "" {
		return jobs, os.MkdirAll(folder, 0o777)
	}
	return jobs, nil
}

func checkNames(jobs []job, frames int) error {
	type place struct{ folder, name string }
	taken := map[place]*job{}
	for i := range jobs {
		j := &jobs[i]
		for _, names := range j.names() {
			first := names.path(0, true)
			if _, err := imagefile.FormatOf(first); err != nil {
				return err
			}
			if names.number != "" && len(taken)+frames > maxFiles {
				return fmt.Errorf("one run can write %d files; draw fewer frames", maxFiles)
			}
			folder := realPath(filepath.Dir(first))
			for path := range names.all(frames) {
				at := place{folder, filepath.Base(path)}
				switch other := taken[at]; {
				case other == nil:
					taken[at] = j
				case other.frame == j.frame:
					return fmt.Errorf("%s would be written twice", path)
				default:
					return fmt.Errorf("%s and %s would both be saved as %s; give -o a folder, or put %s in the name", other.frame, j.frame, path, nameMark)
				}
			}
		}
	}
	return nil
}

// shortNames returns each file's name without its extension. Downloaded models
// are often all named scene.gltf, so names that clash start with their folder's.
func shortNames(paths []string) []string {
	names, uses := make([]string, len(paths)), map[string]int{}
	for i, path := range paths {
		names[i] = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		uses[strings.ToLower(names[i])]++
	}
	for i, path := range paths {
		if absolute, _ := filepath.Abs(path); uses[strings.ToLower(names[i])] > 1 {
			names[i] = filepath.Base(filepath.Dir(absolute)) + "-" + filepath.Base(path)
		}
	}
	return names
}

func (j job) names() []fileNames {
	if j.capture == (fileNames{}) {
		return []fileNames{j.output}
	}
	return []fileNames{j.output, j.capture}
}

// replaced returns the job's files that exist already.
func (j job) replaced(frames int) (paths []string) {
	for _, names := range j.names() {
		for path := range names.all(frames) {
			if exists(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// check finds, before a long animation is drawn, what would keep it from being saved.
func (j job) check(out blitless.Output, in *inputs, frames int) error {
	for _, names := range j.names() {
		if err := checkPicturePath(names.path(0, true), out); err != nil {
			return err
		}
	}
	for _, path := range j.replaced(frames) {
		if err := in.protect(path); err != nil {
			return err
		}
	}
	return nil
}

func checkPicturePath(path string, out blitless.Output) error {
	format, err := imagefile.FormatOf(path)
	if err != nil {
		return usageError{err}
	}
	if err := format.Check(out.Encoding, out.Transparent); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}
