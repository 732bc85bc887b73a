package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

var skyProgram = &shader.Program{
	Name: "sky", Vertex: []shader.File{shader.FullScreen}, Fragment: []shader.File{source("sky.glsl")}, Samplers: []string{"panorama"},
}

// drawSky fills what the opaque parts left at the far plane.
func (c *camera) drawSky(ctx *blitless.DrawContext) error {
	around := &c.scene.layout.surroundings
	panorama, err := ctx.Texture(around.light().panorama, blitless.Linear)
	if err != nil {
		return err
	}
	if err := ctx.Use(skyProgram); err != nil {
		return err
	}
	toPanorama := mgl32.Rotate3DY(-mgl32.DegToRad(around.turn)).Mul3(c.view.Camera.Mat3().Inv()).Mul3(rays(c.view))
	ctx.Set("toPanorama", toPanorama[:]...)
	ctx.Set("strength", around.strength)
	ctx.Encoder.SetTexture(0, panorama, gpu.Sampler{WrapU: gpu.Repeat})
	ctx.SetState(gpu.State{DepthTest: gpu.LessEqual})
	ctx.Encoder.Draw(gpu.Draw{Count: 3})
	return nil
}

// rays returns the matrix that takes (u, v, 1) to the direction that the
// camera sees there, in its own space.
func rays(view *blitless.View) mgl32.Mat3 {
	if orthographic(view) {
		return mgl32.Mat3{8: -1}
	}
	p := &view.Projection
	toClip := mgl32.Mat3FromRows(p.Row(0).Vec3(), p.Row(1).Vec3(), p.Row(3).Vec3())
	x, y := view.Jitter[0]/float32(view.Size.X), view.Jitter[1]/float32(view.Size.Y)
	return toClip.Inv().Mul3(mgl32.Mat3{2, 0, 0, 0, -2, 0, -1 - 2*x, 1 + 2*y, 1})
}
