package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

// model returns a lit, textured ball of about segments² triangles.
func model(paint color.Color, segments int) string {
	ball, texture := scene.Sphere(1, segments), image.NewRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(texture, texture.Rect, image.NewUniform(paint), image.Point{}, draw.Src)
	var geometry, picture bytes.Buffer
	png.Encode(&picture, texture)
	binary.Write(&geometry, binary.LittleEndian, ball.Positions) // the normals too, at radius 1
	binary.Write(&geometry, binary.LittleEndian, ball.UVs[0])
	binary.Write(&geometry, binary.LittleEndian, ball.Indices)
	vertices, encode := len(ball.Positions), base64.StdEncoding.EncodeToString
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %d, "min": [-1, -1, -1], "max": [1, 1, 1]},
			{"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": %[1]d, "byteOffset": %d},
			{"bufferView": 0, "componentType": 5125, "type": "SCALAR", "count": %d, "byteOffset": %d}],
		"bufferViews": [{"buffer": 0, "byteLength": %d}],
		"buffers": [{"byteLength": %[5]d, "uri": "data:application/octet-stream;base64,%s"}],
		"images": [{"uri": "data:image/png;base64,%s"}]}`,
		vertices, 12*vertices, len(ball.Indices), 20*vertices, geometry.Len(), encode(geometry.Bytes()), encode(picture.Bytes()))
}

var red, green = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}

func testPool(tb testing.TB, workers int) pool {
	p := newPool(workers)
	tb.Cleanup(func() {
		for range workers {
			(<-p).close()
		}
	})
	return p
}

func (p pool) post(body io.Reader) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	p.ServeHTTP(reply, httptest.NewRequest("POST", "/", body))
	return reply
}

func (p pool) expect(tb testing.TB, model string, status int) *httptest.ResponseRecorder {
	tb.Helper()
	reply := p.post(strings.NewReader(model))
	if reply.Code != status {
		tb.Errorf("status %d, want %d: %.200q", reply.Code, status, reply.Body)
	}
	return reply
}

func TestConcurrentUploadsEachGetTheirOwnPicture(t *testing.T) {
	p := testPool(t, 3)
	var clients sync.WaitGroup
	for i := range 12 {
		clients.Go(func() {
			paint := []color.RGBA{red, green}[i%2]
			picture, err := png.Decode(p.expect(t, model(paint, 16), http.StatusOK).Body)
			if err != nil {
				t.Error(err)
			} else if r, g, _, _ := picture.At(size.X/2, size.Y/2).RGBA(); paint == red && r < 2*g || paint == green && g < 2*r {
				t.Errorf("a ball of %v came out as %d, %d", paint, r>>8, g>>8)
			}
		})
	}
	clients.Wait()
}

func TestBadUploadsAreRefusedAndTheNextIsServed(t *testing.T) {
	p, good := testPool(t, 1), model(red, 50)
	p.expect(t, "not a model", http.StatusBadRequest)
	p.expect(t, good[:len(good)/2], http.StatusBadRequest)
	p.expect(t, strings.Replace(good, `"images": [{"uri": `, `"images": [{"uri": "main.go", "name": `, 1), http.StatusBadRequest)
	p.expect(t, strings.Repeat(" ", maxUpload+1), http.StatusRequestEntityTooLarge)

	const copies = 1000 // of 2,500 triangles
	list := strings.Join(strings.Fields(fmt.Sprint(count(copies))), ",")
	crowd := strings.NewReplacer(`"nodes": [0]`, `"nodes": `+list, `{"mesh": 0}`, strings.Repeat(`{"mesh": 0},`, copies)+"{}").Replace(good)
	p.expect(t, crowd, http.StatusRequestEntityTooLarge)
	p.expect(t, good, http.StatusOK)
}

func count(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

// idle returns a pool's one worker.
func (p pool) idle() *worker {
	w := <-p
	p <- w
	return w
}

func TestALostDeviceCostsOneThumbnail(t *testing.T) {
	p, ball := testPool(t, 1), model(red, 16)
	before := p.expect(t, ball, http.StatusOK).Body.Bytes()
	p.idle().device.(*opengl.Device).Lose()
	p.expect(t, ball, http.StatusInternalServerError)
	if after := p.expect(t, ball, http.StatusOK).Body.Bytes(); !bytes.Equal(before, after) {
		t.Error("the new device gives another picture")
	}
}

func TestAThousandModelsLeaveMemoryFlat(t *testing.T) {
	defer func(usual image.Point) { size = usual }(size)
	size = image.Pt(32, 32)
	p, ball := testPool(t, 1), model(red, 32)
	after := func(models int) (heap int, objects int) {
		for range models {
			_, _, err := p.thumbnail(t.Context(), strings.NewReader(ball))
			pixeltest.Check(t, err)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc), p.idle().device.Stats().Objects
	}
	heap, objects := after(100)
	laterHeap, laterObjects := after(1000)
	// One model is about 50 kB, so this allows a leak of a hundredth of each.
	if t.Logf("the heap went from %d to %d bytes", heap, laterHeap); laterHeap > heap+500_000 || laterObjects > objects {
		t.Errorf("memory grew, with %d device objects and then %d", objects, laterObjects)
	}
}

func TestAWorkerLetsGoOfOldModels(t *testing.T) {
	w := testPool(t, 1).idle()
	var drawn []weak.Pointer[scene.Scene]
	for range 8 {
		world := scene.New(scene.NewNode(scene.Part{Mesh: scene.Box(1, 1, 1)}))
		_, err := w.draw(world)
		pixeltest.Check(t, err)
		world.Close()
		drawn = append(drawn, weak.Make(world))
	}
	runtime.GC()
	for i, world := range drawn[:len(drawn)-3] {
		if world.Value() != nil {
			t.Errorf("model %d of %d is still in memory", i+1, len(drawn))
		}
	}
}

// BenchmarkThumbnails goes from an upload of 10,000 triangles to a PNG, with a worker for each core.
func BenchmarkThumbnails(b *testing.B) {
	workers := runtime.GOMAXPROCS(0)
	p, ball := testPool(b, workers), model(red, 100)
	for range workers {
		p.expect(b, ball, http.StatusOK)
	}
	b.ResetTimer()
	b.RunParallel(func(loop *testing.PB) {
		for loop.Next() {
			p.expect(b, ball, http.StatusOK)
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "thumbnails/s")
}
