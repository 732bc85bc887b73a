package scene

import (
	"fmt"
	"strings"
)

// The maps of a material.
const (
	colorMap = iota
	emissiveMap
	metallicRoughnessMap
	normalMap
	occlusionMap
	specularMap
	specularColorMap
	glossinessMap
	sheenColorMap
	sheenRoughnessMap
	transmissionMap
	thicknessMap
	clearcoatMap
	clearcoatRoughnessMap
	clearcoatNormalMap
	iridescenceMap
	iridescenceThicknessMap
	anisotropyMap
	mapSlots
)

var mapKinds = [mapSlots]struct {
	field, macro string
	color        bool    // it is decoded from sRGB
	layer        feature // without which it has no effect
}{
	{"ColorMap", "COLOR", true, 0},
	{"EmissiveMap", "EMISSIVE", true, 0},
	{"MetallicRoughnessMap", "METALLIC_ROUGHNESS", false, 0},
	{"NormalMap", "NORMAL", false, 0},
	{"OcclusionMap", "OCCLUSION", false, 0},
	{"SpecularMap", "SPECULAR", false, 0},
	{"SpecularColorMap", "SPECULAR_COLOR", true, 0},
	{"GlossinessMap", "GLOSSINESS", true, 0}, // it is usually the alpha of the one before
	{"SheenColorMap", "SHEEN_COLOR", true, withSheen},
	{"SheenRoughnessMap", "SHEEN_ROUGHNESS", false, withSheen},
	{"TransmissionMap", "TRANSMISSION", false, withTransmission},
	{"ThicknessMap", "THICKNESS", false, withVolume},
	{"ClearcoatMap", "CLEARCOAT", false, withClearcoat},
	{"ClearcoatRoughnessMap", "CLEARCOAT_ROUGHNESS", false, withClearcoat},
	{"ClearcoatNormalMap", "CLEARCOAT_NORMAL", false, withClearcoat},
	{"IridescenceMap", "IRIDESCENCE", false, withIridescence},
	{"IridescenceThicknessMap", "IRIDESCENCE_THICKNESS", false, withIridescence},
	{"AnisotropyMap", "ANISOTROPY", false, withAnisotropy},
}

func (m *Material) maps() [mapSlots]*Texture {
	return [...]*Texture{
		m.ColorMap, m.EmissiveMap, m.MetallicRoughnessMap, m.NormalMap, m.OcclusionMap,
		m.SpecularMap, m.SpecularColorMap, m.GlossinessMap, m.SheenColorMap, m.SheenRoughnessMap,
		m.TransmissionMap, m.ThicknessMap, m.ClearcoatMap, m.ClearcoatRoughnessMap, m.ClearcoatNormalMap,
		m.IridescenceMap, m.IridescenceThicknessMap, m.AnisotropyMap,
	}
}

// mapUse is how a shader reads one map. The zero value is not at all.
type mapUse struct {
	read bool
	// source is the map whose sample it takes: itself, or an earlier one that
	// reads the same image in the same way.
	source      uint8
	uv          uint8
	transformed bool
	anisotropic bool // it follows Scene.Anisotropy
}

// mapUses is how a shader reads each of a material's maps.
type mapUses [mapSlots]mapUse

// samples reports whether a map has a sampler of its own.
func (u *mapUses) samples(slot int) bool { return u[slot].read && int(u[slot].source) == slot }

// transformNames holds the name of each map's mat3 uniform.
var transformNames = func() (names [mapSlots]string) {
	for slot := range names {
		names[slot] = "scene" + mapKinds[slot].field + "Transform"
	}
	return names
}()

// glsl returns the code that material.glsl reads the maps through, and its samplers in order.
func (u *mapUses) glsl() (code string, samplers []string) {
	var declarations, reads strings.Builder
	for slot, use := range u {
		if !use.read {
			continue
		}
		macro, sampler := mapKinds[slot].macro, "scene"+mapKinds[use.source].field
		place := func(uv string) string {
			if use.transformed {
				return fmt.Sprintf("(%s * vec3(%s, 1.0)).xy", transformNames[use.source], uv)
			}
			return uv
		}
		fmt.Fprintf(&declarations, "#define %s_MAP %sSample\n#define %[1]s_UV %[3]s\n#define %[1]s_CENTRE %[4]s\n",
			macro, sampler, place([...]string{"vUV0", "vUV1"}[use.uv]), place([...]string{"vCentreUVs.xy", "vCentreUVs.zw"}[use.uv]))
		if !u.samples(slot) {
			continue
		}
		samplers = append(samplers, sampler)
		fmt.Fprintf(&declarations, "uniform sampler2D %s;\nvec4 %[1]sSample;\n", sampler)
		filter := "sceneSample"
		if use.anisotropic {
			filter = "sceneSampleAnisotropic"
		}
		fmt.Fprintf(&reads, "    %sSample = %s(%[1]s, %[3]s_UV, %[3]s_CENTRE);\n", sampler, filter, macro)
	}
	return declarations.String() + "void sceneReadMaps() {\n" + reads.String() + "}\n", samplers
}
