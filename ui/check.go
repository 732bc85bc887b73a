package ui

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/internal/check"
)

// setting is a number with the name that a message gives it.
type setting struct {
	name  string
	value float32
}

// checkFrom refuses the first setting that is below least, infinite or NaN.
func checkFrom(least float32, rule string, settings ...setting) error {
	for _, s := range settings {
		if !(s.value >= least && s.value <= math.MaxFloat32) {
			return refusal(s.name, s.value, rule)
		}
	}
	return nil
}

func refusal(name string, value float32, rule string) error {
	return fmt.Errorf("%s is %v; it must be %s", name, value, rule)
}

func checkFinite(settings ...setting) error {
	return checkFrom(-math.MaxFloat32, "a finite number", settings...)
}

func checkSizes(settings ...setting) error {
	return checkFrom(0, "a finite number, and not negative", settings...)
}

func (b *Box) check() error {
	// Thousands of boxes pass here in a frame, and one sum clears nearly all.
	sum := b.X + b.Y + b.Width + b.Height + b.Anchor.X + b.Anchor.Y + b.Stretch[0] + b.Stretch[1]
	if sum-sum == 0 && b.Width >= 0 && b.Height >= 0 && b.Stretch[0] >= 0 && b.Stretch[1] >= 0 {
		return nil
	}
	size := func(name string, size, stretch float32) error {
		if stretch > 0 {
			return checkFinite(setting{name, size})
		}
		return checkSizes(setting{name, size})
	}
	return cmp.Or(
		checkFinite(setting{"X", b.X}, setting{"Y", b.Y}, setting{"Anchor", b.Anchor.X}, setting{"Anchor", b.Anchor.Y}),
		checkSizes(setting{"Stretch", b.Stretch[0]}, setting{"Stretch", b.Stretch[1]}),
		size("Width", b.Width, b.Stretch[0]), size("Height", b.Height, b.Stretch[1]),
	)
}

func (r *Rect) check() error {
	return cmp.Or(
		r.Box.check(), check.Color("Color", r.Color), check.Color("OutlineColor", r.OutlineColor),
		checkSizes(setting{"Radius", r.Radius}, setting{"Outline", r.Outline}, setting{"Blur", r.Blur}),
	)
}

func (m *Image) check(size image.Point) error {
	switch s := m.Slice; {
	case m.Part.Empty() || !m.Part.In(image.Rectangle{Max: size}):
		return fmt.Errorf("its Part %v is empty, or not within the %dx%d source", m.Part, size.X, size.Y)
	case min(s.Left, s.Top, s.Right, s.Bottom) < 0 || s.Left >= m.Part.Dx()-s.Right || s.Top >= m.Part.Dy()-s.Bottom:
		return fmt.Errorf("its Slice %v is negative, or leaves no middle in %dx%d texels", s, m.Part.Dx(), m.Part.Dy())
	case s != Insets{} && m.Radius != 0:
		return errors.New("it has both Slice and Radius; round the corners in the picture itself")
	}
	return cmp.Or(m.Box.check(), check.Color("Tint", m.Tint), checkSizes(setting{"Radius", m.Radius}))
}

func (g *Group) check() error {
	if !(g.Fade >= 0 && g.Fade <= 1) {
		return refusal("Fade", g.Fade, "from 0 to 1")
	}
	return g.Box.check()
}

func (w *World) check() error {
	p := w.Position
	return checkFinite(setting{"Position", p[0]}, setting{"Position", p[1]}, setting{"Position", p[2]}, setting{"Bias", w.Bias})
}

// sizeOf returns the size of a source that a list can show.
func sizeOf(source blitless.Source) (image.Point, error) {
	switch s := source.(type) {
	case *blitless.Image:
		if s != nil && s.Slices > 0 {
			return image.Point{}, errors.New("its Source is a volume")
		} else if s != nil {
			return s.Size, s.Validate()
		}
	case *blitless.RenderTexture:
		if s != nil {
			return s.Size, nil
		}
	case *blitless.External:
		if s != nil && s.Texture != nil {
			return s.Texture.Desc().Size, nil
		}
	case blitless.Texture:
		return image.Point{}, errors.New("its Source is a handle, which lasts for one recording only; draw to a RenderTexture")
	}
	return image.Point{}, errors.New("its Source is nil")
}

// spriteBounds checks sprites, and returns the rectangle that holds them all.
func spriteBounds(sprites []Sprite) (bounds image.Rectangle, err error) {
	var checked *blitless.Image
	for i := range sprites {
		s := &sprites[i]
		if s.Image != checked || i == 0 {
			if _, err := sizeOf(s.Image); err != nil {
				return bounds, fmt.Errorf("sprite %d: %w", i+1, err)
			}
			checked = s.Image
		}
		if !s.Part.In(image.Rectangle{Max: s.Image.Size}) {
			return bounds, fmt.Errorf("sprite %d: its Part %v is not within its image", i+1, s.Part)
		}
		bounds = bounds.Union(s.box())
	}
	return bounds, nil
}

func (s *Sprite) box() image.Rectangle {
	return image.Rectangle{Min: s.At, Max: s.At.Add(s.Part.Size())}
}
