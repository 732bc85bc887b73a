package scene

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

// feature is a set of the macros that specialise the shaders. A software
// rasteriser runs both sides of a branch, so they have none on a material.
type feature uint64

const (
	shadowPass feature = 1 << iota
	motionPass
	withMultisampling
	withCentrePosition // normals or tangents come from the position's derivatives, under MSAA
	withRescaledCentroids
	withShaderAnisotropy
	withoutMipBias
	withNormals
	withTangents
	withCurves // the normal may turn within a triangle
	withUV0
	withUV1
	withMeshColors
	withColors // from the mesh or from the vertex hook
	withSkin
	withMorph
	withPoints
	withLight
	withMask
	withCutoutMips
	withAlphaToCoverage
	withBlend
	withAdditive
	withTint
	withFog
	withDoubleSides
	withSpecular
	withSheen
	withTransmission
	withBlurredBehind
	withVolume
	withClearcoat
	withIridescence
	withAnisotropy
	withAmbient
	withShadow // of the sun
	withCascades
	withSpotShadows
	withLampBins
	withHardShadow
	withFadingShadow
	withVertexHook
	withSurfaceHook
	withFlatUniforms // it has no macro
)

// macros names the features in the order of their bits.
var macros = strings.Fields(`SHADOW_PASS MOTION_PASS MULTISAMPLED CENTRE_POSITION RESCALE_CENTROIDS SHADER_ANISOTROPY NO_MIP_BIAS
	NORMALS TANGENTS CURVED UV0 UV1 MESH_COLORS COLORS SKIN MORPH POINTS
	LIT MASK CUTOUT_MIPS ALPHA_TO_COVERAGE BLEND ADDITIVE TINT FOG DOUBLE_SIDED SPECULAR SHEEN TRANSMISSION BLURRED_BEHIND VOLUME CLEARCOAT
	IRIDESCENCE ANISOTROPY AMBIENT SHADOW CASCADES SPOT_SHADOWS BINNED_LAMPS HARD_SHADOW FADING_SHADOW VERTEX_HOOK SURFACE_HOOK`)

func (f feature) when(condition bool) feature {
	if condition {
		return f
	}
	return 0
}

// withLampBlock is the features that read SceneLamps.
const withLampBlock = withLampBins | withSpotShadows

// lighting is the part of a variant that a view's lights decide.
type lighting struct {
	features feature
	counts   lightCounts
}

// lightCounts is the numbers that size a lit shader's loops and arrays.
type lightCounts struct {
	// Every fragment takes these, which are in the order of their slots.
	suns, shadowedSpots, points, spots uint16

	lampWords                 uint16 // see lamps.words
	shadowColumns, shadowRows uint8  // of the atlas
}

// slots returns the length of the shader's array of lights.
func (n lightCounts) slots() int {
	return min(max(int(n.suns+n.shadowedSpots+n.points+n.spots+32*n.lampWords), 1), MaxLights)
}

func (n lightCounts) defines() string {
	return fmt.Sprintf("#define SUNS %d\n#define SHADOWED_SPOTS %d\n#define LIGHT_SLOTS %d\n", n.suns, n.shadowedSpots, n.slots()) +
		fmt.Sprintf("#define POINT_LIGHTS %d\n#define SPOT_LIGHTS %d\n", n.points, n.spots) +
		fmt.Sprintf("#define LAMP_WORDS %d\n#define LAMP_BINS %d\n#define MAX_SPOT_SHADOWS %d\n", n.lampWords, lampBins, MaxSpotShadows) +
		fmt.Sprintf("#define SHADOW_COLUMNS %d\n#define SHADOW_ROWS %d\n#define DEPTH_BIAS %v\n", n.shadowColumns, n.shadowRows, depthBias) +
		fmt.Sprintf("#define MAX_CASCADES %d\n#define CASCADE_BLEND %v\n", MaxCascades, cascadeBlend)
}

// variant is all that tells one generated program from another.
type variant struct {
	hooks    *hookCode
	features feature
	counts   lightCounts
	maps     mapUses
}

func (v *variant) has(f feature) bool { return v.features&f != 0 }

// variantOf returns the least shader that draws a batch in a pass: zero for
// colour, shadowPass or motionPass. filtering may hold withMultisampling,
// withShaderAnisotropy and withoutMipBias.
func variantOf(b *batch, pass feature, light lighting, filtering feature) variant {
	mesh, m := b.Mesh, b.material
	v := variant{hooks: m.hooks, features: pass | b.posing&(withSkin|withMorph) | withPoints.when(mesh.isPoints())}
	if h := v.hooks; h != nil {
		v.features |= withVertexHook.when(h.vertex.Text != "") | withSurfaceHook.when(h.surface.Text != "")
	}
	hooked, masked := v.has(withSurfaceHook), m.alpha == Mask || m.alpha == Blend && pass != 0
	if pass != 0 && !masked && !hooked {
		return v
	}
	multisampled := filtering&withMultisampling != 0
	v.features |= withMultisampling.when(multisampled) | withMask.when(masked) | withBlend.when(m.alpha.blends() && pass == 0) |
		withAdditive.when(m.alpha == Additive) | b.posing&withTint | light.features&withFog |
		withAlphaToCoverage.when(masked && multisampled && pass == 0) |
		(withMeshColors | withColors).when(len(mesh.Colors) > 0) | withColors.when(v.has(withVertexHook))
	lit := pass == 0 && !m.unlit && (mesh.isSurface() || len(mesh.Normals) > 0)
	switch {
	case lit:
		v.counts, v.maps = light.counts, m.maps
		v.features |= withLight | light.features | m.layers
	case hooked:
		copy(v.maps[:occlusionMap+1], m.maps[:])
	case pass == 0:
		copy(v.maps[:emissiveMap+1], m.maps[:])
	default:
		v.maps[colorMap] = m.maps[colorMap]
	}
	if lit || hooked {
		v.addSurfaceInputs(mesh, m)
	}
	v.features |= withCutoutMips.when(masked && v.maps[colorMap].read && m.textures[0].sampler.Mip != gpu.NoMips)
	for _, use := range v.maps {
		v.features |= (withUV0<<use.uv | filtering&withoutMipBias).when(use.read) | (filtering & withShaderAnisotropy).when(use.anisotropic)
	}
	return v
}

