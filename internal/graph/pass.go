package graph

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/internal/shadergen"
	"github.com/blitless/blitless/plan"
	"github.com/blitless/blitless/shader"
)

// Param is a uniform whose value is read from Values in each frame.
type Param struct {
	shader.Uniform
	Values []float32
}

// Input is a texture that a shader samples. See [shadergen.Input] for how.
type Input struct {
	Name    string
	Texture Texture
	Sampler gpu.Sampler
	// Type, such as "sampler3D", declares a plain uniform in place of functions.
	Type string
	// OwnPixel says that the shader samples it only at the pixel that it is shading.
	OwnPixel bool
}

// Tag is the recorder's label for a pass. The plan's report hands it back.
type Tag struct {
	Stack      int  // or [plan.WholeFrame]
	UI         bool // the pass draws a native overlay
	FullScreen bool
	Ending     uint8 // the recorder's name for a full-screen pass that ends a stack
}

// PlainCopy is the Ending of a copy that the compiler leaves in place of folded steps.
const PlainCopy = math.MaxUint8

// Step is a function that fills its destination from its source.
type Step struct {
	Name string
	Tag  Tag
	// Code, Neighbours and Takes are as in [shadergen.Step]. A step without code
	// is a copy, which converts between the contents of the two textures.
	Code       *shadergen.Unit
	Neighbours bool
	Takes      shadergen.Content
	// MapsTones says that the step compresses light into the display's range.
	MapsTones bool
	// KeepsBlack promises that a per-pixel step returns black as it is.
	KeepsBlack bool
	Surfaces   Surfaces
	// Reach promises that a step which reads neighbours goes at most this many
	// texels from its own place. Zero promises nothing.
	Reach float32
	// Over is a texture that the step lays over its source, pixel for pixel, so
	// that what its draws hide is not needed.
	Over   Texture
	Filter gpu.Filter // for the source
	Params []Param
	Inputs []Input
	// Switch, if set, is read each frame. While it is false, a per-pixel step
	// passes its colour on unchanged.
	Switch *bool
	// When, if set, is read each frame. While it is false the step does not
	// run, and its destination keeps what earlier passes wrote, if any did.
	When *bool
	// Alone, if set, forbids joining the step with any other, and says why.
	Alone plan.Reason
	// Stay, if set, forbids removing a copy by drawing its source's passes straight
	// into its destination, and says why.
	Stay plan.Reason
}

// Surfaces says whether a per-pixel step is to run on each fragment that is drawn
// on its source, in every plan. Unlike an ordinary fold, that can change the picture.
type Surfaces uint8

// The choices.
const (
	FinishedPixels    Surfaces = iota // the step sees the finished pixels, or what equals them
	SurfacesPreferred                 // it runs on the fragments if it can
	SurfacesRequired                  // it does so even if they blend, or the frame fails
)

// Draw is a pass whose draw calls are made by Go code.
type Draw struct {
	Name         string
	Why          string // for the report
	Tag          Tag
	Color, Depth Texture // either may be zero
	// Covers promises that every pixel of Color is overwritten, without blending.
	Covers bool
	// FillsBackground promises that Run overwrites every pixel that still has the clear colour.
	FillsBackground bool
	// Opaque promises that Run never blends and writes through outputColor, and that
	// the fragment which gives a pixel its colour also gives it its depth.
	Opaque bool
	// Foreign says that Run calls the graphics API itself. It cannot follow its
	// attachments to another row order, or into a part of a larger texture.
	Foreign bool
	// Amends gives Depth memory of its own, and loads it if it is as Run last left it.
	Amends bool
	// Params, Inputs and Includes are declared in each program that Run uses.
	Params   []Param
	Inputs   []Input
	Includes []shader.File
	When     *bool // as in Step
	// Unchanged, if set, is called once a frame. It reports that Run would draw
	// what it would have drawn at the call before, given the same declarations.
	Unchanged func() bool
	// Hides, if set, returns a rectangle of Color that Run makes opaque.
	Hides func() image.Rectangle
	// Run may be nil, for a pass that only clears.
	Run func(*Context) error
}

type pass struct {
	name         string
	kind         plan.Kind
	index        int
	when         *bool
	color, depth view
	content      shadergen.Content // that of the colour texture as declared, before any forwarding
	clear        *[4]float32       // set if the pass starts by clearing colour
	clearsDepth  bool
	covers       bool
	attached     [2]*resource
	reads        []read // the source of a Shading pass comes first

	draw   Draw
	steps  []step // of a Shading pass, or those that were folded into a Drawing one
	folded *folding
	format gpu.Format // that of the colour texture as declared, before any forwarding
	export func(gpu.Texture) error

	removed bool
	reason  plan.Reason

	// Set by compiling.
	raw bool
	// Set by a Runner.
	program  *boundProgram
	programs map[*shader.Program]*boundProgram
	hidden   image.Rectangle // the part of its view that it need not draw
	runs     bool
	lastRun
}

type step struct {
	Step
	gives         shadergen.Content
	over          *resource
	fragmentDepth string // see [shadergen.Declarations]
}

// read is an input, tied to the resource that its handle meant at the time.
type read struct {
	Input
	view
}

// isCopy reports whether the pass is one step with no code.
func (p *pass) isCopy() bool {
	return p.kind == plan.Shading && len(p.steps) == 1 && p.steps[0].Code == nil
}

// samples reports whether the pass reads r.
func (p *pass) samples(r *resource) bool {
	for _, in := range p.reads {
		if in.resource == r {
			return true
		}
	}
	return false
}

// attachments returns the resources that the pass writes, until the next call.
func (p *pass) attachments() []*resource {
	list := p.attached[:0]
	for _, v := range [...]view{p.color, p.depth} {
		if v.resource != nil {
			list = append(list, v.resource)
		}
	}
	return list
}

// lead returns the attachment that says where the pass draws.
func (p *pass) lead() view { return cmp.Or(p.color, p.depth) }

// joinedName names a Shading pass after its steps. Plain copies add nothing to
// the name of a pass that does more.
func (p *pass) joinedName() string {
	var names []string
	for i, s := range p.steps {
		resamples := i == 0 && p.reads[0].desc().Extent != p.color.desc().Extent
		if s.Code != nil || resamples {
			names = append(names, s.Name)
		}
	}
	if names == nil {
		return p.name
	}
	return strings.Join(names, "+")
}

// tags returns the tag of the pass's draw, or those of its steps.
func (p *pass) tags() []Tag {
	if p.kind == plan.Drawing {
		return []Tag{p.draw.Tag}
	}
	var tags []Tag
	for _, s := range p.steps {
		tags = append(tags, s.Tag)
	}
	return tags
}

// stack returns the index of the stack that the pass works for.
func (p *pass) stack() int {
	switch p.kind {
	case plan.Resolving:
		return p.reads[0].resource.writers[0].stack()
	case plan.Shading:
		return p.steps[0].Tag.Stack
	case plan.Drawing:
		return p.draw.Tag.Stack
	}
	return plan.WholeFrame
}

// runsShaders reports whether the pass does more than clear, resolve or export.
func (p *pass) runsShaders() bool { return p.kind == plan.Shading || p.draw.Run != nil }
