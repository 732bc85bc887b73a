package scene

import (
	"image"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// resident is a scene's objects on one device. A scene never touches another
// device while it draws, since two that did could wait on each other's locks.
type resident struct {
	device          gpu.Device
	instances, view gpu.Buffer
	poses           gpu.Texture
	posed           uint64 // the walk that poses comes from
	swept           uint64 // the layout's sweep that was last followed
	meshes          map[*Mesh]*residentMesh
	buffers         map[sliceKey]*sharedBuffer
	textures        map[textureKey]*residentTexture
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
	used    bool // since the latest sweep
}

// residentOn returns the scene's objects on a device, brought up to date with its layout.
func (s *Scene) residentOn(device gpu.Device) (r *resident, err error) {
	if r = s.residents[device]; r == nil {
		if r, err = newResident(device); err != nil {
			return nil, err
		}
		if s.residents == nil {
			s.residents = map[gpu.Device]*resident{}
		}
		s.residents[device] = r
	}
	l := &s.layout
	if r.swept != l.swept {
		r.sweep(l)
	}
	if r.posed != l.walk && len(l.poses) > 0 {
		if err := r.writeTable(&r.poses, "scene poses", l.poses); err != nil {
			return nil, err
		}
		r.posed = l.walk
	}
	return r, nil
}

func newResident(device gpu.Device) (r *resident, err error) {
	r = &resident{
		device: device, meshes: map[*Mesh]*residentMesh{},
		buffers: map[sliceKey]*sharedBuffer{}, textures: map[textureKey]*residentTexture{},
	}
	if r.instances, err = device.NewBuffer(gpu.BufferDesc{Label: "scene instances", Stream: true}); err != nil {
		return nil, err
	}
	if r.view, err = device.NewBuffer(gpu.BufferDesc{Label: "scene view", Kind: gpu.Block, Stream: true}); err != nil {
		r.instances.Release()
		return nil, err
	}
	return r, nil
}

// sweep frees the meshes and images that the layout has forgotten.
func (r *resident) sweep(l *layout) {
	for mesh, m := range r.meshes {
		if l.meshes[mesh] == nil {
			r.evict(m)
			delete(r.meshes, mesh)
		}
	}
	for _, m := range l.materials {
		for i := range m.textures {
			if t := r.textures[m.textures[i].textureKey]; t != nil {
				t.used = true
			}
		}
	}
	for key, t := range r.textures {
		if !t.used {
			t.Release()
			delete(r.textures, key)
		}
		t.used = false
	}
	r.swept = l.swept
}

func (r *resident) close() {
	r.sweep(new(layout))
	for _, t := range r.textures {
		t.Release()
	}
	release(r.instances, r.view, r.poses)
}

func release(objects ...interface{ Release() }) {
	for _, object := range objects {
		if object != nil {
			object.Release()
		}
	}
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
func (r *resident) texture(key textureKey, mips bool) (gpu.Texture, error) {
	img, t := key.image, r.textures[key]
	if t != nil && t.version == img.Version() && (t.mips || !mips) {
		t.used = true
		return t.Texture, nil
	}
	if err := img.Validate(); err != nil {
		return nil, err
	}
	t = entry(r.textures, key)
	t.version, t.mips, t.used = img.Version(), t.mips || mips, true
	if err := r.fill(t, key); err != nil {
		release(t.Texture)
		delete(r.textures, key)
		return nil, err
	}
	return t.Texture, nil
}

func (r *resident) fill(t *residentTexture, key textureKey) (err error) {
	img := key.image
	desc := gpu.TextureDesc{Label: "scene image", Size: img.Size, Format: img.Format, Levels: 1}
	if key.srgb {
		desc.Format = gpu.SRGBA8
	}
	if t.mips && img.Format != gpu.RGBA32F && (!img.Format.Float() || r.device.Caps().FloatTargets) {
		desc.Levels = bits.Len(uint(max(img.Size.X, img.Size.Y)))
	}
	if t.Texture == nil || t.desc != desc {
		release(t.Texture)
		t.Texture, t.desc = nil, desc
		if t.Texture, err = r.device.NewTexture(desc); err != nil {
			return err
		}
	}
	if err = t.Write(0, 0, image.Rectangle{Max: img.Size}, img.Pix); err == nil && desc.Levels > 1 {
		err = t.GenerateMips()
	}
	return err
}
