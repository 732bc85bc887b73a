package opengl

import (
	"errors"
	"fmt"

	"github.com/blitless/blitless/gpu"
)

// kind is a sort of GL object.
type kind struct {
	create, delete function
	single         bool // its functions take and return one name, not arrays
	namespace      int  // for labels
}

var (
	bufferKind       = &kind{core("GenBuffers"), core("DeleteBuffers"), false, glBuffer}
	framebufferKind  = &kind{core("GenFramebuffers"), core("DeleteFramebuffers"), false, glFramebuffer}
	queryKind        = &kind{core("GenQueries"), core("DeleteQueries"), false, 0}
	renderbufferKind = &kind{core("GenRenderbuffers"), core("DeleteRenderbuffers"), false, glRenderbuffer}
	samplerKind      = &kind{core("GenSamplers"), core("DeleteSamplers"), false, 0}
	textureKind      = &kind{core("GenTextures"), core("DeleteTextures"), false, glTexture}
	vertexArrayKind  = &kind{core("GenVertexArrays"), core("DeleteVertexArrays"), false, glVertexArray}
	programKind      = &kind{core("CreateProgram"), core("DeleteProgram"), true, glProgram}
	shaderKind       = &kind{core("CreateShader"), core("DeleteShader"), true, 0}
	fenceKind        = &kind{core("FenceSync"), core("DeleteSync"), true, 0}
)

type object struct {
	kind *kind
	name int
}

func (d *Device) create(k *kind, args ...int) int {
	name := d.gl.create(k, args)
	d.objects[object{k, name}] = struct{}{}
	if k != fenceKind { // a mark in the command stream, which every capture needs anew
		d.stats.Created++
	}
	return name
}

func (d *Device) delete(k *kind, name int) {
	d.state.unbind(k, name)
	d.gl.delete(k, name)
	delete(d.objects, object{k, name})
}

// maxLabel is the longest label that KHR_debug promises to take.
const maxLabel = 255

// setLabel names an object, which has been bound once, for tools like RenderDoc.
func (d *Device) setLabel(k *kind, name int, label string) {
	if d.has.labels && label != "" {
		d.send(glObjectLabel, d.label[:], k.namespace, name, copy(d.label[:], label), dataArg)
	}
}

// handle is what every object given to a user has in common.
type handle struct {
	device   *Device
	name     int
	label    string
	released bool
}

func (h *handle) base() *handle { return h }

// resource is an object that users release.
type resource interface {
	base() *handle
	// free deletes its GL objects. The device is locked.
	free()
}

func (d *Device) release(r resource) {
	err := d.Lock()
	if errors.Is(err, gpu.ErrClosed) || errors.Is(err, gpu.ErrDeviceLost) {
		return // Close frees everything
	}
	if err != nil {
		d.orphans.Lock()
		defer d.orphans.Unlock()
		d.orphans.list = append(d.orphans.list, r)
		return
	}
	defer d.Unlock()
	d.free(r)
}

func (d *Device) free(r resource) {
	if h := r.base(); !h.released {
		h.released = true
		r.free()
	}
}

// alive returns an error if the object has been released.
func (h *handle) alive(noun string) error {
	if h.released {
		return fmt.Errorf("%s %q: %w", noun, h.label, gpu.ErrClosed)
	}
	return nil
}

// lock locks the device for a method of the object.
func (h *handle) lock(noun string) error {
	if err := h.device.Lock(); err != nil {
		return err
	}
	err := h.alive(noun)
	if err != nil {
		h.device.Unlock()
	}
	return err
}

// own returns v as a live object of d.
func own[T resource](d *Device, v any, noun string) (T, error) {
	r, ok := v.(T)
	switch {
	case v == nil:
		return r, fmt.Errorf("the %s is nil", noun)
	case !ok:
		return r, fmt.Errorf("the %s is a %T, which no OpenGL device made", noun, v)
	case r.base().device != d:
		return r, fmt.Errorf("%s %q belongs to another device", noun, r.base().label)
	}
	return r, r.base().alive(noun)
}
