package ui_test

import (
	"image"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/ui"
	"github.com/go-gl/mathgl/mgl32"
)

var (
	wallSize   = image.Pt(256, 128)
	barPattern = checker(image.Pt(256, 16))
)

// barBehindWall has a red wall at distance 5 over the left half, and a bar across rows 56 to 71.
func barBehindWall(anchor ui.World) *blitless.Frame {
	var list ui.List
	list.PushWorld(anchor)
	list.Image(ui.Image{Box: ui.Box{Anchor: ui.Center}, Source: barPattern})
	list.Pop()
	frame := over(blue, &list)
	frame.Stacks[0].RenderScale = 0.5
	frame.Stacks[0].Camera.Draw = pixeltest.NewBoxes(pixeltest.Box{Rect: blitless.Viewport{X: -1, Y: -1, Width: 1.5, Height: 3}, Color: red, Distance: 5})
	return frame
}

func ahead(distance float32) ui.World {
	return ui.World{Position: mgl32.Vec3{0, 0, -distance}, Occluded: true}
}

func expectHiddenBar(t *testing.T, pic *blitless.Picture) {
	t.Helper()
	pixeltest.Expect(t, pic, image.Rect(0, 56, 126, 72), redCodes, 0)
	pixeltest.ExpectFunc(t, pic, image.Rect(130, 56, 256, 72), pixeltest.CheckerCodes, 0)
}

func TestWallsHideSharpBars(t *testing.T) {
	eachWay(t, wallSize, func(t *testing.T, w *way) {
		expectHiddenBar(t, w.draw(barBehindWall(ahead(10))))
		for _, texture := range w.Plan().Textures {
			if texture.Format == gpu.Depth24 && texture.Size == wallSize {
				t.Errorf("%q is a depth buffer of native size", texture.Name)
			}
		}
		biased, unhidden := ahead(10), ahead(10)
		biased.Bias, unhidden.Occluded = 6, false
		for _, anchor := range []ui.World{ahead(2), biased, unhidden} {
			pixeltest.ExpectFunc(t, w.draw(barBehindWall(anchor)), image.Rect(0, 56, 256, 72), pixeltest.CheckerCodes, 0)
		}
	})
}

func TestWallsHideBarsWithAnyScene(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		r := newRig(t, dev, wallSize.X, wallSize.Y)
		for name, change := range map[string]func(*blitless.Stack){
			"MSAA":         func(s *blitless.Stack) { s.MSAA = 4 },
			"orthographic": func(s *blitless.Stack) { s.Camera.Lens.OrthoHeight = 4 },
			"scale range":  func(s *blitless.Stack) { s.ScaleRange = blitless.ScaleRange{Min: 0.5, Max: 1} },
			"full scale":   func(s *blitless.Stack) { s.RenderScale = 1 },
		} {
			t.Run(name, func(t *testing.T) {
				frame := barBehindWall(ahead(10))
				change(&frame.Stacks[0])
				expectHiddenBar(t, r.draw(frame))
			})
		}
	})
}

func TestJitterNeverMovesAnchoredUI(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		r, frame := newRig(t, dev, wallSize.X, wallSize.Y), barBehindWall(ahead(10))
		frame.Stacks[0].Antialias = &post.TAA{}
		for range 16 {
			pic := r.draw(frame)
			pixeltest.Expect(t, pic, image.Rect(0, 56, 122, 72), redCodes, 0) // the scene's own edge is softer
			pixeltest.ExpectFunc(t, pic, image.Rect(130, 56, 256, 72), pixeltest.CheckerCodes, 0)
			for x := 122; x < 126; x++ {
				if c := pixeltest.Codes(pic, x, 61-x%2); c[1] != 0 {
					t.Fatalf("the bar shows through the wall in column %d: %v", x, c)
				}
			}
		}
		frame.Stacks[0].Overlays[0].Draw.(*ui.List).Reset()
		pixeltest.Expect(t, r.draw(frame), image.Rect(140, 56, 256, 72), blueCodes, 0) // no trail
	})
}

func TestAnchorsFollowTheCamera(t *testing.T) {
	var list ui.List
	list.PushWorld(ui.World{Position: mgl32.Vec3{1, 0.5, -4}})
	list.Rect(ui.Rect{Box: ui.Box{Width: 2, Height: 2, Anchor: ui.Center}, Color: green})
	r, frame := newRig(t, gputest.Device(t), 64, 32), over(black, &list)
	s := &frame.Stacks[0]
	// With 90 degrees over 32 rows, a unit at distance d is 16/d pixels.
	for _, tt := range []struct {
		name  string
		eye   mgl32.Vec3
		scene image.Point
		at    image.Point // zero if it is not drawn
	}{
		{name: "from the origin", at: image.Pt(36, 14)},
		{name: "from nearer", eye: mgl32.Vec3{0, 0, -3}, at: image.Pt(48, 8)},
		{name: "from beyond it", eye: mgl32.Vec3{0, 0, -8}},
		{name: "past the far plane", eye: mgl32.Vec3{0, 0, 2000}},
		{name: "in a letterbox of half the height", scene: image.Pt(32, 8), at: image.Pt(34, 15)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s.Camera.Lens, s.SceneSize = blitless.LookAt(tt.eye, tt.eye.Sub(mgl32.Vec3{0, 0, 1})), tt.scene
			s.Camera.Lens.FOV = 90
			pixeltest.ExpectFunc(t, r.draw(frame), image.Rect(0, 0, 64, 32), func(x, y int) [4]int {
				if tt.at != (image.Point{}) && image.Pt(x, y).Sub(tt.at).In(image.Rect(-1, -1, 1, 1)) {
					return greenCodes
				}
				return gray(0)
			}, 0)
		})
	}
}

func TestWallsHideNativeGeometry(t *testing.T) {
	eachWay(t, wallSize, func(t *testing.T, w *way) {
		frame := barBehindWall(ahead(10))
		bar := pixeltest.NewBoxes(pixeltest.Box{Pixels: image.Rect(0, 56, 256, 72), Color: white, Checkered: true, Distance: 10})
		frame.Stacks[0].Overlays[0] = blitless.Overlay{Draw: bar, KeepDepth: true}
		desc := w.out.Target.Desc()
		desc.Depth = w.route == blitless.BackBufferRoute
		w.out = pixeltest.Output(t, w.dev, desc)
		expectHiddenBar(t, w.draw(frame))
	})
}
