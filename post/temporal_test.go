package post_test

import (
	"cmp"
	"image"
	"math"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/scene"
	"github.com/blitless/blitless/ui"
	"github.com/go-gl/mathgl/mgl32"
)

func eachTemporal(t *testing.T, test func(t *testing.T, stack blitless.Stack)) {
	t.Run("taa", func(t *testing.T) { test(t, blitless.Stack{Antialias: &post.TAA{}}) })
	t.Run("upscale", func(t *testing.T) { test(t, blitless.Stack{RenderScale: 0.5, Upscale: &post.TemporalUpscale{}}) })
}

// card is an unlit rectangle. Under [pixelLens] its sizes are in pixels.
func card(width, height float32, c rgb) *scene.Node {
	material := scene.NewMaterial(c.color())
	material.Unlit = true
	return scene.NewNode(scene.Part{Mesh: scene.Quad(width, height), Material: material})
}

const stageSize = 64

var pixelLens = blitless.Lens{OrthoHeight: stageSize}

// stage is stripes of two greys that fill the view, with things before them.
func stage(things ...*scene.Node) blitless.Camera {
	world := scene.New(things...).Add(card(400, 400, grey(0.05)).At(0, 0, -9))
	for x := float32(-64); x < 64; x += 6 {
		world.Add(card(3, 400, grey(0.6)).At(x+0.3, 0, -8))
	}
	return blitless.Camera{Draw: world, Lens: pixelLens}
}

func TestJitterNeverReachesALabelInTheWorld(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev := gputest.Device(t)
		var hud ui.List
		place := func(x float32) {
			hud.Reset()
			hud.PushWorld(ui.World{Position: mgl32.Vec3{x, 3.3, -5}})
			hud.Rect(ui.Rect{Box: ui.At(0, 0, 15, 9), Color: blitless.Gray(1), Radius: 3})
			hud.Pop()
		}
		stack.Camera, stack.Overlays = flat(grey(0.18)), overlay(&hud)
		stack.Camera.Lens = pixelLens
		pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, stageSize, stageSize)
		for _, x := range []float32{-10.4, 5} {
			place(x)
			want := render(t, dev, out, blitless.Stack{Camera: stack.Camera, Overlays: stack.Overlays})
			pixeltest.Expect(t, want, image.Rect(39, 33, 40, 34).Add(image.Pt(int(x), 0)), [4]int{255, 255, 255, 255}, 0)
			for range 16 {
				pixeltest.Same(t, pixeltest.Draw(t, pipe, frameOf(stack), out), want, 0, 1)
			}
		}
	})
}

// The stripes keep the neighbours' range wide, and the greys lie within it, so
// clamping alone could not remove this trail.
func TestAMovingObjectLeavesNoTrail(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev := gputest.Device(t)
		pass := func(speed float32, c rgb) (pic *blitless.Picture) {
			box := card(16, 24, c)
			stack.Camera = stage(box)
			pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, stageSize, stageSize)
			for left := 30; left >= 0; left-- {
				box.At(20-speed*float32(left), 0, -5)
				pic = pixeltest.Draw(t, pipe, frameOf(stack), out)
			}
			pixeltest.Expect(t, pic, image.Rect(48, 24, 56, 40), c.codes(), 1)
			return pic
		}
		for _, speed := range []float32{1.3, 4} {
			// The box's left edge ends at 44. Behind it, nothing may tell which box has passed.
			dark, light := pass(speed, grey(0.1)), pass(speed, grey(0.5))
			pixeltest.ExpectFunc(t, dark, image.Rect(0, 24, 40, 40), func(x, y int) [4]int { return pixeltest.Codes(light, x, y) }, 2)
		}
	})
}

func TestAnObjectWithoutMotionVectorsLeavesNoTrailOnPlainGround(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev, box := gputest.Device(t), lamp(image.Rectangle{}, 20)
		pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, stageSize, stageSize)
		stack.Camera = flat(grey(0.18))
		stack.Camera.Draw = box
		box.List = append(box.List, box.List[0])
		for x := 6; x < 48; x += 6 {
			box.List[0].Pixels, box.List[1].Pixels = image.Rect(x, 24, x+12, 40), image.Rect(x, 4, x+2, 14) // the second is a spark
			pixeltest.Expect(t, pixeltest.Draw(t, pipe, frameOf(stack), out), image.Rect(0, 0, x-3, stageSize), grey(0.18).codes(), 1)
		}
	})
}

