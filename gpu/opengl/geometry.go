package opengl

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/blitless/blitless/gpu"
)

var scalars = [...]int{
	gpu.Float32: glFloat, gpu.Int8: glByte, gpu.Uint8: glUnsignedByte,
	gpu.Int16: glShort, gpu.Uint16: glUnsignedShort, gpu.Uint32: glUnsignedInt,
}

type attribute struct {
	gpu.Attribute // with the stride filled in
	buffer        *buffer
}

type geometry struct {
	handle
	attributes    []attribute
	locations     uint16 // a bit for each that an attribute feeds
	indices       *buffer
	indexType     gpu.Scalar
	firstInstance int // where the per-instance attributes point now
}

// NewGeometry implements [gpu.Device].
func (d *Device) NewGeometry(desc gpu.GeometryDesc) (gpu.Geometry, error) {
	if err := d.Lock(); err != nil {
		return nil, err
	}
	defer d.Unlock()
	g := &geometry{handle: handle{device: d, label: desc.Label}, indexType: desc.IndexType}
	if err := g.describe(desc); err != nil {
		return nil, fmt.Errorf("gpu: geometry %q: %w", desc.Label, err)
	}
	g.name = d.create(vertexArrayKind)
	d.state.vertexArray.setInt(g.name)
	for i := range g.attributes {
		a := &g.attributes[i]
		d.call(glEnableVertexAttribArray, a.Location)
		d.call(glVertexAttribDivisor, a.Location, int(bit(a.PerInstance)))
		d.pointAttribute(a, 0)
	}
	if g.indices != nil {
		d.call(glBindBuffer, glElementArrayBuffer, g.indices.name)
	}
	d.setLabel(vertexArrayKind, g.name, desc.Label)
	if err := d.takeFault(); err != nil {
		g.free()
		return nil, err
	}
	return g, nil
}

func (g *geometry) describe(desc gpu.GeometryDesc) (err error) {
	for i, a := range desc.Attributes {
		if err := g.add(a); err != nil {
			return fmt.Errorf("attribute %d: %w", i, err)
		}
	}
	if desc.Indices == nil {
		return nil
	}
	if t := desc.IndexType; t != gpu.Uint8 && t != gpu.Uint16 && t != gpu.Uint32 {
		return errors.New("IndexType must be Uint8, Uint16 or Uint32")
	}
	g.indices, err = g.device.ownBuffer(desc.Indices, gpu.Indices)
	return err
}

func (g *geometry) add(a gpu.Attribute) error {
	const maxStride = 255 // WebGL's limit
	b, err := g.device.ownBuffer(a.Buffer, gpu.Vertices)
	switch {
	case err != nil:
		return err
	case a.Location < 0 || a.Location >= maxAttributes || g.locations&(1<<a.Location) != 0:
		return fmt.Errorf("its Location %d is used twice, or is not from 0 to %d", a.Location, maxAttributes-1)
	case int(a.Type) >= len(scalars):
		return fmt.Errorf("its Type %d is unknown", a.Type)
	case a.Components < 1 || a.Components > 4:
		return fmt.Errorf("its Components is %d, not from 1 to 4", a.Components)
	case a.Offset < 0 || a.Offset > math.MaxInt32 || a.Offset%a.Type.Bytes() != 0:
		return fmt.Errorf("its Offset %d is not a multiple of %d within 2 GB", a.Offset, a.Type.Bytes())
	case a.Stride < 0 || a.Stride > maxStride || a.Stride%a.Type.Bytes() != 0:
		return fmt.Errorf("its Stride %d is not a multiple of %d up to %d", a.Stride, a.Type.Bytes(), maxStride)
	}
	a.Stride = cmp.Or(a.Stride, a.Components*a.Type.Bytes())
	g.attributes = append(g.attributes, attribute{a, b})
	g.locations |= 1 << a.Location
	return nil
}

// pointAttribute points an attribute of the bound vertex array at its element first.
func (d *Device) pointAttribute(a *attribute, first int) {
	d.state.arrayBuffer.setInt(a.buffer.name)
	d.call(glVertexAttribPointer, a.Location, a.Components, scalars[a.Type], int(bit(a.Normalized)), a.Stride, a.Offset+first*a.Stride)
}

// elements returns how many vertices or instances the buffer holds now.
func (a *attribute) elements() int {
	spare := a.buffer.size - a.Offset - a.Components*a.Type.Bytes()
	if spare < 0 {
		return 0
	}
	return spare/a.Stride + 1
}

// check returns an error if the draw would read past the end of a buffer. It
// does not look at the values of indices.
func (g *geometry) check(draw *gpu.Draw) error {
	if b := g.indices; b != nil {
		if err := b.alive("buffer"); err != nil {
			return err
		}
		if has := b.size / g.indexType.Bytes(); draw.Count > has-draw.First {
			return fmt.Errorf("%d indices from %d are drawn, but buffer %q holds %d", draw.Count, draw.First, b.label, has)
		}
	}
	for i := range g.attributes {
		a := &g.attributes[i]
		if err := a.buffer.alive("buffer"); err != nil {
			return err
		}
		first, count := draw.First, draw.Count
		if a.PerInstance {
			first, count = draw.FirstInstance, draw.Instances
		} else if g.indices != nil {
			first, count = 0, 1
		}
		if count > a.elements()-first {
			return fmt.Errorf("location %d reads %d elements from %d, but buffer %q holds %d", a.Location, count, first, a.buffer.label, a.elements())
		}
	}
	return nil
}

// bind makes g the vertex inputs. OpenGL ES 3.0 has no base instance, so the
// per-instance attributes are moved instead.
func (g *geometry) bind(firstInstance int) {
	g.device.state.vertexArray.setInt(g.name)
	if firstInstance == g.firstInstance {
		return
	}
	g.firstInstance = firstInstance
	for i := range g.attributes {
		if a := &g.attributes[i]; a.PerInstance {
			g.device.pointAttribute(a, firstInstance)
		}
	}
}

func (g *geometry) Release() { g.device.release(g) }
func (g *geometry) free()    { g.device.delete(vertexArrayKind, g.name) }
