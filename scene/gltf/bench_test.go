package gltf_test

import (
	"fmt"
	"testing"

	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/scene/gltf"
)

// spheres returns a GLB of about so many bytes, in which no mesh shares its data.
func spheres(bytes, segments int) (file []byte, decoded int) {
	m, mesh := newModel(), scene.Sphere(1, segments)
	var positions, normals, uvs []float32
	for i := range mesh.Positions {
		positions, normals, uvs = append(positions, mesh.Positions[i][:]...), append(normals, mesh.Normals[i][:]...), append(uvs, mesh.UVs[0][i][:]...)
	}
	for len(m.bin) < bytes {
		attributes := object{"POSITION": m.accessor("VEC3", positions), "NORMAL": m.accessor("VEC3", normals), "TEXCOORD_0": m.accessor("VEC2", uvs)}
		primitive := object{"attributes": attributes, "indices": m.accessor("SCALAR", mesh.Indices)}
		m.add("nodes", object{"mesh": m.add("meshes", object{"primitives": list{primitive}})})
	}
	return m.glb(), len(m.bin)
}

// BenchmarkLoad also reports the file plus all that loading allocates, as a multiple of the decoded size.
func BenchmarkLoad(b *testing.B) {
	for _, tt := range []struct{ megabytes, segments int }{{50, 256}, {500, 256}, {50, 16}} {
		b.Run(fmt.Sprintf("%d MB, %d segments", tt.megabytes, tt.segments), func(b *testing.B) {
			file, decoded := spheres(tt.megabytes*1e6, tt.segments)
			var bytes uint64
			for b.Loop() {
				bytes = allocated(func() {
					_, err := gltf.Decode(b.Context(), file, gltf.Options{})
					pixeltest.Check(b, err)
				})
			}
			b.ReportMetric((float64(bytes)+float64(len(file)))/float64(decoded), "x-memory")
		})
	}
}

// BenchmarkThumbnail loads, frames, draws, reads back and closes a model of 4,096 triangles.
func BenchmarkThumbnail(b *testing.B) {
	file, _ := spheres(1, 64)
	pipe := pixeltest.Pipeline(b, gputest.Fast(b))
	serve := func() {
		s, err := gltf.Decode(b.Context(), file, gltf.Options{})
		pixeltest.Check(b, err)
		thumbnail(b, pipe, s)
	}
	serve()
	for b.Loop() {
		serve()
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "thumbnails/s")
}
