package graph

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/blitless/blitless/gpu"
)

// Report describes a plan. Its byte counts are estimates for a tiled GPU at the
// largest size: each sampled texture is read once in full, each attachment is
// loaded and stored as its actions say, and caches and compression are ignored.
type Report struct {
	Passes   []PassInfo
	Textures []TextureInfo
	// IntermediateBytes is the memory that the plan's own textures take.
	IntermediateBytes int64
	// Notes says what limits the skipping of hidden pixels.
	Notes []string
}

// PassInfo describes one pass.
type PassInfo struct {
	Name string
	Kind Kind
	Reason
	Tags []Tag // of the draw, or of each step that was joined into the pass
	// FullScreen says that the pass reads a texture and covers a view.
	FullScreen bool
	Size       image.Point
	// RenderPass is shared by neighbours that were merged. Their attachments'
	// traffic is charged to the first of them.
	RenderPass              int
	Reads                   []int // indices into Textures
	Color, Depth            *AttachmentInfo
	BytesRead, BytesWritten int64
}

// AttachmentInfo describes an attachment of a pass's render pass.
type AttachmentInfo struct {
	Texture int // an index into Textures
	Load    gpu.Load
	Store   gpu.Store
}

// TextureInfo describes one texture.
type TextureInfo struct {
	Name        string
	Role        Role
	Size        image.Point
	Format      gpu.Format
	Samples     int
	Bytes       int64
	First, Last int // indices into Passes
	// Memory numbers a transient texture's memory from 1; those that share it
	// have the same number.
	Memory int
}

// Report describes the plan.
func (plan *Plan) Report() *Report {
	report := &Report{Notes: plan.hidingLimits()}
	index := make(map[*resource]int, len(plan.resources))
	memory := make(map[*slot]int, len(plan.slots))
	for i, s := range plan.slots {
		memory[s] = i + 1
	}
	counted := map[*slot]bool{}
	for i, r := range plan.resources {
		index[r] = i
		last := plan.renderPasses[r.last].passes
		report.Textures = append(report.Textures, TextureInfo{
			Name: r.name, Role: r.role, Size: r.desc.Extent.Max(), Format: r.desc.Format, Samples: r.desc.Samples,
			Bytes: r.desc.bytes(), Memory: memory[r.slot],
			First: plan.renderPasses[r.first].passes[0].index, Last: last[len(last)-1].index,
		})
		if r.role == Persistent || r.role == Previous || r.role == Transient && !counted[r.slot] {
			counted[r.slot] = true
			report.IntermediateBytes += r.desc.bytes()
		}
	}
	for i := range plan.renderPasses {
		for _, p := range plan.renderPasses[i].passes {
			info := p.describe(&plan.renderPasses[i], index)
			info.RenderPass = i
			report.Passes = append(report.Passes, info)
		}
	}
	return report
}

func (p *pass) describe(rp *renderPass, index map[*resource]int) PassInfo {
	info := PassInfo{Name: p.name, Kind: p.kind, Reason: p.reason}
	if p.kind == Drawing {
		info.Why, info.Tags = p.draw.Why, []Tag{p.draw.Tag}
	}
	for _, s := range p.steps {
		info.Tags = append(info.Tags, s.Tag)
	}
	info.FullScreen = slices.ContainsFunc(info.Tags, func(t Tag) bool { return t.FullScreen })
	if info.Remedy == withoutItsSteps {
		info.Remedy += strconv.Quote(p.name)
	}
	if p.kind == Shading && !info.FullScreen && len(p.color.resource.readers) > 0 {
		// Why a helper is not joined with its source would only mislead.
		info.Reason = Reason{Why: fmt.Sprintf("it is a helper pass, and %q samples its result", p.color.resource.readers[0].name)}
	}
	for _, in := range p.reads {
		if !slices.Contains(info.Reads, index[in.resource]) {
			info.Reads = append(info.Reads, index[in.resource])
			info.BytesRead += in.desc().bytes()
			info.Size = in.desc().Extent.Max()
		}
	}
	attach := func(v view, a actions) *AttachmentInfo {
		if v.resource == nil {
			return nil
		}
		info.Size = v.desc().Extent.Max()
		if p == rp.passes[0] && a.load == gpu.Keep {
			info.BytesRead += v.desc().bytes()
		}
		if p == rp.passes[0] && a.store == gpu.Save {
			info.BytesWritten += v.desc().bytes()
		}
		return &AttachmentInfo{index[v.resource], a.load, a.store}
	}
	info.Color, info.Depth = attach(rp.color, rp.colorActions), attach(rp.depth, rp.depthActions)
	return info
}
