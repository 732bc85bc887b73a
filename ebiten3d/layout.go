package ebiten3d

import "github.com/hajimehoshi/ebiten/v2"

// DisplayScale returns how many of the display's pixels make one of the window's
// units. Under [NativeLayout], it is the scale for a UI.
func DisplayScale() float32 { return float32(ebiten.Monitor().DeviceScaleFactor()) }

// NativeLayout, embedded in a game, gives its screen one pixel for each of the
// display's, so that Ebitengine does not resample the picture. Positions of the
// cursor and of touches are then in those pixels too.
type NativeLayout struct{}

// LayoutF implements [ebiten.LayoutFer].
func (NativeLayout) LayoutF(width, height float64) (float64, float64) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	return width * scale, height * scale
}

// Layout completes [ebiten.Game]. Ebitengine calls LayoutF in its place.
func (l NativeLayout) Layout(width, height int) (int, int) {
	w, h := l.LayoutF(float64(width), float64(height))
	return int(w), int(h)
}
