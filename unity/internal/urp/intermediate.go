package urp

import (
	"fmt"
	"slices"
)

// intermediateCauses lists every reason why the stack cannot draw straight into
// its target. The base camera decides for all.
func (s *Stack) intermediateCauses(scaling Scaling) []string {
	var causes []string
	when := func(holds bool, cause string) {
		if holds {
			causes = append(causes, cause)
		}
	}
	base, rules, screen := s.Base(), s.Rules(), !s.ToTexture
	renderer := &base.Renderer

	when(len(s.Cameras) > 1, "an overlay camera")
	when(renderer.Deferred, "deferred rendering")
	when(base.HasPost(), "post-processing")
	when(s.Opaque, "the opaque texture")
	when(s.resolvesMSAA(), fmt.Sprintf("%dx MSAA", s.MSAA))
	when(!s.Viewport.Full(), "a partial viewport")
	when(screen && scaling.Scale != 1, fmt.Sprintf("render scale %v", scaling.Scale))
	when(screen && scaling.Scale == 1 && scaling.Mode == Upscaling, fmt.Sprintf("%v at scale 1", scaling.Filter))
	when(screen && s.HDR, "HDR")
	when(screen && s.Capture, "a capture")
	when(screen && s.ShaderSRGB, "sRGB encoding in the shader")
	when(screen && s.ScalesDynamically && rules == V173, "dynamic resolution")
	when(renderer.DepthPriming && rules == V170, "depth priming")
	when(s.CopiesDepth(base) && (rules != V14 || renderer.NativeRenderPass || s.Platform.Web || s.Platform == Android), "the depth copy")
	when(base.Depth && renderer.DepthPriming && rules == V14, "the depth texture with depth priming")
	when(s.ForcesIntermediate(), "Intermediate Texture set to Always")
	for _, f := range renderer.Features {
		asksForColor := f.Inputs&ColorInput != 0 && (screen || rules != V170)
		asks := f.NeedsIntermediate || f.Kind == Resolve || f.Kind == Fetch && rules != V14
		when(f.Enqueues() && (asksForColor || asks), "the pass of "+f.Name)
	}
	return causes
}

// ForcesIntermediate reports whether the base renderer's Always mode takes
// effect. URP 14 counts even disabled features.
func (s *Stack) ForcesIntermediate() bool {
	renderer := &s.Base().Renderer
	return renderer.AlwaysIntermediate &&
		slices.ContainsFunc(renderer.Features, func(f Feature) bool { return f.Active || s.Rules() == V14 })
}

func (s *Stack) resolvesMSAA() bool {
	automatic := s.Platform.Metal || s.Platform.Mobile && !s.NoAutoResolve
	return s.Samples() > 1 && !automatic
}

// CopiesDepth reports whether c's depth texture is copied from the depth
// buffer, as opposed to being drawn by a prepass or not being wanted.
func (s *Stack) CopiesDepth(c *Camera) bool {
	renderer := &c.Renderer
	if renderer.DepthPriming || renderer.DepthPrepass {
		return false
	}
	wanted := c.Depth || c.HasPost() && (c.Volumes.Effect("DepthOfField") != nil || c.Volumes.Effect("MotionBlur") != nil)
	for _, f := range renderer.Features {
		if !f.Enqueues() {
			continue
		}
		readsDepth := f.Inputs&(DepthInput|MotionInput) != 0
		if f.Inputs&NormalInput != 0 || readsDepth && f.Event < AfterRenderingOpaques {
			return false
		}
		wanted = wanted || readsDepth
	}
	return wanted
}
