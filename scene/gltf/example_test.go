package gltf_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/scene/gltf"
)

func ExampleLoad() {
	ctx := context.Background()
	folder, err := os.OpenRoot("testdata")
	if err != nil {
		log.Fatal(err)
	}
	defer folder.Close()

	model, err := gltf.Load(ctx, "triangle.gltf", gltf.Options{FS: folder.FS(), MaxBytes: 256 << 20, MaxTriangles: 2e6})
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()
	lens, err := model.Lens(16.0 / 9)
	if err != nil {
		log.Fatal(err)
	}
	camera := blitless.Camera{Lens: lens, Draw: model}

	fmt.Println(model.Nodes[0].Name, "is seen through", camera.Lens.FOV, "degrees")
	// Output: triangle is seen through 35 degrees
}
