package advice

import (
	"slices"

	"github.com/blitless/blitless/unity/internal/urp"
)

func (r *review) unusedIntermediate() {
	const try = "mode=auto"
	if !r.ForcesIntermediate() {
		return
	}
	// HDR without post-processing hides this cause, and has a finding of its own.
	if r.predict(mustParse(try + " hdr=0")).Intermediate() {
		return
	}
	renderer := r.Base().Renderer
	finding := Finding{
		ID: "unused-intermediate", Kind: Cost, Title: "A renderer setting forces an intermediate texture", From: renderer.From.AlwaysIntermediate, Try: try,
		Message: "Intermediate Texture is Always and the renderer lists features, so the camera draws into a texture that FinalBlit then copies.",
		Fix:     "Set Intermediate Texture to Auto.",
	}
	switch {
	case slices.ContainsFunc(renderer.Features, func(f urp.Feature) bool { return f.Active && (f.Kind == urp.Script || f.Kind == urp.Fetch) }):
		finding.Message += " The files do not show whether a feature relies on that."
		finding.Fix = "Have each pass that reads the camera's colour ask for it (ConfigureInput, or requiresIntermediateTexture in URP 17), then set Intermediate Texture to Auto."
	case !slices.ContainsFunc(renderer.Features, func(f urp.Feature) bool { return f.Active }):
		finding.Message += " All of them are disabled, but URP 14 counts them."
	default:
		finding.Message += " None of them needs it."
	}
	if r.predict(mustParse(try)).Intermediate() {
		finding.Try += " hdr=0"
		finding.Fix += " The saving needs HDR off as well."
	}
	r.add(finding)
}

func (r *review) hdrWithoutPost() {
	const try = "hdr=0"
	if !r.HDR || r.HasPost() || r.HDROutput || r.ToTexture {
		return
	}
	finding := Finding{
		ID: "hdr-without-post", Kind: Cost, Title: "HDR is on, but nothing tone-maps it", From: r.From.HDR, Try: try,
		Message: "With no post-processing, values above 1 are just clipped." + r.alsoDirect(mustParse(try)),
		Fix:     "Turn HDR off on the camera, or on the asset if no camera needs it. Keep it if shaders or features rely on values above 1.",
	}
	if r.saving(mustParse(try)) == 0 {
		finding.Kind = Hint
		finding.Message += " Other settings need the intermediate texture too, so turning HDR off saves nothing until they go."
	}
	r.add(finding)
}

func (r *review) inertHDROutput() {
	if r.HDROutput && !r.OutputsHDR() {
		r.add(Finding{
			ID: "inert-hdr-output", Kind: Hint, Title: "HDR output does not apply", From: r.From.HDR,
			Message: "URP outputs HDR only to the screen, and only if the asset and the camera allow HDR.",
			Fix:     "Turn HDR on for a camera that draws to the screen.",
		})
	}
}

func (r *review) opaqueCopy() {
	const try = "opaque=0"
	if r.Opaque {
		r.add(Finding{
			ID: "opaque-copy", Kind: Cost, Title: "The opaque texture is copied every frame", From: r.From.Opaque, Try: try,
			Message: "URP stops after the opaques and the sky to copy the colour buffer, whether or not a shader reads the copy." + r.alsoDirect(mustParse(try)),
			Fix:     "Untick Opaque Texture unless a shader samples _CameraOpaqueTexture (the Scene Color node: refraction, heat haze). If one does, turn it on just for that camera.",
		})
	}
}

func (r *review) depthCopy() {
	const try = "depth=0"
	i := slices.IndexFunc(r.Cameras, func(c urp.Camera) bool { return c.Depth && r.CopiesDepth(&c) })
	if i < 0 || r.frame.Antialiasing == urp.TAA || r.saving(mustParse(try)) == 0 {
		return // an effect or a feature needs the copy anyway
	}
	r.add(Finding{
		ID: "depth-copy", Kind: Cost, Title: "The depth texture is copied every frame", From: r.Cameras[i].From.Depth, Try: try,
		Message: "No effect or feature in the files reads it, though a shader may." + r.alsoDirect(mustParse(try)),
		Fix:     "Untick Depth Texture unless a shader samples _CameraDepthTexture (the Scene Depth node: soft particles, water). If one does, turn it on just for that camera.",
	})
}
