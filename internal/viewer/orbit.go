package viewer

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/scene"
)

// NotchesPerDoubling is how far [Viewer.Zoom] goes to halve the distance.
const NotchesPerDoubling = 6

const (
	steepest = 0.49 * math.Pi
	maxZoom  = 5 // doublings, either way
)

// An orbit moves cameras from where their frame puts them, so that those which
// are animated stay so.
type orbit struct {
	yaw, pitch float32   // radians
	zoom       float32   // doublings of the distance
	distances  []float32 // from each stack's camera to what it orbits
}

// Drag orbits the camera. The distances are in heights of the window.
func (v *Viewer) Drag(right, down float32) {
	v.orbit.yaw += math.Pi * right
	v.orbit.pitch += math.Pi * down
}

// Zoom moves the camera nearer by some notches of a mouse wheel.
func (v *Viewer) Zoom(notches float32) {
	v.orbit.zoom = mgl32.Clamp(v.orbit.zoom-notches/NotchesPerDoubling, -maxZoom, maxZoom)
}

func (o *orbit) apply(stacks []blitless.Stack, focus *mgl32.Vec3) {
	if o.yaw == 0 && o.pitch == 0 && o.zoom == 0 {
		return
	}
	for i := range stacks {
		camera := &stacks[i].Camera
		if i == len(o.distances) {
			o.distances = append(o.distances, focusDistance(camera, focus))
		}
		if onOutput(&stacks[i]) && o.distances[i] > 0 {
			o.move(&camera.Lens, o.distances[i])
		}
	}
}

// focusDistance is zero for a camera that shows no 3D scene.
func focusDistance(camera *blitless.Camera, focus *mgl32.Vec3) float32 {
	world, isScene := camera.Draw.(*scene.Scene)
	if !isScene {
		return 0
	}
	bounds, err := world.Bounds()
	if err != nil || bounds.Empty() { // drawing reports the error
		return 0
	}
	middle := bounds.Center()
	view, _ := camera.Lens.Matrices(1)
	// A camera within the scene may have its middle behind it.
	return max(-mgl32.TransformCoordinate(*cmp.Or(focus, &middle), view).Z(), bounds.Size().Len()/16)
}

func (o *orbit) move(lens *blitless.Lens, distance float32) {
	view, _ := lens.Matrices(1)
	elevation := float32(math.Asin(float64(mgl32.Clamp(view.At(2, 1), -1, 1))))
	o.pitch = mgl32.Clamp(o.pitch, min(-steepest-elevation, 0), max(steepest-elevation, 0))

	zoom, away := float32(math.Exp2(float64(o.zoom))), distance
	if lens.OrthoHeight *= zoom; lens.OrthoHeight == 0 {
		away *= zoom
	}
	upright := view.Col(1).Vec3().Normalize() // the world's +Y, as the camera sees it
	lens.View = mgl32.Translate3D(0, 0, -away).Mul4(mgl32.HomogRotate3DX(o.pitch)).Mul4(mgl32.HomogRotate3D(o.yaw, upright)).
		Mul4(mgl32.Translate3D(0, 0, distance)).Mul4(view)
	// The planes may have been fitted to the one side that the frame shows.
	lens.Near = min(cmp.Or(lens.Near, 0.1), away/50)
	lens.Far = cmp.Or(lens.Far, 1000) + distance + away
}
