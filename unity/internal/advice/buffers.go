package advice

import (
	"fmt"
	"slices"

	"github.com/blitless/blitless/internal/prose"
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
		finding.Kind, finding.apply, finding.Try = Hint, mustParse(try), ""
		finding.Message += " Turning it off saves nothing on its own, because other settings need the intermediate texture too."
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
	if r.Opaque {
		r.addCopy(Finding{
			ID: "opaque-copy", Title: "The opaque texture is copied every frame", From: r.From.Opaque, Try: "opaque=0",
			Message: "URP stops after the opaques and the sky to copy the colour buffer.",
		}, "Opaque Texture", "_CameraOpaqueTexture (the Scene Color node: refraction, heat haze)", r.Readers.Opaque)
	}
}

func (r *review) depthCopy() {
	const try = "depth=0"
	i := slices.IndexFunc(r.Cameras, func(c urp.Camera) bool { return c.Depth && r.CopiesDepth(&c) })
	if i < 0 || r.frame.Antialiasing == urp.TAA || r.saving(mustParse(try)) == 0 {
		return // an effect or a feature needs the copy anyway
	}
	r.addCopy(Finding{
		ID: "depth-copy", Title: "The depth texture is copied every frame", From: r.Cameras[i].From.Depth, Try: try,
		Message: "None of URP's own effects or features needs it here.",
	}, "Depth Texture", "_CameraDepthTexture (the Scene Depth node: soft particles, water)", r.Readers.Depth)
}

// addCopy completes a finding about a texture that a box turns on for shaders to read.
func (r *review) addCopy(f Finding, box, texture string, readers []string) {
	if len(readers) > 0 {
		f.Kind, f.Bytes = Hint, r.saving(mustParse(f.Try))
		f.Message += " It is read in " + prose.List(prose.Abridge(readers, 2)) + "."
		f.Fix = "Untick " + box + " on the asset, and turn it on just for the cameras that draw with those."
		r.findings = append(r.findings, f) // with no apply, since the copy may well be needed
		return
	}
	if r.Readers.Searched > 0 {
		f.Message += fmt.Sprintf(" No shader or material under Assets reads it (%d searched), though a package's may.", r.Readers.Searched)
	}
	f.Kind = Cost
	f.Message += r.alsoDirect(mustParse(f.Try))
	f.Fix = "Untick " + box + " unless a shader samples " + texture + ". If one does, turn it on just for that camera."
	r.add(f)
}
