package scene

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// glassArea is how much of the picture the glass in sight can show. Only that much
// is copied and blurred, so a small gem costs little. The rest of those textures is undefined.
type glassArea struct {
	low, high mgl32.Vec2 // fractions of the view, from its top-left
	lastLevel int        // the blurriest that is read, or zero
}

// findGlassArea takes the glass in sight, and the size of the picture behind it.
func (c *camera) findGlassArea(glass []queued, size image.Point) glassArea {
	toClip := c.view.Projection.Mul4(c.toView)
	a, blur := glassArea{low: mgl32.Vec2{1, 1}}, float32(0)
	for _, e := range glass {
		low, high := mgl32.Vec2{-1, -1}, mgl32.Vec2{1, 1}
		if exits, known := e.item.exitBox(&c.origin); known {
			low, high = clipBounds(&exits, &toClip)
		}
		a.low = mgl32.Vec2{lesser(a.low[0], 0.5+low[0]/2), lesser(a.low[1], 0.5-high[1]/2)}
		a.high = mgl32.Vec2{greater(a.high[0], 0.5+high[0]/2), greater(a.high[1], 0.5-low[1]/2)}
		blur = greater(blur, e.item.batch.material.mostBlur)
	}
	if c.glass.blurLevels > 0 {
		// This follows sceneSeenThrough, whose logarithm may round upwards.
		level := int(float64(blur)*math.Log2(float64(size.X)) + 0.01)
		a.lastLevel = min(max(level, firstBlurLevel)+1, c.glass.blurLevels)
	}

	// The filters of all the passes reach under six texels of the last level between them.
	margin := float32(int(6) << a.lastLevel)
	for axis, length := range [...]int{size.X, size.Y} {
		a.low[axis] = clampShare(a.low[axis] - margin/float32(length))
		a.high[axis] = clampShare(a.high[axis] + margin/float32(length))
	}
	return a
}

// exitBox returns a box round all the points where a ray from the eye can leave a
// transmissive item. That is not known if a hook or a skin can change the ray's length.
func (it *item) exitBox(origin *mgl32.Vec3) (b box, known bool) {
	b, m := it.boxFrom(origin), it.batch.material
	if m.thickness == 0 {
		return b, true
	}
	world := &it.node.world
	path := m.thickness * mgl32.Vec3{world.columnLength(0), world.columnLength(1), world.columnLength(2)}.Len()
	b.half = b.half.Add(mgl32.Vec3{path, path, path})
	return b, m.hooks == nil && it.batch.posing&withSkin == 0
}

// in returns the area's pixels in a texture of some size.
func (a glassArea) in(size image.Point) image.Rectangle {
	w, h := float32(size.X), float32(size.Y)
	return image.Rect(int(a.low[0]*w)-1, int(a.low[1]*h)-1, int(a.high[0]*w)+2, int(a.high[1]*h)+2).Intersect(image.Rectangle{Max: size})
}

// inAtlas returns where the area lies in one level's part of the atlas of blurs.
func (a glassArea) inAtlas(level int) glassArea {
	size := 2 / float32(int(1)<<level)
	corner := mgl32.Vec2{1 - 2*size, 0}
	a.low, a.high = corner.Add(a.low.Mul(size)), corner.Add(a.high.Mul(size))
	return a
}
