package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// materialState is a material as the latest walk found it.
type materialState struct {
	materialValues
	textures []materialTexture // the maps that are sampled, then the hooks' textures
	params   []float32         // of the hooks, one after another
	walk     uint64
	reshaped uint64 // the latest walk that found a change which may reach its shadow
}

// materialValues is the part of a materialState that can be compared.
type materialValues struct {
	factors             [len(factorUniforms)]mgl32.Vec4 // material.glsl describes them
	layers              feature                         // of lighting, beyond the core's
	maps                mapUses
	alpha               AlphaMode
	doubleSided, unlit  bool
	window              bool    // it is thin, clear glass all over, and so casts no shadow
	thickness, mostBlur float32 // of glass
	hooks               *hookCode
	reach               float32 // of the hooks
}

type materialTexture struct {
	slot int // among the maps, or mapSlots and up for a hook's texture
	textureValues
}

// textureValues is all of a [Texture] that a sample of it depends on.
type textureValues struct {
	textureKey
	version     blitless.ImageVersion
	sampler     gpu.Sampler
	uv          int
	transformed bool
	transform   mgl32.Mat3
}

func valuesOf(t *Texture, color bool) textureValues {
	v := textureValues{textureKey: textureKey{t.Image, blitless.Data, true}, version: t.Image.Version(), sampler: t.Sampler, uv: t.UV}
	if color && !t.Image.Data {
		v.space = blitless.Linear
	}
	if t.Transform != nil {
		v.transformed, v.transform = true, *t.Transform
	}
	return v
}

func (l *layout) readMaterial(state *materialState, material *Material) error {
	m := material.clamped()
	if err := m.Check(); err != nil {
		return err
	}
	now := materialValues{factors: m.factors(), layers: m.layers(), alpha: m.Alpha, doubleSided: m.DoubleSided, unlit: m.Unlit}
	now.window = m.transmits() && m.Transmission > 0.5 && m.TransmissionMap == nil && m.Thickness == 0
	if m.transmits() {
		now.thickness, now.mostBlur = m.Thickness, m.mostRoughness()*m.blurOfRoughness()
	}
	if m.Hooks != nil {
		now.hooks, now.reach = m.Hooks.code(), clampAmount(m.Hooks.Reach)
		l.timed = l.timed || now.hooks.readsTime
	}
	texturesChanged := refill(&state.textures, func(list []materialTexture) []materialTexture { return now.appendTextures(list, &m) })
	paramsChanged := refill(&state.params, m.appendParams)
	switch {
	case !texturesChanged && !paramsChanged && now == state.materialValues:
		return nil
	case now.solid() && state.solid() && now.doubleSided == state.doubleSided:
		l.looks++
	default:
		state.reshaped = l.walk
		l.reshape()
	}
	state.materialValues = now
	return nil
}

// refill replaces a list with what appendNew appends to it, and reports whether that differs.
func refill[T comparable](list *[]T, appendNew func([]T) []T) (changed bool) {
	before := len(*list)
	both := appendNew(*list)
	changed = !slices.Equal(both[:before], both[before:])
	*list = slices.Delete(both, 0, before)
	return changed
}

// layers returns the features that the material's lighting needs.
func (m *Material) layers() feature {
	return withSheen.when(rgb(m.SheenColor) != mgl32.Vec3{}) |
		withSpecular.when(m.Specular != 1 || rgb(m.SpecularColor) != mgl32.Vec3{1, 1, 1} || m.IOR != defaultIOR) |
		withTransmission.when(m.transmits()) | withVolume.when(m.transmits() && m.Thickness > 0) |
		withClearcoat.when(m.Clearcoat > 0) | withIridescence.when(m.Iridescence > 0) | withAnisotropy.when(m.Anisotropy > 0)
}

