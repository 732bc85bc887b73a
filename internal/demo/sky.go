package demo

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/scene"
)

var toSun = mgl32.Vec3{-0.78, 0.52, 0.3}.Normalize()

// newSky paints an evening. The camera looks down, so the glow lies below the horizon.
func newSky() (*scene.Environment, error) {
	bands := []struct {
		height float32
		color  mgl32.Vec3
	}{
		{-1, rgb(0x5a5fa0)}, {-0.6, rgb(0x8f7cc0)}, {-0.42, rgb(0xe99fae)}, {-0.3, rgb(0xffc6a0)},
		{-0.18, rgb(0xc9aec6)}, {-0.04, rgb(0x5f86cc)}, {0.3, rgb(0x5f7fc8)}, {1, rgb(0x6a86cc)},
	}
	size := image.Pt(96, 192)
	panorama := blitless.NewHDRImage(size)
	for y := range size.Y {
		down := math.Pi * (float32(y) + 0.5) / float32(size.Y)
		var band mgl32.Vec3
		for i, high := range bands[1:] {
			if low := bands[i]; cos(down) >= low.height {
				band = mix(low.color, high.color, (cos(down)-low.height)/(high.height-low.height))
			}
		}
		for x := range size.X {
			direction := around(-2*math.Pi*(float32(x)+0.5)/float32(size.X), sin(down), cos(down))
			glow := float32(math.Pow(float64(direction.Dot(toSun)+1)/2, 4))
			panorama.Set(x, y, color(band.Add(rgb(0xffb070).Mul(0.3*glow)), 1))
		}
	}
	return scene.NewEnvironment(panorama)
}

// newScenery returns the clouds and the far islands. They glow a little, which stands for haze.
func newScenery() *scene.Node {
	clouds, islands, puff := newBuilder(3), newBuilder(4), scene.Sphere(1, 18)
	for _, c := range []struct {
		center mgl32.Vec3
		size   float32
	}{
		{mgl32.Vec3{-13, -6.5, -6}, 2.2}, {mgl32.Vec3{-26, -10, -30}, 3.2},
		{mgl32.Vec3{12, -13, -34}, 3.6},
	} {
		for i := range 11 {
			along := float32(i)/5 - 1
			radius := c.size * clouds.between(0.55, 0.8) * (1.15 - 0.6*along*along)
			offset := mgl32.Vec3{2 * along * c.size, 0.6 * radius, clouds.between(-0.6, 0.6) * c.size}
			clouds.smooth(puff, sized(c.center.Add(offset), 0, radius, 0.75*radius), mgl32.Vec3{0.2, 0.26, 0.3})
		}
	}
	for _, far := range []mgl32.Vec4{{-23, -3.5, -20, 0.24}, {-22.5, -1.5, -52, 0.2}} {
		islands.cliff(sized(far.Vec3(), 0, far[3], far[3]), 9)
		islands.cypress(far.Vec3().Add(mgl32.Vec3{0.7, 0, 0}), 0.7)
		islands.tree(far.Vec3().Add(mgl32.Vec3{-0.5, 0, 0}), 0.55, rgb(0xc2456b), rgb(0xffa9b4))
	}
	vapour, distant := matt(), matt()
	vapour.Emissive = color(rgb(0xf0bcc0).Mul(0.72), 1)
	distant.Color, distant.Emissive = blitless.Gray(0.5), color(rgb(0xb8a0c0).Mul(0.55), 1)
	node := scene.NewNode(clouds.part(vapour), islands.part(distant))
	node.NoShadow = true
	return node
}
