package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"maps"
	"reflect"
	"testing"

	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/scene/gltf"
)

// object and list are JSON, which tests must be free to get wrong.
type (
	object = map[string]any
	list   = []any
)

// model builds a glTF file with one buffer.
type model struct {
	doc object
	bin []byte
}

func newModel() *model { return &model{doc: object{"asset": object{"version": "2.0"}}} }

// triangle returns a model of one node, one mesh and one primitive.
func triangle() *model {
	m := newModel()
	positions := m.accessor("VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	m.add("meshes", object{"primitives": list{object{"attributes": object{"POSITION": positions}}}})
	m.add("nodes", object{"mesh": 0})
	m.add("scenes", object{"nodes": list{0}})
	return m
}

// add appends an item to one of the document's arrays, and returns its index.
func (m *model) add(array string, item object) int {
	items, _ := m.doc[array].(list)
	m.doc[array] = append(items, item)
	return len(items)
}

func (m *model) item(array string, i int) object { return m.doc[array].(list)[i].(object) }

func (m *model) primitive() object { return m.item("meshes", 0)["primitives"].(list)[0].(object) }

func (m *model) attribute(name string, accessor int) {
	m.primitive()["attributes"].(object)[name] = accessor
}

func (m *model) material(material object) { m.primitive()["material"] = m.add("materials", material) }

// view stores a slice of numbers in a buffer view of its own.
func (m *model) view(numbers any) int {
	m.bin = append(m.bin, make([]byte, -len(m.bin)&3)...)
	start := len(m.bin)
	m.bin, _ = binary.Append(m.bin, binary.LittleEndian, numbers)
	return m.add("bufferViews", object{"buffer": 0, "byteOffset": start, "byteLength": len(m.bin) - start})
}

// accessor stores a slice of numbers. More properties may replace those that it works out.
func (m *model) accessor(element string, numbers any, more ...object) int {
	v := reflect.ValueOf(numbers)
	component := map[reflect.Kind]int{
		reflect.Int8: 5120, reflect.Uint8: 5121, reflect.Int16: 5122, reflect.Uint16: 5123, reflect.Uint32: 5125, reflect.Float32: 5126,
	}[v.Type().Elem().Kind()]
	width := map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[element]
	a := object{"bufferView": m.view(numbers), "type": element, "componentType": component, "count": v.Len() / width}
	for _, properties := range more {
		maps.Copy(a, properties)
	}
	return m.add("accessors", a)
}

// texture embeds a row of pixels.
func (m *model) texture(pixels ...color.NRGBA) int {
	return m.add("textures", object{"source": m.add("images", object{"bufferView": m.view(pngOf(pixels...))})})
}

func pngOf(pixels ...color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, len(pixels), 1))
	for x, c := range pixels {
		img.SetNRGBA(x, 0, c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// text returns the JSON, with the buffer at a URI or, for none, in a GLB's chunk.
func (m *model) text(uri string) []byte {
	doc, buffer := maps.Clone(m.doc), object{"byteLength": len(m.bin)}
	if uri != "" {
		buffer["uri"] = uri
	}
	if doc["buffers"] == nil {
		doc["buffers"] = list{buffer}
	}
	text, err := json.MarshalIndent(doc, "", " ")
	if err != nil {
		panic(err)
	}
	return text
}

func (m *model) embedded() []byte {
	return m.text("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(m.bin))
}

func (m *model) glb() []byte {
	file := []byte("glTF\x02\x00\x00\x00size")
	chunk := func(kind string, data []byte, pad byte) {
		padding := bytes.Repeat([]byte{pad}, -len(data)&3)
		file = binary.LittleEndian.AppendUint32(file, uint32(len(data)+len(padding)))
		file = append(append(append(file, kind...), data...), padding...)
	}
	chunk("JSON", m.text(""), ' ')
	chunk("BIN\x00", m.bin, 0)
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	return file
}

func (m *model) load(tb testing.TB) *scene.Scene {
	tb.Helper()
	s, err := gltf.Decode(tb.Context(), m.glb(), gltf.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.Close)
	return s
}

func (m *model) part(tb testing.TB) scene.Part {
	tb.Helper()
	return m.load(tb).Nodes[0].Parts[0]
}

// everything returns a small model that uses each part of the format.
func everything() *model {
	m := triangle()
	m.primitive()["indices"] = m.accessor("SCALAR", []uint8{0, 1, 2})
	m.attribute("NORMAL", m.accessor("VEC3", []float32{0, 0, 1, 0, 0, 1, 0, 0, 1}))
	m.attribute("TEXCOORD_0", m.accessor("VEC2", []uint16{0, 0, 65535, 0, 0, 65535}, object{"normalized": true}))
	m.attribute("COLOR_0", m.accessor("VEC3", []float32{1, 1, 1, 1, 1, 1, 1, 1, 1}))
	m.attribute("JOINTS_0", m.accessor("VEC4", make([]uint8, 12)))
	m.attribute("WEIGHTS_0", m.accessor("VEC4", []float32{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}))
	m.primitive()["targets"] = list{object{"POSITION": m.add("accessors", object{
		"type": "VEC3", "componentType": 5126, "count": 3, "sparse": object{
			"count": 1, "indices": object{"bufferView": m.view([]uint8{2}), "componentType": 5121},
			"values": object{"bufferView": m.view([]float32{0, 1, 0})},
		},
	})}}
	picture := object{"index": m.texture(color.NRGBA{255, 0, 0, 255}), "extensions": object{"KHR_texture_transform": object{"rotation": 1}}}
	m.item("textures", 0)["sampler"] = m.add("samplers", object{"magFilter": 9728, "wrapS": 33648})
	m.material(object{
		"pbrMetallicRoughness": object{"baseColorTexture": picture, "metallicFactor": 0}, "alphaMode": "MASK",
		"extensions": object{"KHR_materials_sheen": object{"sheenColorFactor": list{0.1, 0.1, 0.1}}},
	})
	m.doc["extensions"] = object{"KHR_lights_punctual": object{"lights": list{object{"type": "spot", "spot": object{}}}}}
	joint := m.add("nodes", object{"name": "joint"})
	eye := m.add("nodes", object{
		"camera":      m.add("cameras", object{"type": "perspective", "perspective": object{"yfov": 1, "znear": 0.1}}),
		"translation": list{0.3, 0.3, 2}, "extensions": object{"KHR_lights_punctual": object{"light": 0}},
	})
	m.item("nodes", 0)["children"] = list{joint, eye}
	m.item("nodes", 0)["skin"] = m.add("skins", object{
		"joints": list{joint}, "inverseBindMatrices": m.accessor("MAT4", []float32{0: 1, 5: 1, 10: 1, 15: 1}),
	})
	times := m.accessor("SCALAR", []float32{0, 1})
	m.add("animations", object{
		"samplers": list{
			object{"input": times, "output": m.accessor("VEC4", []float32{0, 0, 0, 1, 0, 0, 0.6, 0.8})},
			object{"input": times, "output": m.accessor("SCALAR", []float32{0, 0, 0, 0, 1, 0}), "interpolation": "CUBICSPLINE"},
		},
		"channels": list{
			object{"sampler": 0, "target": object{"node": joint, "path": "rotation"}},
			object{"sampler": 1, "target": object{"node": 0, "path": "weights"}},
		},
	})
	return m
}
