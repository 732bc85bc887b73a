package opengl

import (
	"fmt"
	"math"

	"github.com/blitless/blitless/gpu"
)

type uniformType struct {
	set     function
	size    int // in components
	columns int // of a matrix; zero for the rest
	integer bool
}

var uniformTypes = func() map[int]uniformType {
	types := map[int]uniformType{}
	for i, kinds := range [...]struct{ float, boolean, signed, unsigned int }{
		{glFloat, glBool, glInt, glUnsignedInt},
		{glFloatVec2, glBoolVec2, glIntVec2, glUnsignedIntVec2},
		{glFloatVec3, glBoolVec3, glIntVec3, glUnsignedIntVec3},
		{glFloatVec4, glBoolVec4, glIntVec4, glUnsignedIntVec4},
	} {
		name := "Uniform" + "1234"[i:i+1]
		types[kinds.float] = uniformType{set: core(name + "fv"), size: i + 1}
		types[kinds.boolean] = types[kinds.float] // GL converts these itself
		types[kinds.signed] = uniformType{set: core(name + "iv"), size: i + 1, integer: true}
		types[kinds.unsigned] = uniformType{set: core(name + "uiv"), size: i + 1, integer: true}
	}
	for _, m := range [...]struct {
		kind, columns, rows int
		name                string
	}{
		{glFloatMat2, 2, 2, "2"}, {glFloatMat2x3, 2, 3, "2x3"}, {glFloatMat2x4, 2, 4, "2x4"},
		{glFloatMat3x2, 3, 2, "3x2"}, {glFloatMat3, 3, 3, "3"}, {glFloatMat3x4, 3, 4, "3x4"},
		{glFloatMat4x2, 4, 2, "4x2"}, {glFloatMat4x3, 4, 3, "4x3"}, {glFloatMat4, 4, 4, "4"},
	} {
		types[m.kind] = uniformType{set: core("UniformMatrix" + m.name + "fv"), size: m.columns * m.rows, columns: m.columns}
	}
	return types
}()

// A uniform's identifier is its index plus one, under its program's serial
// number. That catches one being set on the wrong program.
const (
	uniformIndexBits = 12
	uniformIndexMask = 1<<uniformIndexBits - 1
)

type uniform struct {
	uniformType
	name     string
	location int
	array    bool
	words    []int32 // as GL has them, which is zero at first, or will at the next draw
	unsent   int     // how many words at the start may have changed
}

func (p *program) addUniform(v variable, location int) error {
	t, ok := uniformTypes[v.kind]
	if !ok {
		return fmt.Errorf("uniform %q has a type that no gpu.Texture or number can feed", v.name)
	}
	if len(p.uniforms) == uniformIndexMask {
		return fmt.Errorf("it has more than %d uniforms", uniformIndexMask)
	}
	p.uniforms = append(p.uniforms, uniform{uniformType: t, name: v.name, location: location, array: v.array, words: make([]int32, t.size*v.count)})
	return nil
}

func (p *program) Uniform(name string) gpu.Uniform {
	for i := range p.uniforms {
		if p.uniforms[i].name == name {
			return p.serial | gpu.Uniform(i+1)
		}
	}
	return 0
}

func (p *program) setUniform(id gpu.Uniform, values []float32) error {
	index := int(id&uniformIndexMask) - 1
	if id&^uniformIndexMask != p.serial || index < 0 || index >= len(p.uniforms) {
		return fmt.Errorf("a uniform of another program was set on program %q", p.label)
	}
	u := &p.uniforms[index]
	if len(values)%u.size != 0 || !u.array && len(values) != u.size {
		return fmt.Errorf("uniform %q of program %q has %d components, but was given %d", u.name, p.label, u.size, len(values))
	}
	// Drivers drop the end of an array if the shader never reads it.
	values = values[:min(len(values), len(u.words))]
	var changed int32
	for i, v := range values {
		word := int32(math.Float32bits(v))
		if u.integer {
			word = int32(int64(v))
		}
		changed |= u.words[i] ^ word
		u.words[i] = word
	}
	if changed != 0 {
		if u.unsent == 0 {
			p.dirty = append(p.dirty, u)
		}
		u.unsent = max(u.unsent, len(values))
	}
	return nil
}

// bind makes p the current program, with its uniforms up to date.
func (p *program) bind() {
	d := p.device
	d.state.program.setInt(p.name)
	for _, u := range p.dirty {
		data, count := bytesOf(u.words[:u.unsent]), u.unsent/u.size
		if u.columns > 0 {
			d.send(u.set, data, u.location, count, 0, dataArg)
		} else {
			d.send(u.set, data, u.location, count, dataArg)
		}
		u.unsent = 0
	}
	p.dirty = p.dirty[:0]
}
