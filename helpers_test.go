package blitless_test

import (
	"image"
	"strings"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/pixeltest"
	"github.com/blitless/blitless/shader"
)

var (
	eightBitFormats = []gpu.Format{gpu.RGBA8, gpu.SRGBA8}
	origins         = []gpu.Origin{gpu.TopLeft, gpu.BottomLeft}
	fullHD          = image.Pt(1920, 1080)

	red, green, blue = blitless.Color{R: 1, A: 1}, blitless.Color{G: 1, A: 1}, blitless.Color{B: 1, A: 1}

	redCodes, greenCodes, blueCodes = [4]int{255, 0, 0, 255}, [4]int{0, 255, 0, 255}, [4]int{0, 0, 255, 255}
)

func grey(code int) [4]int { return [4]int{code, code, code, 255} }

func all(pic *blitless.Picture) image.Rectangle { return image.Rectangle{Max: pic.Size} }

func camera(d blitless.Drawer) blitless.Camera { return blitless.Camera{Draw: d} }

func frameOf(stacks ...blitless.Stack) *blitless.Frame { return &blitless.Frame{Stacks: stacks} }

func overlays(drawers ...blitless.Drawer) (list []blitless.Overlay) {
	for _, d := range drawers {
		list = append(list, blitless.Overlay{Draw: d})
	}
	return list
}

func effects(list ...blitless.Effect) []blitless.Effect { return list }

// perPixel returns an effect whose result is an expression of color and uv.
func perPixel(name, result string, params ...blitless.Param) *blitless.Step {
	return &blitless.Step{Code: shader.File{Name: name, Text: "vec4 effect(vec4 color, vec2 uv) { return " + result + "; }"}, Params: params}
}

func identity() *blitless.Step { return perPixel("identity", "color") }

// soften returns an effect that averages each pixel's four neighbours.
func soften() *blitless.Step {
	return &blitless.Step{Reads: blitless.ReadsNeighbours, Reach: 1, Code: shader.File{Name: "soften", Text: `vec4 effect(vec2 uv) {
		vec3 d = vec3(sourceTexel(), 0.0);
		return 0.25 * (source(uv + d.xz) + source(uv - d.xz) + source(uv + d.zy) + source(uv - d.zy));
	}`}}
}

// swapPass returns a pass that runs a step into a new texture, and makes that the picture.
func swapPass(event blitless.Event, step *blitless.Step) blitless.Pass {
	return blitless.NewPass(step.Code.Name, event, func(r *blitless.Recorder) {
		result := r.NewTexture(blitless.TextureDesc{Like: r.Color()})
		r.Blit(*step, r.Color(), result)
		r.SetColor(result)
	})
}

func identityPasses(n int) (list []blitless.Pass) {
	for _, event := range []blitless.Event{blitless.AfterRenderingPostProcessing, blitless.AfterRenderingTransparents, blitless.AfterRendering}[:n] {
		list = append(list, swapPass(event, identity()))
	}
	return list
}

// explain plans a frame for a plain 1080p canvas.
func explain(t testing.TB, frame *blitless.Frame) *blitless.Plan {
	t.Helper()
	return explainOn(t, frame, gpu.TargetDesc{Size: fullHD})
}

func explainOn(t testing.TB, frame *blitless.Frame, target gpu.TargetDesc) *blitless.Plan {
	t.Helper()
	plan, err := blitless.Explain(frame, blitless.Output{Target: target}, gpu.WebGL2())
	pixeltest.Check(t, err)
	return plan
}

func passNames(plan *blitless.Plan) string {
	var names []string
	for _, pass := range plan.Passes {
		names = append(names, pass.Name)
	}
	return strings.Join(names, ", ")
}

// wantError checks that an error says each of some things.
func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one that says %q", err, part)
		}
	}
}
