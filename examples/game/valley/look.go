package valley

import (
	"cmp"
	"time"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/dynres"
	"github.com/blitless/blitless/post"
	"github.com/blitless/blitless/post/setting"
	"github.com/blitless/blitless/scene"
)

var haze, gloom = rgb(0xc6dcec), rgb(0x120e26)

// The choices of the settings menu.
var (
	antialiasers = []struct {
		name   string
		method blitless.Antialiaser
	}{{"FXAA", &post.FXAA{}}, {"Off", nil}}
	resolutions = []struct {
		name  string
		scale float32 // zero follows the frame rate
	}{{"Dynamic", 0}, {"100%", 1}, {"75%", 0.75}, {"50%", 0.5}}
)

// look is how the game is drawn, and the player's settings for that.
type look struct {
	antialiaser, resolution int
	bloom, occlusion        blitless.Toggle

	cave         setting.Look
	blend        *setting.Blend
	controller   *dynres.Controller
	dynamicScale float32 // the controller's latest
	sun          *scene.Node
	cutHeight    []float32
}

func (g *Game) stack() *blitless.Stack { return &g.Frame.Stacks[0] }

func (g *Game) setUpLook() (err error) {
	g.sun = scene.NewSun(vec3{1, -0.85, -0.45}, rgb(0xffeed2), 0)
	g.world.Add(g.sun)
	g.world.Sky, g.world.Shadow, g.world.Fog = true, &scene.Shadow{Distance: 130}, new(scene.Fog)
	g.world.Environment, err = scene.NewGradient(rgb(0x5b9be8), haze, rgb(0x66784a))
	if err != nil {
		return err
	}

	g.bloom = blitless.Toggle{Effect: &post.Bloom{Threshold: 1.2, Intensity: 0.3}, On: true}
	g.occlusion = blitless.Toggle{Effect: &post.AmbientOcclusion{Intensity: 1.2, Radius: 0.8}}
	g.Frame.Stacks = []blitless.Stack{{
		Camera:     blitless.Camera{Draw: g.world},
		ScaleRange: blitless.ScaleRange{Min: 0.5, Max: 1},
		Post: []blitless.Effect{
			&g.occlusion, &g.bloom, &post.Vignette{Intensity: 0.15, Smoothness: 0.5}, &post.WhiteBalance{Temperature: 8}, &post.Tonemap{},
		},
		Overlays: []blitless.Overlay{{Name: "hud", Draw: &g.hud}},
	}}
	g.cave.Effects = []setting.Declarer{
		&post.Bloom{Threshold: 0.5, Intensity: 0.8}, &post.Vignette{Intensity: 0.34, Smoothness: 0.5}, &post.WhiteBalance{Temperature: -15},
	}
	g.blend, err = setting.NewBlend(g.stack().Post, &g.cave)
	if err != nil {
		return err
	}
	g.controller, err = dynres.New(time.Second/60, g.stack().ScaleRange)
	return err
}

// updateLook turns day into gloom as the camera enters the cave.
func (g *Game) updateLook() error {
	depth := ramp(caveRadius+6, caveRadius-4, distance(g.focus, caveMiddle))
	g.cave.Weight = depth
	g.cutHeight[0] = 1.4 * caveHeight * (1 - depth)
	g.world.Fog.Color, g.world.Fog.Density = haze.Mix(gloom, ramp(0, 0.6, depth)), 0.0028+0.008*depth
	g.world.EnvironmentStrength, g.sun.Light.Intensity = 0.9-0.6*depth, 4.4-4*depth
	g.stack().Antialias = antialiasers[g.antialiaser].method
	return g.blend.Apply()
}

// SetResolution chooses the next frame's render scale. Call it after each frame.
func (g *Game) SetResolution(pipe *blitless.Pipeline) {
	chosen := resolutions[g.resolution].scale
	// Under a menu the scene is not redrawn. Such cheap frames would raise the
	// scale, and play would resume too slowly.
	if chosen == 0 && g.Playing() {
		g.dynamicScale = g.controller.Next(pipe)
	}
	g.stack().RenderScale = cmp.Or(chosen, g.dynamicScale)
}

// Warm prepares every choice of the settings menu, so that none causes a hitch.
// One call of warm covers the toggles and the render scales, but only one anti-aliaser.
func (g *Game) Warm(warm func(*blitless.Frame) error) error {
	stack := g.stack()
	defer func(chosen blitless.Antialiaser) { stack.Antialias = chosen }(stack.Antialias)
	for _, choice := range antialiasers {
		stack.Antialias = choice.method
		if err := warm(&g.Frame); err != nil {
			return err
		}
	}
	return nil
}
