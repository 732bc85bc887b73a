package project

import (
	"bytes"
	"slices"

	"github.com/blitless/blitless/unity/internal/urp"
)

// signs are words that show that a file reads one of the camera's textures.
type signs struct{ opaque, depth []string }

var (
	shaderSigns = signs{
		opaque: []string{"_CameraOpaqueTexture", "SampleSceneColor", "LoadSceneColor", "SceneColorNode"},
		depth:  []string{"_CameraDepthTexture", "SampleSceneDepth", "LoadSceneDepth", "SceneDepthNode"},
	}
	// URP's particle shaders are not in the project, but their keywords are in its materials.
	materialSigns = signs{opaque: []string{"_DISTORTION_ON"}, depth: []string{"_SOFTPARTICLES_ON"}}

	signsByExtension = map[string]*signs{
		".shader": &shaderSigns, ".hlsl": &shaderSigns, ".cginc": &shaderSigns, ".compute": &shaderSigns,
		".shadergraph": &shaderSigns, ".shadersubgraph": &shaderSigns, ".mat": &materialSigns,
	}
)

// textureReaders searches the project's shaders and materials, on first use.
func (p *Project) textureReaders() urp.Readers {
	if p.readers != nil {
		return *p.readers
	}
	type reads struct{ readable, opaque, depth bool }
	found := inParallel(p.index.shaders, func(path string) reads {
		text, err := p.readText(path)
		holds := func(word string) bool { return bytes.Contains(text, []byte(word)) }
		signs := signsByExtension[extension(path)]
		return reads{err == nil, slices.ContainsFunc(signs.opaque, holds), slices.ContainsFunc(signs.depth, holds)}
	})
	p.readers = new(urp.Readers)
	for i, path := range p.index.shaders {
		if found[i].readable {
			p.readers.Searched++
		}
		if found[i].opaque {
			p.readers.Opaque = append(p.readers.Opaque, path)
		}
		if found[i].depth {
			p.readers.Depth = append(p.readers.Depth, path)
		}
	}
	return *p.readers
}