func TestAPanningCameraKeepsThePictureInPlace(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev := gputest.Device(t)
		pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, stageSize, stageSize)
		stack.Camera = blitless.Camera{Draw: scene.New(card(10, 10, grey(1)).At(0, 0, -5)), Lens: pixelLens}
		var pic *blitless.Picture
		for left := float32(24); left >= 0; left-- {
			stack.Camera.Lens.View = mgl32.Translate3D(0.9*left, -0.6*left, 0)
			pic = pixeltest.Draw(t, pipe, frameOf(stack), out)
		}
		h := haloOf(pic)
		near(t, "the square's distance from the middle", math.Hypot(h.x-32, h.y-32), 0, 0.35)
	})
}

func TestALineThinnerThanATexelNeitherVanishesNorFlickers(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		scale := cmp.Or(stack.RenderScale, 1)
		dev, width := gputest.Device(t), 0.6/scale
		// Lines are tracked in blocks of two texels, which do not fill a scene of odd width.
		for size, x := range map[int]float32{stageSize: 0.4, stageSize + int(1/scale): 28.4} {
			pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, size, stageSize)
			stack.Camera = blitless.Camera{Draw: scene.New(card(width, 400, grey(0.8)).At(x, 0, -5)), Lens: pixelLens}
			settle(t, pipe, frameOf(stack), out, 48)
			for range 16 {
				want := 0.8 * float64(width)
				near(t, "the light in a row", haloOf(pixeltest.Draw(t, pipe, frameOf(stack), out)).light/stageSize, want, 0.2*want)
			}
		}
	})
}

func TestACreepingBrightLineLeavesNoDarkRing(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev, ground, texel := gputest.Device(t), grey(0.05), 1/cmp.Or(stack.RenderScale, 1)
		pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, stageSize, stageSize)
		wire := card(0.7*texel, 400, grey(1))
		wire.Rotation = mgl32.QuatRotate(0.2, mgl32.Vec3{0, 0, 1})
		stack.Camera = blitless.Camera{Draw: scene.New(wire, card(400, 400, ground).At(0, 0, -9)), Lens: pixelLens}
		darkest := math.Inf(1)
		for frame := range 32 {
			wire.At(0.17*float32(frame), 0, -5)
			pic := pixeltest.Draw(t, pipe, frameOf(stack), out)
			for i := range stageSize * stageSize {
				darkest = min(darkest, red(pic, i%stageSize, i/stageSize))
			}
		}
		near(t, "the darkest pixel", darkest, ground[0], 0.001)
	})
}

func TestAnOverlayAtSceneResolutionIsAntialiasedToo(t *testing.T) {
	dev := gputest.Device(t)
	out := output(t, dev, discSize, discSize)
	stack := blitless.Stack{Camera: flat(grey(0)), Overlays: []blitless.Overlay{{Draw: disc().Draw, Resolution: blitless.SceneResolution}}}
	jagged := discError(render(t, dev, out, stack))
	stack.Antialias = &post.TAA{}
	if smooth := discError(settle(t, pixeltest.Pipeline(t, dev), frameOf(stack), out, 32)); smooth > jagged/2 {
		t.Errorf("the overlay is off by %.2f codes with TAA, and by %.2f without", smooth, jagged)
	}
}

func TestMSAAWorksUnderATemporalFilter(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev, box := gputest.Device(t), card(16, 16, grey(0.5))
		pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, stageSize, stageSize)
		stack.Camera, stack.MSAA = blitless.Camera{Draw: scene.New(box), Lens: pixelLens}, 4
		var pic *blitless.Picture
		for left := float32(12); left >= 0; left-- {
			box.At(1.3*left, 0, -5)
			pic = pixeltest.Draw(t, pipe, frameOf(stack), out)
		}
		h := haloOf(pic)
		near(t, "the square's distance from the middle", math.Hypot(h.x-32, h.y-32), 0, 0.35)
		near(t, "its light", h.light, 128, 4)
	})
}

