package main

import (
	"image"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

// sceneFrom is the other way in, for a renderer that has filled a texture of its own.
func sceneFrom(dev *opengl.Device, name uint32, size image.Point) (blitless.Stack, error) {
	texture, err := dev.WrapTexture(name, gpu.TextureDesc{Size: size, Format: gpu.RGBA8})
	drawn := &blitless.External{Texture: texture, Origin: gpu.BottomLeft, Space: blitless.Encoded, Opaque: true}
	return blitless.Stack{Camera: blitless.Camera{Draw: drawn}, SceneSize: size}, err
}

func TestAHostsTextureIsTheSceneUprightAndEncodedOnce(t *testing.T) {
	const glTexture2D, glRGBA8, glRGBA, glUnsignedByte = 0x0DE1, 0x8058, 0x1908, 0x1401
	dev := gputest.Device(t).(*opengl.Device)
	var name uint32
	pixeltest.Check(t, dev.Foreign(func() error {
		var generate func(count int32, names *uint32)
		var bind func(target, name uint32)
		var fill func(target, level, internal, width, height, border, format, kind uint32, pix []byte)
		for name, function := range map[string]any{"glGenTextures": &generate, "glBindTexture": &bind, "glTexImage2D": &fill} {
			purego.RegisterFunc(function, uintptr(dev.GetProcAddress(name)))
		}
		generate(1, &name)
		bind(glTexture2D, name)
		fill(glTexture2D, 0, glRGBA8, 1, 2, 0, glRGBA, glUnsignedByte, []byte{0, 0, 118, 0, 118, 0, 0, 0}) // the bottom row first
		return nil
	}))
	stack, err := sceneFrom(dev, name, image.Pt(1, 2))
	pixeltest.Check(t, err)
	picture, _ := exampletest.Draw(t, &blitless.Frame{Stacks: []blitless.Stack{stack}}, image.Pt(8, 16))
	pixeltest.Expect(t, picture, image.Rect(0, 0, 8, 3), [4]int{118, 0, 0, 255}, 1)
	pixeltest.Expect(t, picture, image.Rect(0, 13, 8, 16), [4]int{0, 0, 118, 255}, 1)
}