// addSurfaceInputs adds what it takes to find the normal and the tangents.
func (v *variant) addSurfaceInputs(mesh *Mesh, m *materialState) {
	smooth, hooked := len(mesh.Normals) > 0, v.has(withSurfaceHook)
	bumped := v.maps[normalMap].read || v.maps[clearcoatNormalMap].read
	v.features |= withNormals.when(smooth) | withDoubleSides.when(m.doubleSided && mesh.isSurface()) |
		withTangents.when((bumped || v.has(withAnisotropy)) && smooth && len(mesh.Tangents) > 0) |
		withCurves.when(mesh.isSurface() && (smooth || bumped || hooked)) | withUV0.when(hooked || v.has(withAnisotropy))
	derivesFrame := !smooth || (bumped || v.has(withAnisotropy)) && !v.has(withTangents)
	v.features |= withCentrePosition.when(derivesFrame && v.has(withMultisampling))
}

//go:embed glsl
var sources embed.FS

func source(name string) shader.File { return shader.Embedded(sources, "glsl/"+name) }

// chosenProgram spares a batch the cache's lock while its variant stays the same,
// and the work of finding its variant when a pass draws it many times.
type chosenProgram struct {
	occasion occasion
	variant  variant
	program  *shader.Program
}

// occasion is all that a batch's variant depends on.
type occasion struct {
	walk      uint64
	lighting  lighting
	filtering feature
	software  bool
}

// programCache keeps one program for each variant. Pipelines know a program by
// its address, so all scenes share their compiled shaders.
type programCache struct {
	mutex    sync.Mutex
	programs map[variant]*shader.Program
}

var plainPrograms programCache

func (v variant) program() *shader.Program {
	cache := &plainPrograms
	if v.hooks != nil {
		cache = &v.hooks.programs
	}
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	p := cache.programs[v]
	if p == nil {
		if cache.programs == nil {
			cache.programs = map[variant]*shader.Program{}
		}
		p = v.generate()
		cache.programs[v] = p
	}
	return p
}

func (v variant) generate() *shader.Program {
	var defines strings.Builder
	for bit, macro := range macros {
		if v.has(1 << bit) {
			fmt.Fprintf(&defines, "#define %s\n", macro)
		}
	}
	defines.WriteString(v.counts.defines())
	fmt.Fprintf(&defines, "#define CUTOUT_LEVELS %d\n#define TABLE_WIDTH %d\n", cutoutLevels, tableWidth)
	fmt.Fprintf(&defines, "#define ROUGHNESS_SLICES %d\n#define IRRADIANCE_STEPS %d\n", roughnessSlices, fewestSteps)

	p := &shader.Program{Name: "scene material", Blocks: []string{"SceneView"}, Uniforms: v.uniforms(), SpareVaryings: v.spareVaryings()}
	if v.has(withLampBlock) {
		p.Blocks = append(p.Blocks, "SceneLamps")
	}
	for _, s := range sharedSamplers {
		if v.has(s.wantedBy) {
			p.Samplers = append(p.Samplers, s.name)
		}
	}
	maps, mapSamplers := v.maps.glsl()
	p.Samplers = append(p.Samplers, mapSamplers...)

	head := func(more string) []shader.File {
		return []shader.File{{Name: "scene defines", Text: defines.String() + more}, source("view.glsl"), source("hooks.glsl"), source("varyings.glsl")}
	}
	p.Vertex = append(head("#define VERTEX_STAGE\n"), source("vertex.glsl"))
	p.Fragment = append(head(""), source("filter.glsl"), shader.File{Name: "scene maps", Text: maps}, source("material.glsl"))
	for _, part := range optionalSources {
		if v.has(part.wantedBy) {
			p.Fragment = append(p.Fragment, source(part.name))
		}
	}
	p.Fragment = append(p.Fragment, source("fragment.glsl"))
	if h := v.hooks; h != nil {
		p.Name = "scene material with hooks"
		p.Samplers = slices.Concat(p.Samplers, h.textures)
		p.Vertex = append(p.Vertex, h.files(h.vertex, "vertex hook")...)
		p.Fragment = append(p.Fragment, h.files(h.surface, "surface hook")...)
	}
	return p
}

// option is a part of a program that any of some features needs.
type option struct {
	name     string
	wantedBy feature
}

// sharedSamplers come before the material's. A program has only those that it
// uses, which leaves the most room for maps.
var sharedSamplers = [...]option{
	{"sceneReflections", withAmbient}, {"sceneIrradiance", withAmbient}, {"scenePoses", withSkin | withMorph}, {"sceneTargets", withMorph},
}

var optionalSources = [...]option{
	{"cutout.glsl", withMask}, {"fog.glsl", withFog}, {"lamps.glsl", withLampBlock}, {"shadow.glsl", withShadow | withSpotShadows},
	{"iridescence.glsl", withIridescence},
	{"transmission.glsl", withTransmission}, {"lighting.glsl", withLight},
}
