package ui

import (
	"unsafe"

	"github.com/blitless/blitless/gpu"
)

// stream is a list's vertex buffer. The pipeline owns it.
type stream struct {
	buffer   gpu.Buffer
	geometry gpu.Geometry
	version  uint64 // of the drawing that it holds
}

const quadSize = int(unsafe.Sizeof(quad{}))

func quadBytes(quads []quad) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(quads))), len(quads)*quadSize)
}

func newStream(device gpu.Device) (*stream, error) {
	buffer, err := device.NewBuffer(gpu.BufferDesc{Label: "UI quads", Stream: true})
	if err != nil {
		return nil, err
	}
	const vec4Size = 16
	desc := gpu.GeometryDesc{Label: "UI quads"}
	for i := range quadSize / vec4Size {
		desc.Attributes = append(desc.Attributes, gpu.Attribute{
			Location: i, Buffer: buffer, Components: 4, Offset: i * vec4Size, Stride: quadSize, PerInstance: true,
		})
	}
	geometry, err := device.NewGeometry(desc)
	if err != nil {
		buffer.Release()
		return nil, err
	}
	return &stream{buffer: buffer, geometry: geometry}, nil
}

// hold makes the buffer hold a drawing's quads.
func (s *stream) hold(quads []quad, version uint64) error {
	if s.version == version {
		return nil
	}
	s.version = 0
	if err := s.buffer.Write(quadBytes(quads)); err != nil {
		return err
	}
	s.version = version
	return nil
}

func (s *stream) Release() {
	s.geometry.Release()
	s.buffer.Release()
}
