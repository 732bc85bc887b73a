package framefile

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/scene"
)

// A camera is one of a model's, one that is placed, or one that frames a model.
type camera struct {
	node             *node
	name             string
	at, lookAt       mgl32.Vec3
	lens             blitless.Lens // without its view
	yaw, pitch, zoom float32
	orbit            float32 // degrees a second
}

func cameraValue(place **camera) value {
	c := &camera{zoom: 1}
	framing := []string{"yaw", "pitch", "zoom"}
	return object(
		key("name", words(&c.name), "The name or the number, from 0, of one of the model's cameras.").without(append(framing, "at", "orbit")...),
		key("at", position(&c.at), "Where the camera stands.").without(framing...),
		key("lookAt", position(&c.lookAt), "What it looks at: the model's middle, or else the origin, unless it is given.").with("at"),
		key("fov", number(&c.lens.FOV, span{0.01, 179}), "From top to bottom, in degrees; 60 unless it is given.").with("at").without("orthoHeight"),
		key("orthoHeight", number(&c.lens.OrthoHeight, positive), "Makes it orthographic, and is how much it sees from top to bottom.").with("at"),
		key("near", number(&c.lens.Near, positive), "The nearest distance that it sees."),
		key("far", number(&c.lens.Far, positive), "The farthest."),
		key("yaw", number(&c.yaw, anyNumber), "Frames the model from this many degrees round from its front, towards +X."),
		key("pitch", number(&c.pitch, span{-90, 90}), "Frames the model from this many degrees above."),
		key("zoom", number(&c.zoom, span{0.01, 100}), "Frames the model from this many times nearer."),
		key("orbit", number(&c.orbit, anyNumber), "Circles what it looks at, in degrees a second."),
	).then(func(n *node) error {
		c.node, *place = n, c
		return nil
	}).shared("camera")
}

// chooses reports whether the camera says where it stands. Otherwise it only
// moves the clip planes of the one that would be there without it.
func (c *camera) chooses() bool {
	return c != nil && slices.ContainsFunc([]string{"name", "at", "yaw", "pitch", "zoom", "orbit"}, c.node.has)
}

// aim sets a lens, and keeps it moving. The camera and the world may be nil.
func (l *loader) aim(lens *blitless.Lens, c *camera, world *scene.Scene, aspect float32) (err error) {
	switch {
	case c == nil && world == nil:
		return nil
	case !c.chooses() && world != nil:
		if c = cmp.Or(c, &camera{}); len(world.Cameras()) > 0 {
			return l.follow(lens, c, world, world.Cameras()[0])
		}
		*lens, err = world.Lens(aspect)
		c.clip(lens)
		return err
	case !c.node.has("at") && world == nil:
		return c.node.errorf(`there is no model to frame, so it needs "at"`)
	case c.node.has("name"):
		cameras := world.Cameras()
		i, err := named(cameras, func(n *scene.Node) string { return cmp.Or(n.Name, n.Camera.Name) }, c.name, "camera")
		if err == nil {
			err = l.follow(lens, c, world, cameras[i])
		}
		return c.node.blame(err)
	}

	var bounds scene.Bounds
	if world != nil {
		if bounds, err = world.AnimatedBounds(); err != nil {
			return err
		}
	}
	if bounds.Empty() {
		bounds = scene.Bounds{}
	}
	pivot := bounds.Center()
	if c.node.has("lookAt") {
		pivot = c.lookAt
	}
	if !c.node.has("at") {
		*lens = c.frame(bounds, aspect)
	} else if *lens, err = c.place(bounds, pivot); err != nil {
		return c.node.blame(err)
	}
	c.clip(lens)

	if view := lens.View; c.orbit != 0 {
		l.file.movers = append(l.file.movers, func(seconds float32) {
			degrees := math.Mod(float64(c.orbit)*float64(seconds), 360)
			turn := mgl32.HomogRotate3DY(mgl32.DegToRad(float32(-degrees)))
			lens.View = view.Mul4(mgl32.Translate3D(pivot.Elem())).Mul4(turn).Mul4(mgl32.Translate3D(pivot.Mul(-1).Elem()))
		})
	}
	return nil
}

func (c *camera) clip(lens *blitless.Lens) {
	lens.Near, lens.Far = cmp.Or(c.lens.Near, lens.Near), cmp.Or(c.lens.Far, lens.Far)
}

// share gives an overlay the base camera, with clip planes of its own.
func (l *loader) share(lens *blitless.Lens, c *camera, base *blitless.Lens) {
	l.file.movers = append(l.file.movers, func(float32) {
		*lens = *base
		c.clip(lens)
	})
}

// follow ties a lens to a model's own camera, which its animation may move.
func (l *loader) follow(lens *blitless.Lens, c *camera, world *scene.Scene, holder *scene.Node) (err error) {
	*lens, err = world.LensOf(holder)
	c.clip(lens)
	if len(world.Animations) > 0 {
		l.file.movers = append(l.file.movers, func(float32) {
			// While its node is scaled to nothing, the camera stays where it was.
			if now, err := world.LensOf(holder); err == nil {
				*lens = now
				c.clip(lens)
			}
		})
	}
	return err
}

func (c *camera) place(bounds scene.Bounds, target mgl32.Vec3) (blitless.Lens, error) {
	if c.at.Sub(target).Len() == 0 {
		return blitless.Lens{}, errors.New(`it stands on the point that it looks at; change "at" or "lookAt"`)
	}
	lens := c.lens
	lens.View = blitless.LookAt(c.at, target).View
	// Models come in any unit, so the planes follow the model's size.
	if radius := bounds.Size().Len() / 2; radius > 0 {
		distance := c.at.Sub(target).Len()
		lens.Far = 4 * (distance + target.Sub(bounds.Center()).Len() + radius)
		lens.Near = min(distance/100, radius/1000+distance/1000)
	}
	return lens, nil
}

func (c *camera) frame(bounds scene.Bounds, aspect float32) blitless.Lens {
	yaw, pitch := bounds.BestSide()
	if c.node.has("yaw") {
		yaw = float32(math.Mod(float64(c.yaw), 360))
	}
	if c.node.has("pitch") {
		pitch = c.pitch
	}
	distanceOf := func(lens blitless.Lens) float32 { return -lens.View.Mul4x1(bounds.Center().Vec4(1)).Z() }
	lens := bounds.Frame(aspect, yaw, pitch)
	distance := distanceOf(lens)
	for turn := float32(0); c.orbit != 0 && turn < 360; turn += 10 {
		distance = max(distance, distanceOf(bounds.Frame(aspect, turn, pitch)))
	}
	distance /= c.zoom
	lens.View = mgl32.Translate3D(0, 0, distanceOf(lens)-distance).Mul4(lens.View)
	lens.Near, lens.Far = min(lens.Near, distance/20), lens.Far+distance
	return lens
}
