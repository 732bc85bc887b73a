package framefile_test

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/framefile"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/gputest"
	"github.com/blitless/blitless/internal/pixeltest"
)

func ExampleLoad() {
	file, err := framefile.Load(context.Background(), "../frames/native-ui.yaml", framefile.Options{})
	if err != nil {
		panic(err)
	}
	defer file.Close()
	plan, err := blitless.Explain(&file.Frame, file.Output, gpu.WebGL2())
	if err != nil {
		panic(err)
	}
	fmt.Println(plan.Stacks[0].SceneSize, plan.Stacks[0].UIRoute, plan.FullScreenPasses)
	// Output: (328,185) backbuffer 1
}

func exampleFrames(tb testing.TB) []string {
	paths, _ := filepath.Glob(filepath.Join(examples, "*.yaml"))
	if len(paths) == 0 {
		tb.Fatal("there are no example frames")
	}
	return paths
}

// plans returns a file's compiled and literal plans.
func plans(t *testing.T, file *framefile.File) (compiled, literal *blitless.Plan) {
	t.Helper()
	frame := file.Frame
	compiled, err := blitless.Explain(&frame, file.Output, gpu.WebGL2())
	pixeltest.Check(t, err)
	frame.Literal = true
	literal, err = blitless.Explain(&frame, file.Output, gpu.WebGL2())
	pixeltest.Check(t, err)
	return compiled, literal
}

func TestExamplesGiveOnePictureByBothPlans(t *testing.T) {
	gputest.Each(t, func(t *testing.T, dev gpu.Device) {
		for _, path := range exampleFrames(t) {
			t.Run(filepath.Base(path), func(t *testing.T) {
				file := open(t, path, framefile.Options{Size: image.Pt(320, 180)})
				out := realOutput(t, dev, file)
				compiled := pixeltest.Render(t, dev, &file.Frame, out)
				file.Frame.Literal = true
				pixeltest.Same(t, compiled, pixeltest.Render(t, dev, &file.Frame, out), 2, 0.995)
				if len(file.Warnings) > 0 || pixeltest.Codes(compiled, 150, 100) == pixeltest.Codes(compiled, 319, 0) {
					t.Errorf("the middle is like the corner, or there are warnings: %q", file.Warnings)
				}
			})
		}
	})
}

func TestExamplesHaveThePassesThatTheyClaim(t *testing.T) {
	for name, want := range map[string]int{"native-ui": 1, "mobile": 3, "custom-effect": 1} {
		if compiled, _ := plans(t, open(t, filepath.Join(examples, name+".yaml"), framefile.Options{})); compiled.FullScreenPasses != want {
			t.Errorf("%s has %d full-screen passes, want %d", name, compiled.FullScreenPasses, want)
		}
	}
}

func TestTheManualsFramesLoad(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllSubmatch(read(t, "../docs/frame-files.md"), -1)
	dir := filepath.Join(t.TempDir(), "frames")
	pixeltest.Check(t, os.CopyFS(dir, os.DirFS(examples)))
	for _, block := range blocks {
		open(t, write(t, filepath.Join(dir, "manual.yaml"), string(block[1])), framefile.Options{})
	}
	if len(blocks) == 0 {
		t.Error("the manual has no frames")
	}
}

func TestAnAnimatedFrameAllocatesNothing(t *testing.T) {
	dev := gputest.Fast(t)
	file := open(t, filepath.Join(examples, "hud.yaml"), framefile.Options{Size: image.Pt(160, 90)})
	pipe, out, seconds := pixeltest.Pipeline(t, dev), realOutput(t, dev, file), float32(0)
	draw := func() {
		seconds += 0.01
		file.SetTime(seconds)
		if err := pipe.Render(&file.Frame, out); err != nil {
			t.Fatal(err)
		}
	}
	draw()
	draw()
	gputest.NoAllocs(t, 5, draw)
}

func TestSampleFramesGiveWhatTheirCommentsSay(t *testing.T) {
	samples := os.Getenv("BLITLESS_SAMPLES")
	if samples == "" {
		t.Skip("set BLITLESS_SAMPLES to the folder that holds the sample frames")
	}
	for _, tt := range []struct {
		name              string
		compiled, literal int
		finalPass         blitless.Kind
		route             blitless.UIRoute
		flat              image.Rectangle
		codes             [4]int
	}{
		{name: "direct", finalPass: blitless.None, flat: image.Rect(0, 0, 640, 360), codes: grey(118)},
		{name: "custom-pass", compiled: 1, literal: 2, finalPass: blitless.Custom},
		{name: "native-ui", compiled: 1, literal: 2, finalPass: blitless.FinalBlit, route: blitless.BackBufferRoute},
		{name: "mobile", compiled: 3, literal: 4, finalPass: blitless.FinalBlit, route: blitless.BackBufferRoute},
		{name: "split-screen", compiled: 3, literal: 3, finalPass: blitless.FinalPost, flat: image.Rect(641, 0, 1281, 720), codes: black},
	} {
		t.Run(tt.name, func(t *testing.T) {
			file := open(t, filepath.Join(samples, "frames", tt.name+".yaml"), framefile.Options{})
			compiled, literal := plans(t, file)
			if s := compiled.Stacks[0]; compiled.FullScreenPasses > tt.compiled || literal.FullScreenPasses-compiled.FullScreenPasses < tt.literal-tt.compiled ||
				s.FinalPass != tt.finalPass || s.UIRoute != tt.route {
				t.Errorf("%d and %d full-screen passes; %+v", compiled.FullScreenPasses, literal.FullScreenPasses, s)
			}
			picture := render(t, file)
			if !tt.flat.Empty() {
				pixeltest.Expect(t, picture, tt.flat, tt.codes, 0)
			}
			file.Frame.Literal = true
			pixeltest.Same(t, picture, render(t, file), 2, 0.995)
		})
	}
}
