package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
)

// Cameras returns the nodes that hold a camera, in the order of the tree.
func (s *Scene) Cameras() (nodes []*Node) {
	for n := range descend(s.Nodes) {
		if n.Camera != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Lens returns the scene's first camera as it now stands. Without one, it
// returns a lens that shows the whole scene, wherever [Scene.Play] takes it, in
// a view of the given width over height.
func (s *Scene) Lens(aspect float32) (blitless.Lens, error) {
	if cameras := s.Cameras(); len(cameras) > 0 {
		return s.LensOf(cameras[0])
	}
	if err := check.Range("scene: the aspect ratio", aspect, 1.0/blitless.MaxSide, blitless.MaxSide); err != nil {
		return blitless.Lens{}, err
	}
	bounds, err := s.AnimatedBounds()
	yaw, pitch := bounds.BestSide()
	return bounds.Frame(aspect, yaw, pitch), err
}

// LensOf returns what a node's camera sees as the node now stands. The node's scale is ignored.
func (s *Scene) LensOf(n *Node) (blitless.Lens, error) {
	world, err := s.TransformOf(n)
	if err != nil {
		return blitless.Lens{}, err
	}
	if n.Camera == nil {
		return blitless.Lens{}, n.blame(errors.New("it has no Camera"))
	}
	c, eye, back := n.Camera, world.Col(3), unit(world.Col(2).Vec3())
	right := unit(unit(world.Col(1).Vec3()).Cross(back))
	if err := c.Check(); err != nil {
		return blitless.Lens{}, n.blame(fmt.Errorf("camera: %w", err))
	}
	if right == (mgl32.Vec3{}) {
		return blitless.Lens{}, n.blame(errors.New("its scale is zero, so its camera has no direction"))
	}
	view := mgl32.Mat3FromRows(right, back.Cross(right), back).Mat4().Mul4(mgl32.Translate3D(-eye[0], -eye[1], -eye[2]))
	// A Lens takes zero for its defaults. These round to no near plane and no far one.
	near, far := cmp.Or(c.Near, c.Far/(1<<26)), cmp.Or(c.Far, c.Near*(1<<26))
	return blitless.Lens{View: view, FOV: c.FieldOfView, OrthoHeight: c.Height, Near: near, Far: far}, nil
}

// Bounds returns a box round the parts that are not hidden, as they now stand.
// It is loose round parts that are turned, skinned or morphed.
func (s *Scene) Bounds() (Bounds, error) {
	bounds := noBounds
	if err := s.layout.update(s.Nodes, false); err != nil {
		return bounds, err
	}
	for i := range s.layout.items {
		bounds.addBox(&s.layout.items[i].box)
	}
	return bounds, nil
}

// AnimatedBounds also holds the poses that [Scene.Play] passes through, and leaves the present one as it is.
func (s *Scene) AnimatedBounds() (Bounds, error) {
	bounds, err := s.Bounds()
	var duration float64
	saved := map[*Node]Node{}
	for _, a := range s.Animations {
		duration = max(duration, a.Duration())
		for _, c := range a.channels {
			saved[c.Node] = Node{Translation: c.Node.Translation, Rotation: c.Node.Rotation, Scale: c.Node.Scale, Weights: slices.Clone(c.Node.Weights)}
		}
	}
	const poses = 24
	for i := 0; i < poses && len(saved) > 0 && err == nil; i++ {
		s.Play(duration * float64(i) / poses)
		var posed Bounds
		posed, err = s.Bounds()
		bounds.add(&posed.Min, &posed.Max)
	}
	for n, was := range saved {
		n.Translation, n.Rotation, n.Scale = was.Translation, was.Rotation, was.Scale
		copy(n.Weights, was.Weights)
	}
	return bounds, err
}

// BestSide returns angles for [Bounds.Frame]. It faces a flat thing, and otherwise shows three sides, mostly the front.
func (b Bounds) BestSide() (yaw, pitch float32) {
	size := b.Size()
	flat := func(axis int) bool { return size[axis] <= 0.12*min(size[(axis+1)%3], size[(axis+2)%3]) }
	switch {
	case flat(2):
		return 0, 0
	case flat(1):
		return 0, 55
	case size[2] > 2*size[0]: // long, as an animal or a vehicle is
		return 60, 15
	}
	return 25, 15
}

// Frame returns a lens that the box just fits, in a view of the given width
// over height. With both angles zero it looks along -Z, at a glTF model's
// front. Yaw takes it round towards +X, and pitch up, in degrees.
func (b Bounds) Frame(aspect, yaw, pitch float32) blitless.Lens {
	const fov, filled = 35, 0.9
	whole := b.box()
	if b.Empty() {
		whole = box{}
	}
	if whole.half.Len() == 0 {
		whole.half = mgl32.Vec3{1, 1, 1}
	}
	turn := mgl32.Rotate3DX(mgl32.DegToRad(pitch)).Mul3(mgl32.Rotate3DY(mgl32.DegToRad(-yaw)))
	sin, cos := sincos(mgl32.DegToRad(fov / 2.0))
	slope, radius := filled*sin/cos, whole.half.Len()
	var distance, nearest float32
	for i := range 8 {
		p := turn.Mul3x1((&box{half: whole.half}).corner(i))
		distance, nearest = max(distance, p[2]+max(abs(p[0])/aspect, abs(p[1]))/slope), max(nearest, p[2])
	}
	distance = max(distance, nearest+radius/4)
	center := whole.center
	view := mgl32.Translate3D(0, 0, -distance).Mul4(turn.Mat4()).Mul4(mgl32.Translate3D(-center[0], -center[1], -center[2]))
	// The planes leave room to orbit and zoom.
	return blitless.Lens{View: view, FOV: fov, Near: radius / 20, Far: distance + 50*radius}
}

// LimitLights dims all the lights alike if they would burn the scene out.
// Files often give real lux and candela, which need an exposure to match;
// call it for a model that you know nothing of. It returns the factor.
func (s *Scene) LimitLights() (float32, error) {
	bounds, err := s.Bounds()
	if err != nil || bounds.Empty() {
		return 1, err
	}
	var lux float32
	radius := bounds.Size().Len() / 2
	for kind, lights := range s.layout.lights {
		for _, l := range lights {
			strength := max(l.color[0], l.color[1], l.color[2])
			if LightKind(kind) != Directional {
				// What lies right beside a lamp may well burn out.
				distance2 := max(l.position.Sub(bounds.Center()).LenSqr(), radius*radius, 1e-12)
				strength *= max(1-distance2*distance2*l.inverseRange*l.inverseRange, 0) / distance2
			}
			lux += strength
		}
	}
	const tooBright, bright = 8 * math.Pi, math.Pi
	if lux <= tooBright {
		return 1, nil
	}
	dimmed := map[*Light]bool{nil: true}
	for n := range descend(s.Nodes) {
		if !dimmed[n.Light] {
			n.Light.Intensity, dimmed[n.Light] = n.Light.Intensity*bright/lux, true
		}
	}
	return bright / lux, nil
}
