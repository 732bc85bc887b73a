package peers

import (
	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// Picture returns a scene like the peer benchmark's, for timing outside a
// browser: slanted tiles and bright lamps, under fine stripes if it is busy.
func Picture(busy bool) *blitless.Image {
	m := blitless.NewHDRImage(Size)
	for y := range Size.Y {
		for x := range Size.X {
			c := blitless.Gray(0.03)
			switch dx, dy := x%240-120, y%270-135; {
			case dx*dx+dy*dy < 14*14:
				c = blitless.Gray(12)
			case busy && (5*x+3*y)/16%4 == 1:
				c = blitless.Gray(0.14)
			case ((7*x+2*y)/1024+(7*y-2*x+4096)/1024)%2 == 1:
				c = blitless.Color{R: 0.25 + float32(x)/4096, G: 0.5, B: 0.75 - float32(y)/2048, A: 1}
			}
			m.Set(x, y, c)
		}
	}
	return m
}

// Panel returns a translucent image for the HUD.
func Panel() *blitless.Image {
	m := &blitless.Image{Size: PanelSize, Format: gpu.RGBA8}
	for range PanelSize.X * PanelSize.Y {
		m.Pix = append(m.Pix, 32, 96, 224, 160)
	}
	return m
}
