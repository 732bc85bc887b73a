// Thumbnails is a server that turns uploaded glTF models into pictures:
//
//	curl --data-binary @model.glb -o model.png http://127.0.0.1:8080/
package main

import (
	"context"
	"errors"
	"flag"
	"image"
	"image/png"
	"io"
	"log"
	"net/http"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/scene/gltf"
)

const (
	maxUpload = 32 << 20
	patience  = 30 * time.Second
)

var (
	size = image.Pt(256, 256)
	// With no FS, a model can refer to no file.
	budget = gltf.Options{MaxBytes: 256 << 20, MaxTriangles: 2_000_000}
)

// A worker has a device of its own. Any goroutine may use it, one at a time.
type worker struct {
	device gpu.Device
	pipe   *blitless.Pipeline
}

func (w *worker) draw(world *scene.Scene) (*blitless.Picture, error) {
	lens, err := world.Lens(float32(size.X) / float32(size.Y))
	if err != nil {
		return nil, err
	}
	if _, err := world.LimitLights(); err != nil {
		return nil, err
	}
	if w.device == nil {
		device, err := headless.Open(headless.Options{})
		if err != nil {
			return nil, err
		}
		w.device, w.pipe = device, blitless.New(device)
	}
	picture, err := w.pipe.Snapshot(&blitless.Frame{Stacks: []blitless.Stack{{
		Camera:    blitless.Camera{Lens: lens, Draw: world, Background: blitless.Gray(0.18)},
		Post:      []blitless.Effect{&post.Tonemap{}},
		Antialias: &post.FXAA{},
	}}}, size)
	if errors.Is(err, gpu.ErrDeviceLost) {
		w.close() // the next model gets a new one
	}
	return picture, err
}

func (w *worker) close() {
	if w.device != nil {
		w.pipe.Close()
		w.device.Close()
		w.device = nil
	}
}

// A pool holds the workers that are free.
type pool chan *worker

func newPool(workers int) pool {
	p := make(pool, workers)
	for range workers {
		p <- new(worker)
	}
	return p
}

func (p pool) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	ctx, cancel := context.WithTimeout(request.Context(), patience)
	defer cancel()
	picture, status, err := p.thumbnail(ctx, http.MaxBytesReader(reply, request.Body, maxUpload))
	if err != nil {
		http.Error(reply, err.Error(), status)
		return
	}
	reply.Header().Set("Content-Type", "image/png")
	png.Encode(reply, picture.Image())
}

func (p pool) thumbnail(ctx context.Context, upload io.Reader) (_ *blitless.Picture, status int, _ error) {
	// Taking a worker first limits how many models are in memory.
	var w *worker
	select {
	case w = <-p:
		defer func() { p <- w }()
	case <-ctx.Done():
		return nil, http.StatusServiceUnavailable, errors.New("every worker is busy")
	}

	data, err := io.ReadAll(upload)
	var world *scene.Scene
	if err == nil {
		world, err = gltf.Decode(ctx, data, budget)
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong || errors.Is(err, gltf.ErrBudget) {
		return nil, http.StatusRequestEntityTooLarge, err
	} else if err != nil {
		return nil, http.StatusBadRequest, err
	}
	defer world.Close()
	picture, err := w.draw(world)
	return picture, http.StatusInternalServerError, err
}

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the `address` to listen on")
	workers := flag.Int("workers", 2, "how many models to draw at once")
	if flag.Parse(); *workers < 1 {
		log.Fatal("-workers must be at least 1")
	}
	http.Handle("POST /{$}", newPool(*workers))
	log.Printf("Post a model to http://%s/", *address)
	log.Fatal((&http.Server{Addr: *address, ReadTimeout: patience}).ListenAndServe())
}
