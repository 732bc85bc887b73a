package scene

import (
	"fmt"
	"image"
	"math/bits"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// resident is a scene's objects on one device.
type resident struct {
	device          gpu.Device
	instances, view gpu.Buffer
	poses           gpu.Texture
	buffers         map[sliceKey]*sharedBuffer
	textures        map[textureKey]*residentTexture
}

// sliceKey identifies a slice, so that meshes that share one share its buffer.
type sliceKey struct {
	start *byte
	bytes int
	kind  gpu.BufferKind
}

type sharedBuffer struct {
	gpu.Buffer
	users int
}

type textureKey struct {
	image *blitless.Image
	srgb  bool
}

type residentTexture struct {
	gpu.Texture
	desc    gpu.TextureDesc
	version int
	mips    bool
}

// residentMesh is a mesh's objects. The zero value has none.
type residentMesh struct {
	geometry gpu.Geometry
	buffers  []sliceKey
	targets  gpu.Texture
	shape    [2]float32 // see sceneTargetShape in vertex.glsl
	stale    bool       // the mesh has changed
}

// open makes the objects that every draw needs.
func (r *resident) open(device gpu.Device) (err error) {
	*r = resident{device: device, buffers: map[sliceKey]*sharedBuffer{}, textures: map[textureKey]*residentTexture{}}
	if r.instances, err = device.NewBuffer(gpu.BufferDesc{Label: "scene instances", Stream: true}); err != nil {
		return err
	}
	r.view, err = device.NewBuffer(gpu.BufferDesc{Label: "scene view", Kind: gpu.Block, Stream: true})
	return err
}

// close frees everything but the meshes, which must have gone first.
func (r *resident) close() {
	for _, t := range r.textures {
		t.Release()
	}
	release(r.instances, r.view, r.poses)
	*r = resident{}
}

func release(objects ...interface{ Release() }) {
	for _, object := range objects {
		if object != nil {
			object.Release()
		}
	}
}

// The attribute locations of vertex.glsl from here on are per instance.
const firstInstanceLocation = 8

// upload makes sure that m holds the mesh as it now is.
func (r *resident) upload(m *residentMesh, mesh *Mesh) (err error) {
	if m.geometry != nil && !m.stale {
		return nil
	}
	// The new buffers come before the old go, so that a slice changed in place keeps its own.
	old := *m
	*m = residentMesh{}
	defer r.evict(&old)
	if err = r.build(m, mesh, old.geometry != nil); err != nil {
		r.evict(m)
		return fmt.Errorf("scene: mesh %q: %w", mesh.Name, err)
	}
	return nil
}

func (r *resident) build(m *residentMesh, mesh *Mesh, changed bool) (err error) {
	desc := gpu.GeometryDesc{Label: mesh.Name, IndexType: gpu.Uint32}
	for location, a := range [firstInstanceLocation]struct {
		data       []byte
		scalar     gpu.Scalar
		components int
	}{
		{reinterpret[byte](mesh.Positions), gpu.Float32, 3},
		{reinterpret[byte](mesh.Normals), gpu.Float32, 3},
		{reinterpret[byte](mesh.Tangents), gpu.Float32, 4},
		{reinterpret[byte](mesh.UVs[0]), gpu.Float32, 2},
		{reinterpret[byte](mesh.UVs[1]), gpu.Float32, 2},
		{reinterpret[byte](mesh.Colors), gpu.Float32, 4},
		{reinterpret[byte](mesh.Joints), gpu.Uint16, 4},
		{reinterpret[byte](mesh.Weights), gpu.Float32, 4},
	} {
		if len(a.data) == 0 {
			continue
		}
		buffer, err := r.share(m, gpu.BufferDesc{Label: mesh.Name, Data: a.data}, changed)
		if err != nil {
			return err
		}
		desc.Attributes = append(desc.Attributes, gpu.Attribute{Location: location, Buffer: buffer, Type: a.scalar, Components: a.components})
	}
	const vec4, stride = 16, int(unsafe.Sizeof(instance{}))
	for offset := 0; offset < stride; offset += vec4 {
		desc.Attributes = append(desc.Attributes, gpu.Attribute{
			Location: firstInstanceLocation + offset/vec4, Buffer: r.instances, PerInstance: true,
			Components: min(stride-offset, vec4) / 4, Offset: offset, Stride: stride,
		})
	}
	if len(mesh.Indices) > 0 {
		indices := gpu.BufferDesc{Label: mesh.Name, Kind: gpu.Indices, Data: reinterpret[byte](mesh.Indices)}
		if desc.Indices, err = r.share(m, indices, changed); err != nil {
			return err
		}
	}
	if len(mesh.Targets) > 0 {
		if err := r.uploadTargets(m, mesh); err != nil {
			return err
		}
	}
	m.geometry, err = r.device.NewGeometry(desc)
	return err
}

// share returns the buffer of a slice, and counts m among its users.
func (r *resident) share(m *residentMesh, desc gpu.BufferDesc, changed bool) (_ gpu.Buffer, err error) {
	key := sliceKey{&desc.Data[0], len(desc.Data), desc.Kind}
	shared := r.buffers[key]
	if shared == nil {
		shared = new(sharedBuffer)
		shared.Buffer, err = r.device.NewBuffer(desc)
	} else if changed {
		err = shared.Write(desc.Data)
	}
	if err != nil {
		return nil, err
	}
	shared.users++
	r.buffers[key], m.buffers = shared, append(m.buffers, key)
	return shared.Buffer, nil
}

func (r *resident) evict(m *residentMesh) {
	release(m.geometry, m.targets)
	for _, key := range m.buffers {
		shared := r.buffers[key]
		if shared.users--; shared.users == 0 {
			shared.Release()
			delete(r.buffers, key)
		}
	}
	*m = residentMesh{}
}

func (r *resident) uploadTargets(m *residentMesh, mesh *Mesh) error {
	perVertex := 1
	for _, t := range mesh.Targets {
		if len(t.Tangents) > 0 {
			perVertex = 3
		} else if len(t.Normals) > 0 {
			perVertex = max(perVertex, 2)
		}
	}
	perTarget := perVertex * len(mesh.Positions)
	m.shape = [2]float32{float32(len(mesh.Positions)), float32(perVertex)}
	texels := make([]mgl32.Vec4, perTarget*len(mesh.Targets))
	for i, t := range mesh.Targets {
		for attribute, deltas := range [...][]mgl32.Vec3{t.Positions, t.Normals, t.Tangents} {
			for vertex, delta := range deltas {
				texels[i*perTarget+vertex*perVertex+attribute] = delta.Vec4(0)
			}
		}
	}
	return r.writeTable(&m.targets, "morph targets", texels)
}

// tableWidth is the width of textures that shaders read as arrays: the most
// that every device allows.
const tableWidth = 2048

// writeTable stores texels in a texture, which it makes or enlarges if need be.
func (r *resident) writeTable(table *gpu.Texture, label string, texels []mgl32.Vec4) (err error) {
	fullRows, rest := len(texels)/tableWidth, len(texels)%tableWidth
	if *table == nil || (*table).Desc().Size.Y <= fullRows {
		release(*table)
		*table = nil
		desc := gpu.TextureDesc{Label: label, Size: image.Pt(tableWidth, fullRows+1), Format: gpu.RGBA32F}
		if *table, err = r.device.NewTexture(desc); err != nil {
			return err
		}
	}
	if fullRows > 0 {
		err = (*table).Write(0, 0, image.Rect(0, 0, tableWidth, fullRows), reinterpret[byte](texels[:len(texels)-rest]))
	}
	if rest > 0 && err == nil {
		err = (*table).Write(0, 0, image.Rect(0, fullRows, rest, fullRows+1), reinterpret[byte](texels[len(texels)-rest:]))
	}
	return err
}

// texture returns an image on the device. Unlike a pipeline's copy it keeps
// straight alpha, since an opaque material shows the colour under any alpha.
func (r *resident) texture(img *blitless.Image, color, mips bool) (gpu.Texture, error) {
	key := textureKey{img, color && !img.Data && img.Format == gpu.RGBA8}
	t := r.textures[key]
	if t != nil && t.version == img.Version() && (t.mips || !mips) {
		return t.Texture, nil
	}
	if err := img.Validate(); err != nil {
		return nil, err
	}
	t = entry(r.textures, key)
	t.version, t.mips = img.Version(), t.mips || mips
	if err := r.fill(t, key); err != nil {
		release(t.Texture)
		delete(r.textures, key)
		return nil, err
	}
	return t.Texture, nil
}

func (r *resident) fill(t *residentTexture, key textureKey) (err error) {
	img := key.image
	desc := gpu.TextureDesc{Label: "scene image", Size: img.Size, Format: img.Format, Slices: img.Slices, Levels: 1, Samples: 1}
	if key.srgb {
		desc.Format = gpu.SRGBA8
	}
	if img.Slices > 0 {
		desc.Shape = gpu.Volume
	}
	if t.mips && (!img.Format.Float() || r.device.Caps().FloatTargets) {
		desc.Levels = bits.Len(uint(max(img.Size.X, img.Size.Y)))
	}
	if t.Texture == nil || t.desc != desc {
		release(t.Texture)
		t.Texture, t.desc = nil, desc
		if t.Texture, err = r.device.NewTexture(desc); err != nil {
			return err
		}
	}
	sliceBytes := len(img.Pix) / max(img.Slices, 1)
	for slice := range max(img.Slices, 1) {
		if err := t.Write(0, slice, image.Rectangle{Max: img.Size}, img.Pix[slice*sliceBytes:][:sliceBytes]); err != nil {
			return err
		}
	}
	if desc.Levels > 1 {
		return t.GenerateMips()
	}
	return nil
}
