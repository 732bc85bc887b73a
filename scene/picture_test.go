package scene_test

import (
	"image"
	"slices"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/scene"
)

func pictureStage(t *testing.T, dev gpu.Device, img *blitless.Image) (*stage, *scene.Picture) {
	s, picture := newStage(t, dev), &scene.Picture{Source: img}
	s.stack.Camera.Draw = picture
	return s, picture
}

func TestAPictureOfTheViewsSizeComesOutExactAndUpright(t *testing.T) {
	img := &blitless.Image{Size: image.Pt(side, side), Format: gpu.RGBA8}
	texel := func(x, y int) [4]int { return [4]int{4*x + y%4, 4 * y, (x + y) % 2 * 255, 255} }
	for i := range side * side {
		for _, code := range texel(i%side, i/side) {
			img.Pix = append(img.Pix, byte(code))
		}
	}
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		s, _ := pictureStage(t, dev, img)
		for _, desc := range []gpu.TargetDesc{{}, {Origin: gpu.BottomLeft}, {Format: gpu.SRGBA8}} {
			desc.Size = img.Size
			s.out = pixeltest.Output(t, dev, desc)
			pixeltest.ExpectFunc(t, s.draw().Picture, image.Rectangle{Max: img.Size}, texel, 0)
		}
	})
}

func TestAPictureIsFilteredInLinearLightOrNotAtAll(t *testing.T) {
	dev := gputest.Device(t)
	s, picture := pictureStage(t, dev, row([4]byte{3: 255}, [4]byte{255, 255, 255, 255}).Image)
	s.out = pixeltest.Output(t, dev, gpu.TargetDesc{Size: image.Pt(4, 1)})
	for filter, want := range [][4]float32{gpu.Linear: {0, 0.25, 0.75, 1}, gpu.Nearest: {0, 0, 1, 1}} {
		picture.Filter = gpu.Filter(filter)
		pixeltest.ExpectFunc(t, s.draw().Picture, image.Rect(0, 0, 4, 1), func(x, _ int) [4]int { return codes(blitless.Gray(want[x])) }, 1)
	}
}

func TestALargePictureIsAveraged(t *testing.T) {
	oneInEight := slices.Repeat([][4]byte{{3: 255}}, 8)
	oneInEight[0] = [4]byte{255, 255, 255, 255}
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		s, _ := pictureStage(t, dev, row(slices.Repeat(oneInEight, side)...).Image)
		pixeltest.Expect(t, s.draw().Picture, image.Rect(0, 0, side, side), codes(blitless.Gray(1.0/8)), 1)
	})
}

func TestAPictureFollowsItsImageAndBlendsWhereThatIsTranslucent(t *testing.T) {
	img := row([4]byte{255, 0, 0, 255}).Image
	s, picture := pictureStage(t, gputest.Device(t), img)
	s.stack.Camera.Background, s.stack.RenderScale = blue, 0.5
	s.draw().expect(0, 0, red)
	for _, alpha := range []byte{51, 102} {
		img.Pix[3] = alpha
		img.Changed()
		s.draw().expect(0, 0, blitless.Color{R: float32(alpha) / 255, B: 1 - float32(alpha)/255})
	}
	picture.Source = nil
	expectError(t, s.pipe.Render(&s.frame, s.out), "nil")
}
