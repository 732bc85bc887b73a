package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless/shader"
)

// Nearly every fragment reads a few values, and a software device is slow to fetch
// them from an array or a block. So they are plain uniforms, which the pipeline
// can hand on through spare varyings.

// factorUniforms names a material's factors, and says which programs have each. All have the first three.
var factorUniforms = [...]option{
	{"sceneColor", 0}, {"sceneFactors", 0}, {"sceneGlow", 0},
	{"sceneSpecular", withSpecular}, {"sceneSheen", withSheen}, {"sceneGlass", withTransmission},
	{"sceneAbsorption", withTransmission | withMask | withBlend},
	{"sceneVarnish", withClearcoat}, {"sceneFilm", withIridescence}, {"sceneBrush", withAnisotropy},
}

func (v *variant) hasFactor(i int) bool {
	return factorUniforms[i].wantedBy == 0 || v.has(factorUniforms[i].wantedBy)
}

// viewUniforms names the values of a painter's viewValues, and says which programs have each.
var viewUniforms = [...]struct {
	name   string
	wanted func(*variant) bool
}{
	{"sceneEye", func(*variant) bool { return true }},
	{"sceneAround", func(v *variant) bool { return v.has(withAmbient) }},
	{"sceneSun", func(v *variant) bool { return v.hasSun() || v.has(withSpotShadows) }},
	{"sceneSunlight", (*variant).hasSun},
}

type viewValues [len(viewUniforms)]mgl32.Vec4

func (v *variant) hasSun() bool { return v.counts.suns > 0 }

func (v *variant) uniforms() (list []shader.Uniform) {
	add := func(name string, wanted bool) {
		if wanted {
			list = append(list, shader.Uniform{Name: name, Type: shader.Vec4})
		}
	}
	for _, u := range viewUniforms {
		add(u.name, u.wanted(v))
	}
	for i, u := range factorUniforms {
		add(u.name, v.hasFactor(i))
	}
	for slot, name := range transformNames {
		if v.maps.samples(slot) && v.maps[slot].transformed {
			list = append(list, shader.Uniform{Name: name, Type: shader.Mat3})
		}
	}
	return list
}

// spareVaryings returns how many of the 15 that every device has are left by varyings.glsl.
func (v *variant) spareVaryings() int {
	if !v.has(withFlatUniforms) {
		return 0
	}
	spare := 15
	for _, used := range [...]bool{
		true, // the position, and the scale of centroids
		v.has(withCentrePosition),
		v.has(withNormals), v.has(withTangents), v.has(withColors), v.has(withTint), v.has(withVolume),
		v.has(withShadow) && !v.has(withCascades),
		v.has(withUV0 | withUV1), // the two share one
		v.has(withUV0|withUV1) && v.has(withMultisampling),
		v.has(withSurfaceHook), v.has(withSurfaceHook), // it has two
	} {
		if used {
			spare--
		}
	}
	return spare
}

// setViewUniforms gives a program that has just become current the view's values.
func (p *painter) setViewUniforms() {
	for i := range viewUniforms {
		if viewUniforms[i].wanted(p.variant) {
			p.Set(viewUniforms[i].name, p.viewValues[i][:]...)
		}
	}
}

func (p *painter) setFactors() {
	for i := range factorUniforms {
		if p.variant.hasFactor(i) {
			p.Set(factorUniforms[i].name, p.material.factors[i][:]...)
		}
	}
}
