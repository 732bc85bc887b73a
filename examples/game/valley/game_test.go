package valley

import (
	"image"
	"testing"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/examples/internal/exampletest"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/ui"
)

var screen = image.Pt(240, 135)

const displayScale = 0.25

// player plays a game by its input.
type player struct {
	*testing.T
	game *Game
}

func newPlayer(t *testing.T) player {
	game, err := New()
	pixeltest.Check(t, err)
	p := player{t, game}
	p.do(Input{})
	return p
}

func (p player) do(input Input) {
	input.Size, input.DisplayScale = screen, displayScale
	pixeltest.Check(p, p.game.Update(input))
}

func (p player) clickAt(point vec3) {
	p.do(Input{Click: true, Cursor: exampletest.Project(p.game.stack().Camera.Lens, screen, point)})
}

func (p player) press(button ui.Box) {
	area := button.In(image.Rectangle{Max: screen}, displayScale)
	p.do(Input{Click: true, Cursor: area.Min.Add(area.Size().Div(2))})
}

func TestClicksSelectASquadAndSendIt(t *testing.T) {
	p := newPlayer(t)
	const squad = 2
	leader := p.game.squad(squad)[squadSize/2]
	p.clickAt(leader.Translation.Add(vec3{0, 1.5, 0}))
	if p.game.selected != squad {
		t.Fatalf("squad %d is selected, want %d", p.game.selected, squad)
	}
	goal := onGround(leader.home.Add(vec3{4, 0, 5}))
	p.clickAt(goal)
	for range int(3 / tick) {
		p.do(Input{})
	}
	if off := distance(leader.Translation, goal); off > 1.5 {
		t.Errorf("the squad stopped %v from where it was sent", off)
	}
	if other := p.game.Units[0]; distance(other.Translation, other.home) > 0.1 {
		t.Error("a squad that is not selected has moved")
	}
}

func TestAllTheKnightsTogetherWinTheCave(t *testing.T) {
	p := newPlayer(t)
	for _, u := range p.game.Units[:knightSquads*squadSize] {
		u.goal = caveMiddle
	}
	if p.game.cave.Weight != 0 {
		t.Errorf("in the open, the cave's look has a weight of %v", p.game.cave.Weight)
	}
	for range int(120 / tick) {
		p.do(Input{})
	}
	if left := p.game.standing(Goblins); left != 0 || p.game.menu != endMenu || p.game.cave.Weight != 1 {
		t.Errorf("%d goblins are left, the menu is %d, and the cave's look has a weight of %v", left, p.game.menu, p.game.cave.Weight)
	}
}

func TestAMenuKeepsTheDynamicScaleOfPlay(t *testing.T) {
	p := newPlayer(t)
	for range 200 {
		p.game.controller.AfterGPUTime(time.Second / 10)
	}
	pipe := blitless.New(nil) // with no timers, it is judged by the time between calls
	p.game.SetResolution(pipe)
	lowest := p.game.stack().ScaleRange.Min
	if got := p.game.stack().RenderScale; got != lowest {
		t.Fatalf("after slow frames the scale is %v, want %v", got, lowest)
	}
	p.do(Input{Pause: true})
	for frame := range 2000 {
		p.game.SetResolution(pipe)
		if got := p.game.stack().RenderScale; got != lowest {
			t.Fatalf("%d quick frames into the pause, the scale is %v, want %v", frame, got, lowest)
		}
	}
}

func TestMenusAndSettingsCauseNoHitch(t *testing.T) {
	p := newPlayer(t)
	dev, err := headless.Open(headless.Options{}) // checking each GL call would make the warm-up slow
	pixeltest.Check(t, err)
	t.Cleanup(func() { dev.Close() })
	pipe, out := pixeltest.Pipeline(t, dev), pixeltest.Output(t, dev, gpu.TargetDesc{Size: screen, Depth: true})
	pixeltest.Check(t, p.game.Warm(func(frame *blitless.Frame) error { return pipe.Warm(frame, out) }))
	draw := func() {
		pixeltest.Check(t, pipe.Render(&p.game.Frame, out))
		p.game.SetResolution(pipe)
	}
	draw()
	before := dev.Stats()

	p.do(Input{Pause: true})
	draw()
	p.press(row(1))
	const resolution, antialiasing, bloom, occlusion = 0, 1, 2, 3
	for _, index := range []int{resolution, antialiasing, occlusion, resolution, bloom, resolution} {
		p.press(row(index))
		draw()
	}
	if s := p.game.stack(); s.Antialias != nil || s.RenderScale != 0.5 || p.game.bloom.On || !p.game.occlusion.On {
		t.Fatalf("the clicks did not change the settings: %+v", s)
	}
	if after := dev.Stats(); after.Compiled != before.Compiled || after.Textures != before.Textures {
		t.Errorf("the device had %+v, and now has %+v", before, after)
	}
}
