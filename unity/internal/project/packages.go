package project

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/blitless/blitless/unity/internal/urp"
)

const (
	urpPackage   = "com.unity.render-pipelines.universal"
	manifestPath = "Packages/manifest.json"
	lockPath     = "Packages/packages-lock.json"
)

// Package describes the project's copy of URP.
type Package struct {
	Version string // such as "14.0.8"; empty if no file gives it
	// Embedded is where the project asks for a copy of its own, which may be
	// modified. It is zero for Unity's package.
	Embedded urp.Origin
}

var (
	packageVersion = regexp.MustCompile(`(?:^|@)(\d+\.\d+\.\d+)`)
	editorVersion  = regexp.MustCompile(`m_EditorVersion:\s*(\S+)`)
)

func (p *Project) readJSON(name string, into any) {
	text, err := p.readText(name)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.Note(name, "not read: %v", err)
	}
}

// readPackages finds the versions of Unity and URP, and returns the folders of
// the packages that the manifest takes from disk.
func (p *Project) readPackages() (local []string) {
	text, _ := p.readText("ProjectSettings/ProjectVersion.txt") // only shown, and a last resort for URP's version
	if match := editorVersion.FindSubmatch(text); match != nil {
		p.Editor = string(match[1])
	}
	var manifest struct{ Dependencies map[string]string }
	var lock struct {
		Dependencies map[string]struct{ Version, Source string }
	}
	p.readJSON(manifestPath, &manifest)
	p.readJSON(lockPath, &lock)

	for _, name := range slices.Sorted(maps.Keys(manifest.Dependencies)) {
		if dir := p.localFolder(manifest.Dependencies[name]); dir != "" {
			local = append(local, dir)
		}
	}
	listed, locked := manifest.Dependencies[urpPackage], lock.Dependencies[urpPackage]
	ownCopy, ownVersion := p.findURP(local)
	switch {
	case ownCopy != "":
		p.URP.Embedded = urp.Origin{File: ownCopy}
	case strings.Contains(locked.Version, ":"): // a folder or a Git address
		p.URP.Embedded = urp.Origin{File: lockPath, Setting: urpPackage}
	case strings.Contains(listed, ":"):
		p.URP.Embedded = urp.Origin{File: manifestPath, Setting: urpPackage}
	}
	// The lock file outranks the manifest, because the editor overrules a version that is not its own.
	for _, candidate := range []string{ownVersion, locked.Version, listed} {
		if match := packageVersion.FindStringSubmatch(candidate); match != nil {
			p.URP.Version = match[1]
			break
		}
	}
	return local
}

// localFolder returns the package folder that a "file:" dependency names, or "".
func (p *Project) localFolder(dependency string) string {
	dir, isLocal := strings.CutPrefix(dependency, "file:")
	if filepath.IsAbs(dir) {
		dir, _ = filepath.Rel(p.abs("Packages"), dir)
	}
	if dir = path.Join("Packages", filepath.ToSlash(dir)); isLocal && isFile(p.abs(dir+"/package.json")) {
		return dir
	}
	return ""
}

// findURP looks for URP's package.json in the embedded packages, then in local ones.
func (p *Project) findURP(local []string) (file, version string) {
	var dirs []string
	entries, _ := os.ReadDir(p.abs("Packages")) // the walk reports a folder that cannot be read
	for _, entry := range entries {
		if dir := "Packages/" + entry.Name(); isDir(p.abs(dir)) {
			dirs = append(dirs, dir)
		}
	}
	for _, dir := range append(dirs, local...) {
		var about struct{ Name, Version string }
		if p.readJSON(dir+"/package.json", &about); about.Name == urpPackage {
			return dir + "/package.json", about.Version
		}
	}
	return "", ""
}

// BundledURP returns the release of URP that comes with the project's editor, or "".
func (p *Project) BundledURP() string {
	year, rest, _ := strings.Cut(p.Editor, ".")
	minor, _, _ := strings.Cut(rest, ".")
	if year == "6000" {
		return "17." + minor
	}
	return map[string]string{"2019": "7.0", "2020": "10.0", "2021": "12.0", "2022": "14.0", "2023": "16.0"}[year]
}
