package opengl

import (
	"errors"
	"fmt"

	"github.com/blitless/blitless/gpu"
)

var (
	filters = [...][3]int{ // by filter and mip filter
		gpu.Linear:  {glLinear, glLinearMipmapNearest, glLinearMipmapLinear},
		gpu.Nearest: {glNearest, glNearestMipmapNearest, glNearestMipmapLinear},
	}
	wraps = [...]int{gpu.Clamp: glClampToEdge, gpu.Repeat: glRepeat, gpu.Mirror: glMirroredRepeat}
)

// samplerFor returns the sampler object that reads t as s says.
func (d *Device) samplerFor(t *texture, s gpu.Sampler) (int, error) {
	if t.desc.Levels == 1 {
		s.Mip = gpu.NoMips // a host's texture would be incomplete otherwise
	}
	filtered := s.Min != gpu.Nearest || s.Mag != gpu.Nearest || s.Mip == gpu.LinearMips
	switch format := t.desc.Format; {
	case int(max(s.Min, s.Mag)) >= len(filters) || int(s.Mip) >= len(filters[0]) || int(max(s.WrapU, s.WrapV)) >= len(wraps):
		return 0, fmt.Errorf("sampler %+v has an unknown filter or wrap mode", s)
	case t.desc.Samples > 1:
		return 0, errors.New("it is multisampled; resolve it first")
	case s.Compare && format != gpu.Depth24:
		return 0, fmt.Errorf("the sampler's Compare needs depth, not %v", format)
	case filtered && (format == gpu.RGBA32F || format == gpu.Depth24 && !s.Compare):
		return 0, fmt.Errorf("%v cannot be filtered; set the sampler's Min and Mag to Nearest", format)
	}
	s.Anisotropy = uint8(max(1, min(int(s.Anisotropy), d.caps.MaxAnisotropy)))
	name, ok := d.samplers[s]
	if !ok {
		name = d.newSampler(s)
		d.samplers[s] = name
	}
	return name, nil
}

func (d *Device) newSampler(s gpu.Sampler) int {
	name := d.create(samplerKind)
	set := func(parameter, to int) { d.call(glSamplerParameteri, name, parameter, to) }
	set(glTextureMinFilter, filters[s.Min][s.Mip])
	set(glTextureMagFilter, filters[s.Mag][gpu.NoMips])
	set(glTextureWrapS, wraps[s.WrapU])
	set(glTextureWrapT, wraps[s.WrapV])
	set(glTextureWrapR, glClampToEdge)
	if s.Compare {
		set(glTextureCompareMode, glCompareRefToTexture)
		set(glTextureCompareFunc, glLequal)
	}
	if s.Anisotropy > 1 {
		set(glTextureMaxAnisotropy, int(s.Anisotropy))
	}
	return name
}
