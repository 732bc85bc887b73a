package valley

import (
	"image"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/ui"
	"github.com/blitless/blitless/ui/text"
)

// menu is which one is open. The game stands still while any is.
type menu uint8

const (
	noMenu menu = iota
	pauseMenu
	settingsMenu
	endMenu
)

var (
	white, gold = rgb(0xffffff), rgb(0xffd860)
	shade       = blitless.SRGB8(14, 20, 38, 150)
	sideColors  = [...]blitless.Color{Knights: rgb(0x58b8ff), Goblins: rgb(0xff6a50)}
)

// layOutHUD fills the UI list, and acts on the button that was clicked, if any.
func (g *Game) layOutHUD() {
	g.hud.Reset()
	g.hud.Scale = g.input.DisplayScale
	switch g.menu {
	case noMenu:
		g.healthBars()
		g.status()
	case pauseMenu:
		g.pausePanel()
	case settingsMenu:
		g.settingsPanel()
	case endMenu:
		g.endPanel()
	}
}

func (g *Game) healthBars() {
	for _, u := range g.Units {
		if u.Health <= 0 || distance(u.Translation, g.focus) > 35 {
			continue
		}
		g.hud.PushWorld(ui.World{Position: u.Translation.Add(vec3{0, 2.4, 0}), Occluded: true, Bias: 1})
		g.hud.Rect(ui.Rect{Box: ui.At(-13, -5, 26, 5), Color: shade})
		g.hud.Rect(ui.Rect{Box: ui.At(-12, -4, 24*u.Health, 3), Color: sideColors[u.Side]})
		g.hud.Pop()
	}
}

func (g *Game) status() {
	g.hud.Rect(ui.Rect{Box: ui.At(16, 16, 230, 40), Color: shade, Radius: 10})
	for side, name := range [...]string{Knights: "Knights", Goblins: "Goblins"} {
		x := float32(30 + 112*side)
		g.write(text.Label{Value: name, X: x, Y: 26, Color: sideColors[side]})
		g.write(text.Label{Value: strconv.Itoa(g.standing(Side(side))), X: x + 64, Y: 26, Color: white})
	}
	g.hint()
	if g.button(ui.Box{X: -16, Y: 16, Width: 84, Height: 40, Anchor: ui.TopRight}, "Pause", "") {
		g.menu = pauseMenu
	}
}

// hint says how to play, in two lines on a screen as narrow as a phone's.
func (g *Game) hint() {
	box := ui.Box{Y: -16, Width: 540, Height: 30, Anchor: ui.Bottom}
	if float32(g.input.Size.X) < box.Width*g.input.DisplayScale {
		box.Width, box.Height = 320, 48
	}
	g.hud.Push(ui.Group{Box: box})
	g.hud.Rect(ui.Rect{Box: ui.Fill, Color: shade, Radius: 15})
	g.write(text.Label{
		Value: "Clear the cave. Click a knight to lead his squad, and the ground to march.",
		Width: box.Width - 20, Anchor: ui.Center, Align: text.Center, Size: 14, Color: white,
	})
	g.hud.Pop()
}

func (g *Game) pausePanel() {
	g.panel("Paused")
	if g.button(row(0), "Resume", "") {
		g.menu = noMenu
	}
	if g.button(row(1), "Settings", "") {
		g.menu = settingsMenu
	}
	if g.button(row(2), "Start again", "") {
		g.restart()
	}
	g.write(text.Label{Value: "Left and right arrows turn the camera.\nThe wheel zooms, and Escape pauses.",
		Y: 120, Anchor: ui.Center, Align: text.Center, Size: 14, LineHeight: 1.5, Color: white})
}

func (g *Game) settingsPanel() {
	g.panel("Settings")
	if g.button(row(0), "Resolution", resolutions[g.resolution].name) {
		g.resolution = (g.resolution + 1) % len(resolutions)
	}
	if g.button(row(1), "Anti-aliasing", antialiasers[g.antialiaser].name) {
		g.antialiaser = (g.antialiaser + 1) % len(antialiasers)
	}
	g.toggle(row(2), "Bloom", &g.bloom)
	g.toggle(row(3), "Ambient occlusion", &g.occlusion)
	if g.button(row(4), "Back", "") {
		g.menu = pauseMenu
	}
}

func (g *Game) endPanel() {
	if g.standing(Knights) > 0 {
		g.panel("The cave is yours")
	} else {
		g.panel("The goblins have won")
	}
	if g.button(row(2), "Play again", "") {
		g.restart()
	}
}

func (g *Game) panel(title string) {
	g.hud.Rect(ui.Rect{
		Box:   ui.Box{Width: 360, Height: 360, Anchor: ui.Center},
		Color: blitless.SRGB8(14, 20, 38, 110), Blur: 14, Radius: 18,
		Outline: 1, OutlineColor: blitless.SRGB8(255, 255, 255, 70),
	})
	g.write(text.Label{Value: title, Y: -136, Anchor: ui.Center, Size: 28, Color: white})
}

// row returns the place of a panel's button.
func row(index int) ui.Box {
	return ui.Box{Y: float32(52*index - 76), Width: 300, Height: 42, Anchor: ui.Center}
}

func (g *Game) toggle(box ui.Box, name string, toggle *blitless.Toggle) {
	state := "Off"
	if toggle.On {
		state = "On"
	}
	if g.button(box, name, state) {
		toggle.On = !toggle.On
	}
}

// button draws a button, which may show a value. If the click is on it, it takes the click.
func (g *Game) button(box ui.Box, name, value string) (clicked bool) {
	color := shade
	if box.Contains(image.Rectangle{Max: g.input.Size}, g.hud.Scale, g.cursor()) {
		color = blitless.SRGB8(60, 110, 220, 200)
		clicked, g.input.Click = g.input.Click, false
	}
	g.hud.Push(ui.Group{Box: box})
	g.hud.Rect(ui.Rect{Box: ui.Fill, Color: color, Radius: 10})
	if value == "" {
		g.write(text.Label{Value: name, Anchor: ui.Center, Color: white})
	} else {
		g.write(text.Label{Value: name, X: 16, Anchor: ui.Left, Color: white})
		g.write(text.Label{Value: value, X: -16, Anchor: ui.Right, Color: gold})
	}
	g.hud.Pop()
	return clicked
}

func (g *Game) write(label text.Label) { g.setter.Draw(&g.hud, label) }

func (g *Game) cursor() mgl32.Vec2 {
	return mgl32.Vec2{float32(g.input.Cursor.X) + 0.5, float32(g.input.Cursor.Y) + 0.5}
}