func TestTheHistoryOutlastsChangesOfScale(t *testing.T) {
	dev := gputest.Device(t)
	pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, discSize, discSize)
	frame := frameOf(blitless.Stack{Camera: disc(), RenderScale: 0.5, ScaleRange: blitless.ScaleRange{Min: 0.5, Max: 1}, Upscale: &post.TemporalUpscale{}})
	fresh := discError(pixeltest.Draw(t, pipe, frame, out))
	for i := range 40 {
		frame.Stacks[0].RenderScale = 0.5 + 0.07*float32(i%5)
		pixeltest.Check(t, pipe.Render(frame, out))
	}
	frame.Stacks[0].RenderScale = 0.5
	if ripe := discError(pixeltest.Draw(t, pipe, frame, out)); ripe > fresh/2 {
		t.Errorf("after a changing scale the picture is off by %.2f codes, and with no history by %.2f", ripe, fresh)
	}
}

// In a range the textures are larger than the picture, which is of odd size here.
func TestAScaleRangeDoesNotChangeAMovingPicture(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev := gputest.Device(t)
		film := func(scales blitless.ScaleRange) (pic *blitless.Picture) {
			stack.Camera, stack.RenderScale, stack.ScaleRange = yard(), 0.61, scales
			pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, 160, 91)
			for range 6 {
				stack.Camera.Lens.View = mgl32.HomogRotate3DY(0.004).Mul4(stack.Camera.Lens.View)
				pic = pixeltest.Draw(t, pipe, frameOf(stack), out)
			}
			return pic
		}
		pixeltest.Same(t, film(blitless.ScaleRange{Min: 0.5, Max: 1}), film(blitless.ScaleRange{}), 1, 1)
	})
}

func TestSharpnessSteepensAnEdgeWithoutRinging(t *testing.T) {
	dev := gputest.Device(t)
	steepest := func(sharpness float32) (step float64) {
		stack := blitless.Stack{Camera: painted("vec4(vec3(0.2 + 0.4 * smoothstep(6.0, 10.0, 16.0 * uv.x)), 1.0)"), Antialias: &post.TAA{Sharpness: sharpness}}
		pic := settle(t, pixeltest.Pipeline(t, dev), frameOf(stack), linearOutput(t, dev, 16, 4), 16)
		for x := range 15 {
			near(t, "a pixel", red(pic, x, 2), 0.4, 0.201)
			step = max(step, red(pic, x+1, 2)-red(pic, x, 2))
		}
		return step
	}
	if soft, sharp := steepest(0), steepest(1); sharp < 1.08*soft {
		t.Errorf("the steepest step is %.3f with sharpness, and %.3f without", sharp, soft)
	}
}

func TestAStillThinLampKeepsItsLightAndDoesNotFlicker(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev, texel := gputest.Device(t), 1/cmp.Or(stack.RenderScale, 1)
		pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, 24, 24)
		for _, tt := range []struct {
			width, height, x float32 // in texels of the scene
			color            rgb
		}{
			{1.5, 8, 0, grey(20)}, {1.5, 8, 0.5, grey(20)}, {1, 8, 0.2, rgb{200, 0, 0}}, {0.4, 8, 0.4, grey(20)}, {2.5, 8, 0.3, grey(50)}, {1, 1, 0.3, grey(40)},
		} {
			lamp := card(tt.width*texel, tt.height*texel, tt.color).At(tt.x*texel, 0.3*texel, -5)
			stack.Camera = blitless.Camera{Draw: scene.New(lamp), Lens: blitless.Lens{OrthoHeight: 24}}
			pipe.ResetHistory()
			settle(t, pipe, frameOf(stack), out, 64)
			want, least, most := tt.color[0]*float64(tt.width*tt.height*texel*texel), math.Inf(1), 0.0
			for range 32 {
				share := haloOf(pixeltest.Draw(t, pipe, frameOf(stack), out)).light / want
				least, most = min(least, share), max(most, share)
			}
			if least < 0.6 || most > 1.2 || most-least > 0.2*most {
				t.Errorf("%+v keeps between %.2f and %.2f of its light", tt, least, most)
			}
		}
	})
}

