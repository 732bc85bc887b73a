package project

import (
	"slices"

	"github.com/blitless/blitless/unity/internal/asset"
)

// role is a set of the kinds of component that bear on a frame.
type role uint8

const (
	roleCamera role = 1 << iota
	roleCameraData
	roleCanvas
	roleVolume
	roleLegacyVolume
	roleUIDocument
)

func roleOf(doc *asset.Document) role {
	switch {
	case doc.Stripped:
	case doc.Class == classCamera:
		return roleCamera
	case doc.Class == classCanvas:
		return roleCanvas
	case doc.Class == classMonoBehaviour:
		switch script := doc.Peek("m_Script"); {
		case script.GUID == scriptCameraData:
			return roleCameraData
		case script.GUID == scriptVolume:
			return roleVolume
		case script.GUID == scriptLegacyVolume:
			return roleLegacyVolume
		case script == asset.Ref{ID: builtInUIDocumentRef, GUID: builtInScripts}:
			return roleUIDocument
		}
	}
	return 0
}

// parts are the objects of a file that bear on a frame, or may hold some that do.
type parts struct {
	components []component
	instances  []placedPrefab
}

type component struct {
	doc  *asset.Document
	role role
}

type placedPrefab struct {
	doc  *asset.Document
	guid string
}

func sortParts(docs []asset.Document) *parts {
	var found parts
	for i := range docs {
		doc := &docs[i]
		if doc.Class == classPrefabInstance {
			if guid := sourcePrefab(doc); guid != "" {
				found.instances = append(found.instances, placedPrefab{doc, guid})
			}
		} else if role := roleOf(doc); role != 0 {
			found.components = append(found.components, component{doc, role})
		}
	}
	return &found
}

func (f *file) sorted() *parts {
	if f.parts == nil {
		f.parts = sortParts(f.docs)
	}
	return f.parts
}

// outline is the little that is kept of every prefab, so that those with
// nothing of interest are read once and forgotten.
type outline struct {
	roles   role
	sources []string // GUIDs of the prefabs that it places, until their roles are added
	err     error
}

// readOutline is safe to call from several goroutines.
func (p *Project) readOutline(path string) *outline {
	docs, err := p.split(path)
	o, found := &outline{err: err}, sortParts(docs)
	for _, c := range found.components {
		o.roles |= c.role
	}
	for _, placed := range found.instances {
		o.sources = append(o.sources, placed.guid)
	}
	slices.Sort(o.sources)
	o.sources = slices.Clone(slices.Compact(o.sources))
	return o
}

// rolesIn returns what a prefab holds, at any depth. A model holds nothing.
func (p *Project) rolesIn(path string) role {
	if extension(path) != ".prefab" {
		return 0
	}
	o := p.outlines[path]
	if o == nil {
		o = p.readOutline(path)
		p.outlines[path] = o
	}
	if o.err != nil {
		p.noteUnread(path, o.err)
	}
	sources := o.sources
	o.sources = nil // which also ends a cycle
	for _, guid := range sources {
		o.roles |= p.rolesIn(p.locate(guid))
	}
	return o.roles
}

// CameraPrefabs returns the prefabs that hold a camera, at any depth.
func (p *Project) CameraPrefabs() []string {
	unread := slices.DeleteFunc(slices.Clone(p.index.prefabs), func(path string) bool { return p.outlines[path] != nil })
	for i, o := range inParallel(unread, p.readOutline) {
		p.outlines[unread[i]] = o
	}
	return slices.DeleteFunc(slices.Clone(p.index.prefabs), func(path string) bool { return p.rolesIn(path)&roleCamera == 0 })
}
