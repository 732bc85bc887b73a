package gltf

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/blitless/blitless/scene"
)

var properties = map[string]struct {
	property scene.Property
	element  string
}{
	"translation": {scene.Translation, "VEC3"}, "rotation": {scene.Rotation, "VEC4"},
	"scale": {scene.Scale, "VEC3"}, "weights": {scene.Weights, "SCALAR"},
}

var interpolations = map[string]scene.Interpolation{
	"": scene.Linear, "LINEAR": scene.Linear, "STEP": scene.Step, "CUBICSPLINE": scene.CubicSpline,
}

// channelArrays is a channel before its keys are decoded.
type channelArrays struct {
	scene.Channel
	index         int
	times, values *array
}

// animations gives s every clip of the file, so that indices match the file's.
func (l *loader) animations(s *scene.Scene) error {
	s.Animations = make([]*scene.Animation, len(l.doc.Animations))
	for i := range l.doc.Animations {
		src := &l.doc.Animations[i]
		var channels []channelArrays
		for j := range src.Channels {
			c, err := l.channel(src, &src.Channels[j])
			if err != nil {
				return within("animations", i, within("channels", j, err))
			}
			if c.index = j; c.Node != nil {
				channels = append(channels, c)
			}
		}
		l.arrayJobs = append(l.arrayJobs, func() (err error) {
			s.Animations[i], err = decodeAnimation(src.Name, channels)
			return within("animations", i, err)
		})
	}
	return nil
}

// channel leaves the node nil if the channel drives an extension's property, or
// a node of another scene.
func (l *loader) channel(clip *animation, src *channel) (c channelArrays, err error) {
	target, known := properties[strings.ToLower(src.Target.Path)]
	if !known || src.Target.Node == nil {
		return c, nil
	}
	if _, err := lookup("nodes", l.doc.Nodes, *src.Target.Node); err != nil {
		return c, err
	}
	c.Node, c.Property = l.nodes[*src.Target.Node], target.property
	if c.Node == nil {
		return c, nil
	}
	if c.Node.Matrix != nil && c.Property != scene.Weights {
		return c, fmt.Errorf("nodes[%d] has a matrix, so its %s cannot be animated", *src.Target.Node, src.Target.Path)
	}
	keys, err := lookup("samplers", clip.Samplers, src.Sampler)
	if err != nil {
		return c, err
	}
	if c.Interpolation, known = interpolations[strings.ToUpper(keys.Interpolation)]; !known {
		return c, fmt.Errorf("samplers[%d]: interpolation %q is not LINEAR, STEP or CUBICSPLINE", src.Sampler, keys.Interpolation)
	}
	if c.times, err = l.array(keys.Input, "SCALAR"); err != nil {
		return c, within("samplers", src.Sampler, under("input", err))
	}
	if c.values, err = l.array(keys.Output, target.element); err != nil {
		return c, within("samplers", src.Sampler, under("output", err))
	}
	// Shared keys take no more room, but each channel's are checked anew. Paying
	// a byte for each keeps that time within the budget.
	return c, l.bytes.spend(int64(c.times.count + c.values.count*c.values.width))
}

func decodeAnimation(name string, arrays []channelArrays) (*scene.Animation, error) {
	channels := make([]scene.Channel, len(arrays))
	for i, c := range arrays {
		var timesErr, valuesErr error
		c.Times, timesErr = c.times.floats()
		c.Values, valuesErr = c.values.floats()
		if err := cmp.Or(timesErr, valuesErr); err != nil {
			return nil, within("channels", c.index, err)
		}
		channels[i] = c.Channel
	}
	return scene.NewAnimation(name, channels...)
}