func TestABrightEdgeIsSmooth(t *testing.T) {
	dev, edge := gputest.Device(t), slantedEdge{slope: 4}
	stack := blitless.Stack{Camera: painted("vec4(vec3(96.0 * uv.y < 8.0 + 6.0 * uv.x ? 50.0 : 0.0), 1.0)"), Color: blitless.HDRColor, Antialias: &post.TAA{}}
	pic := settle(t, pixeltest.Pipeline(t, dev), frameOf(stack), output(t, dev, edgeSide, edgeSide), 48)
	jag, _ := edge.quality(func(along, across int) float64 { return red(pic, along, across) })
	near(t, "the edge's wander, which is 0.29 without anti-aliasing,", jag, 0, 0.15)
}

// Shadows move over ground that does not, so they have no motion vectors.
func TestARunningShadowNeitherFadesNorStreaks(t *testing.T) {
	const ground = "(0.4 + 0.08 * sin(110.0 * uv.x + 2.0 * sin(60.0 * uv.y)) + 0.08 * sin(130.0 * uv.y))"
	const light = "mix(0.25, 1.0, smoothstep(-0.5, 0.5, abs(64.0 * uv.x + 8.0 * uv.y - leg.x) - 0.5 * leg.y))"
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev, texel := gputest.Device(t), 1/cmp.Or(stack.RenderScale, 1)
		pipe, out := pixeltest.Pipeline(t, dev), linearOutput(t, dev, stageSize, stageSize)
		var leg mgl32.Vec2 // its place and its width
		stack.Camera = camera(&painter{"vec4(vec3(" + ground + " * " + light + "), 1.0)", []blitless.Param{blitless.Vec2("leg", &leg)}})
		for _, tt := range []struct{ width, speed float32 }{{2, 1}, {2, 3}, {4, 0.5}, {4, 2}} {
			leg = mgl32.Vec2{48, tt.width * texel}
			want := render(t, dev, out, blitless.Stack{Camera: stack.Camera, RenderScale: 2})
			var pic *blitless.Picture
			pipe.ResetHistory()
			for left := float32(30); left >= 0; left-- {
				leg[0] = 48 - tt.speed*texel*left
				pic = pixeltest.Draw(t, pipe, frameOf(stack), out)
			}
			// Both are shares of all the light that the shadow takes away.
			var faded, streaked float64
			taken := 0.4 * 0.75 * float64(leg[1]) * stageSize
			for y := range stageSize {
				for x := range stageSize {
					excess := (red(pic, x, y) - red(want, x, y)) / taken
					if offset := float32(x) + 0.5 + (float32(y)+0.5)/8 - 48; offset < -leg[1]/2 {
						streaked -= excess
					} else if offset < leg[1]/2 {
						faded += excess
					}
				}
			}
			if faded > 0.25 || streaked > 1.0/3 {
				t.Errorf("%+v: the shadow loses %.2f of its darkness, and leaves %.2f of it behind", tt, faded, streaked)
			}
		}
	})
}

func TestEffectsThatReadDepthDoNotShimmer(t *testing.T) {
	eachTemporal(t, func(t *testing.T, stack blitless.Stack) {
		dev := gputest.Device(t)
		pipe, out := pixeltest.Pipeline(t, dev), output(t, dev, 160, 120)
		stack.Camera = yard()
		stack.Post = effects(&blitless.Toggle{Effect: &post.AmbientOcclusion{Intensity: 1}, On: true}, fastLens(), &post.Tonemap{})
		before := settle(t, pipe, frameOf(stack), out, 32)
		for range 4 {
			pic := pixeltest.Draw(t, pipe, frameOf(stack), out)
			pixeltest.Same(t, pic, before, 4, 0.995)
			before = pic
		}
	})
}
