package main

import (
	"cmp"
	"fmt"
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

const nameMark = "{name}"

var numberMark = regexp.MustCompile(`%(0?[1-9])?d`)

func newFileNames(pattern, name string) fileNames {
	names := fileNames{before: pattern}
	if marks := numberMark.FindAllStringIndex(pattern, -1); marks != nil {
		at := marks[len(marks)-1] // an earlier one is a part of a folder's name
		names = fileNames{pattern[:at[0]], pattern[at[0]:at[1]], pattern[at[1]:]}
	}
	names.before, names.after = strings.ReplaceAll(names.before, nameMark, name), strings.ReplaceAll(names.after, nameMark, name)
	return names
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

// planJobs names every file before anything is drawn, so that none replaces another.
func planJobs(frames []string, output, capture string) ([]job, error) {
	folder := ""
	if info, err := os.Stat(output); err == nil && info.IsDir() || os.IsPathSeparator(output[len(output)-1]) {
		folder, output = output, filepath.Join(output, nameMark+".png")
	}
	var jobs []job
	taken := map[string]string{}
	for i, name := range shortNames(frames) {
		j := job{frames[i], newFileNames(output, name), newFileNames(capture, name)}
		for _, path := range j.firstPaths() {
			if _, err := imagefile.FormatOf(path); err != nil {
				return nil, usageError{err}
			}
			place, _ := filepath.Abs(path)
			switch other, clash := taken[place]; {
			case clash && other == j.frame:
				return nil, usagef("%s would be written twice", path)
			case clash:
				return nil, usagef("%s and %s would both be saved as %s; give -o a folder, or put %s in the name", other, j.frame, path, nameMark)
			}
			taken[place] = j.frame
		}
		jobs = append(jobs, j)
	}
	if folder != "" {
		return jobs, os.MkdirAll(folder, 0o777)
	}
	return jobs, nil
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

func (j job) firstPaths() []string {
	if j.capture == (fileNames{}) {
		return []string{j.output.path(0, true)}
	}
	return []string{j.output.path(0, true), j.capture.path(0, true)}
}

// check finds, before a long animation is drawn, what would keep it from being saved.
func (j job) check(out blitless.Output, in inputs) error {
	for _, path := range j.firstPaths() {
		if err := cmp.Or(checkPicturePath(path, out), in.protect(path)); err != nil {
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