func (m *Material) factors() [len(factorUniforms)]mgl32.Vec4 {
	amplitude := (m.IOR - 1) / (m.IOR + 1)
	var absorption mgl32.Vec3
	if m.AttenuationDistance > 0 {
		for i, c := range rgb(m.AttenuationColor) {
			absorption[i] = float32(-math.Log2(float64(clamp(c, 1e-20, 1)))) / m.AttenuationDistance
		}
	}
	leastDivisor := float32(1)
	if m.weighsByAlpha() {
		leastDivisor = 1e-4
	}
	sin, cos := sincos(mgl32.DegToRad(m.AnisotropyRotation))
	return [...]mgl32.Vec4{
		rgb(m.Color).Vec4(m.Color.A),
		{m.Metallic, m.Roughness, m.NormalScale, m.OcclusionStrength},
		rgb(m.Emissive).Vec4(m.Cutoff),
		rgb(m.SpecularColor).Mul(amplitude * amplitude).Vec4(m.Specular),
		rgb(m.SheenColor).Vec4(m.SheenRoughness),
		{m.Transmission, m.Thickness, 1 / m.IOR, m.blurOfRoughness()},
		absorption.Vec4(leastDivisor),
		{m.Clearcoat, m.ClearcoatRoughness, m.ClearcoatNormalScale},
		{m.Iridescence, m.IridescenceIOR, m.IridescenceThickness[0], m.IridescenceThickness[1]},
		{cos, sin, m.Anisotropy},
	}
}

// blurOfRoughness falls with the IOR, since a surface that bends no light cannot blur it either.
func (m *Material) blurOfRoughness() float32 { return min(2*m.IOR-2, 1) }

// mostRoughness allows for what can raise it above the material's own.
func (m *Material) mostRoughness() float32 {
	if m.GlossinessMap != nil || m.Hooks != nil {
		return 1
	}
	return m.Roughness
}

// weighsByAlpha reports whether the colour map is stored premultiplied, so that
// the colour of texels that are not seen stays out of filtering and mip levels.
func (m *Material) weighsByAlpha() bool {
	hidesClearTexels := m.Alpha.blends() || m.Alpha == Mask && m.Cutoff > 0
	return hidesClearTexels && m.ColorMap != nil && !m.ColorMap.Image.Data
}

// appendTextures lists what the material samples, and fills in v.maps.
func (v *materialValues) appendTextures(list []materialTexture, m *Material) []materialTexture {
	first := len(list)
	for slot, t := range m.maps() {
		kind := &mapKinds[slot]
		if t == nil || v.layers&kind.layer != kind.layer {
			continue
		}
		own := materialTexture{slot, valuesOf(t, kind.color)}
		own.straightAlpha = slot != colorMap || !m.weighsByAlpha()
		source := first
		for source < len(list) && list[source].textureValues != own.textureValues {
			source++
		}
		if source == len(list) {
			list = append(list, own)
		}
		v.maps[slot] = mapUse{true, uint8(list[source].slot), uint8(t.UV), own.transformed, followsScene(t.Sampler)}
	}
	if m.Hooks != nil {
		for i, name := range m.Hooks.Textures {
			list = append(list, materialTexture{mapSlots + i, valuesOf(m.Textures[name], true)})
		}
	}
	return list
}

// followsScene reports whether a sampler takes [Scene.Anisotropy]. One that
// enlarges with Nearest is meant to look blocky, and many drivers would smooth it.
func followsScene(s gpu.Sampler) bool {
	return s.Anisotropy == 0 && s.Mip != gpu.NoMips && s.Mag == gpu.Linear
}

func (m *Material) appendParams(list []float32) []float32 {
	if m.Hooks != nil {
		for _, p := range m.Hooks.Params {
			list = append(list, m.Params[p.Name]...)
		}
	}
	return list
}

func (v *materialValues) movesVertices() bool { return v.hooks != nil && v.hooks.vertex.Text != "" }

// solid reports whether the material leaves its mesh's outline as it is.
func (v *materialValues) solid() bool { return v.alpha == Opaque && v.hooks == nil }

func (v *materialValues) castsShadow() bool { return !v.window && v.alpha != Additive }

func (v *materialValues) transmits() bool { return v.layers&withTransmission != 0 }

// alphaAndCutoff returns the factor of the colour's alpha, and the cutoff.
func (v *materialValues) alphaAndCutoff() (alpha, cutoff float32) {
	return v.factors[0][3], v.factors[2][3]
}

// nameOf returns a texture's field, or its name in the hooks.
func (v *materialValues) nameOf(t *materialTexture) string {
	if t.slot < mapSlots {
		return mapKinds[t.slot].field
	}
	return v.hooks.textures[t.slot-mapSlots]
}
