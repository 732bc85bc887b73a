package scene

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/shader"
)

// viewBlock is SceneView in view.glsl, which describes the fields.
type viewBlock struct {
	toClip, toSteadyClip, toPreviousClip, toShadow       mgl32.Mat4
	lens, origin, timing, filtering, shadow, fog, ladder mgl32.Vec4
	cascades                                             [MaxCascades]mgl32.Vec4
	lights                                               [MaxLights]packedLight
}

// painter issues the draw calls of one pass.
type painter struct {
	*blitless.DrawContext
	pass
	camera                  *camera
	resident                *resident
	reflections, irradiance gpu.Texture
	lighting                lighting
	around                  mgl32.Vec4 // sceneAround in view.glsl
	viewValues              viewValues
	software                bool
	anisotropy              int     // the scene's
	filtering               feature // see variantOf

	variant  *variant        // of the current program
	program  *shader.Program // the current one
	material *materialState  // that the program has been given
}

// paint draws a queue's runs.
func (c *camera) paint(ctx *blitless.DrawContext, q *queue, pass pass) (err error) {
	if ctx.Warming {
		q.rehearse(&c.scene.layout, pass)
	}
	caps := ctx.Device.Caps()
	p := painter{DrawContext: ctx, pass: pass, camera: c, software: caps.Software, anisotropy: c.scene.layout.surroundings.anisotropy}
	// Mesa's software filter is slow and blurry, and ignores the gradients that MSAA needs.
	p.filtering = withMultisampling.when(ctx.Samples > 1) | withShaderAnisotropy.when(p.anisotropy > 1 && (caps.Software || caps.MaxAnisotropy == 1))
	// Reading the bias slows a software device, which is worth another program where the scale is fixed.
	p.filtering |= withoutMipBias.when(caps.Software && !c.scaleVaries && c.view.MipBias == 0)
	p.resident, err = c.scene.residentIn(ctx)
	if err != nil || len(q.runs) == 0 {
		return err
	}
	if err := p.resident.instances.Write(reinterpret[byte](q.instances)); err != nil {
		return err
	}
	if err := c.bindView(&p); err != nil {
		return err
	}
	for _, r := range q.runs {
		if err := p.draw(r); err != nil {
			return err
		}
	}
	return nil
}

// bindView sets what all the pass's draws share.
func (c *camera) bindView(p *painter) error {
	b, view := &c.block, c.view
	b.toClip, b.toSteadyClip = p.Projection().Mul4(c.toView), view.Projection.Mul4(c.toView)
	b.toPreviousClip, b.origin = rebased(c.origin, view.PrecisePrevious), c.origin.Vec4(0)
	toWorld := c.toView.Inv()
	b.lens, b.timing = toWorld.Col(3), mgl32.Vec4{c.scene.time, c.scene.timeBefore}
	b.filtering = mgl32.Vec4{view.MipBias, float32(math.Exp2(float64(view.MipBias))), float32(p.anisotropy), float32(c.glass.blurLevels)}
	eye := b.lens
	if orthographic(view) {
		eye = toWorld.Col(2)
	}
	switch p.feature {
	case shadowPass:
		b.toClip, eye = c.shadows.drawing.toClip, c.shadows.drawing.light
		b.filtering[0], b.filtering[1] = 0, 1 // the mip bias is for the camera's pixels
	case 0:
		if err := c.bindLights(p); err != nil {
			return err
		}
		p.lighting.features |= withBlurredBehind.when(p.glass && c.glass.blurLevels > 0)
		around := &c.scene.layout.surroundings
		b.fog = rgb(around.fog.Color).Vec4(around.fog.Density)
		p.lighting.features |= withFog.when(around.foggy)
		if err := c.bindEnvironment(p); err != nil {
			return err
		}
	}
	sun := &b.lights[0]
	p.viewValues = viewValues{eye, p.around, sun.backwards.Vec4(b.shadow[0]), sun.color.Vec4(0)}
	size := int(unsafe.Offsetof(b.lights)) + p.lighting.counts.slots()*int(unsafe.Sizeof(b.lights[0]))
	if err := p.resident.view.Write(unsafe.Slice((*byte)(unsafe.Pointer(b)), size)); err != nil {
		return err
	}
	p.Encoder.SetBlock(0, p.resident.view, 0, size)
	return nil
}

// bindLights fills in the block's lights and shadows, and binds the lamps' own block.
func (c *camera) bindLights(p *painter) (err error) {
	b, l, sh, counts := &c.block, &c.scene.layout, &c.shadows, &p.lighting.counts
	suns := l.lights[Directional]
	for i := range suns {
		b.lights[i] = suns[i].from(c.origin)
	}
	for i, lamp := range c.lamps.list {
		b.lights[len(suns)+i] = lamp.from(c.origin)
	}
	counts.suns, p.lighting.features = uint16(len(suns)), sh.features
	if sh.features != 0 {
		columns, rows := sh.grid()
		counts.shadowColumns, counts.shadowRows = uint8(columns), uint8(rows)
		b.toShadow, b.shadow, b.ladder, b.cascades = sh.sun.toShadow, sh.uniform(&l.surroundings.shadow), sh.sun.ladder, sh.sun.cascades
	}
	if counts.lampWords = uint16(c.lamps.words); counts.lampWords > 0 {
		p.lighting.features |= withLampBins
	} else {
		counts.shadowedSpots, counts.points = uint16(len(c.lamps.shadowed)), uint16(len(l.lights[Point]))
		counts.spots = uint16(len(c.lamps.list)) - counts.shadowedSpots - counts.points
	}
	if p.lighting.features&withLampBlock == 0 {
		return nil
	}
	if p.resident.lamps == nil {
		p.resident.lamps, err = p.Device.NewBuffer(gpu.BufferDesc{Label: "scene lamps", Kind: gpu.Block, Stream: true})
		if err != nil {
			return err
		}
	}
	data := c.lamps.bytes()
	if err := p.resident.lamps.Write(data); err != nil {
		return err
	}
	p.Encoder.SetBlock(1, p.resident.lamps, 0, len(data))
	return nil
}

func orthographic(view *blitless.View) bool { return view.Projection.At(3, 2) == 0 }

var tableSampler = gpu.Sampler{Min: gpu.Nearest, Mag: gpu.Nearest}

func (c *camera) bindEnvironment(p *painter) error {
	around := &c.scene.layout.surroundings
	if around.strength == 0 {
		return nil
	}
	reflections, err := p.Texture(around.reflections, blitless.Linear)
	if err != nil {
		return err
	}
	irradiance, err := p.Texture(around.irradiance, blitless.Linear)
	if err != nil {
		return err
	}
	p.reflections, p.irradiance = reflections, irradiance
	p.lighting.features |= withAmbient
	sin, cos := sincos(mgl32.DegToRad(around.turn))
	p.around = mgl32.Vec4{cos, sin, around.strength, float32(reflections.Desc().Size.X - 1)}
	return nil
}

func (p *painter) draw(r run) error {
	b := r.batch
	mesh, err := p.resident.mesh(b)
	if err != nil {
		return err
	}
	if err := p.use(b, mesh); err != nil {
		return err
	}
	call := gpu.Draw{Geometry: mesh.geometry, Primitive: b.Mesh.Primitive, Count: b.Mesh.count(), Instances: r.count, FirstInstance: r.first}
	if r.count == 0 { // it is only being warmed
		call.Count = min(call.Count, 3)
	}
	state := p.state
	if p.variant.has(withBlend) {
		state = blendedPass.state // glass may blend too
	}
	if p.variant.has(withAdditive) {
		state.Blend, state.NoAlpha = gpu.Add, true
	}
	state.Clockwise = b.posing&mirrored != 0
	switch {
	case p.feature == shadowPass: // light is stopped by either side
	case !b.material.doubleSided:
		state.Cull = gpu.CullBack
	case state.Blend == gpu.Over && b.Mesh.isSurface():
		state.Cull = gpu.CullFront
		p.drawWith(state, call)
		state.Cull = gpu.CullBack
	}
	if p.variant.has(withAlphaToCoverage) {
		p.drawCovering(state, call)
	} else {
		p.drawWith(state, call)
	}
	return nil
}

func (p *painter) drawWith(state gpu.State, call gpu.Draw) {
	p.SetState(state)
	p.Encoder.Draw(call)
}

// drawCovering draws a masked part whose alpha chooses the samples that it
// covers. That alpha must not be stored, so where the picture's own matters, a
// second draw fills the samples that the first one claimed.
func (p *painter) drawCovering(state gpu.State, call gpu.Draw) {
	covering := state
	covering.AlphaToCoverage, covering.NoAlpha, covering.NoColor = true, true, !p.View.Opaque
	p.Set("sceneLeastCoverage", 0)
	p.drawWith(covering, call)
	if !p.View.Opaque {
		state.DepthTest = gpu.Equal
		p.Set("sceneLeastCoverage", 1)
		p.drawWith(state, call)
	}
}

// sparseMesh is the most indices of a mesh whose pixels are likely to cost more than its vertices.
const sparseMesh = 3 * 8192

// choose returns a batch's program for this pass.
func (p *painter) choose(b *batch) *chosenProgram {
	chosen, now := &b.programs[p.feature], occasion{b.walk, p.lighting, p.filtering, p.software}
	if chosen.occasion == now {
		return chosen
	}
	v := variantOf(b, p.feature, p.lighting, p.filtering)
	v.features |= withRescaledCentroids.when(p.software && v.has(withMultisampling))
	v.features |= withFlatUniforms.when(p.software && p.feature == 0 && b.Mesh.count() <= sparseMesh)
	if chosen.program == nil || chosen.variant != v {
		chosen.variant, chosen.program = v, v.program()
	}
	chosen.occasion = now
	return chosen
}

// use makes a batch's program, material and mesh current.
func (p *painter) use(b *batch, mesh *residentMesh) error {
	chosen := p.choose(b)
	v := &chosen.variant
	p.variant = v
	if p.program != chosen.program {
		if err := p.Use(chosen.program); err != nil {
			return fmt.Errorf("scene: material %q: %w", b.Material.Name, err)
		}
		p.program, p.material = chosen.program, nil
		p.setViewUniforms()
	}
	slot := 0
	for i, texture := range [len(sharedSamplers)]gpu.Texture{p.reflections, p.irradiance, p.resident.poses, mesh.targets} {
		if v.has(sharedSamplers[i].wantedBy) {
			p.Encoder.SetTexture(slot, texture, [...]gpu.Sampler{{}, {}, tableSampler, tableSampler}[i])
			slot++
		}
	}
	if v.has(withMorph) {
		p.Set("sceneTargetShape", mesh.shape[:]...)
	}
	if p.material == b.material || p.feature != 0 && b.material.solid() {
		return nil
	}
	p.material = b.material
	return p.bindMaterial(b.Material, slot)
}

// bindMaterial sets the current material's uniforms, and its textures from a slot on.
func (p *painter) bindMaterial(material *Material, slot int) error {
	m := p.material
	p.setFactors()
	for i := range m.textures {
		t := &m.textures[i]
		if t.slot < mapSlots && !p.variant.maps.samples(t.slot) {
			continue
		}
		if err := p.bindTexture(slot, t); err != nil {
			return material.blame(m.nameOf(t), err)
		}
		slot++
	}
	if m.hooks == nil {
		return nil
	}
	values := m.params
	for _, param := range m.hooks.params {
		length := paramLengths[param.Type]
		p.Set(param.Name, values[:length]...)
		values = values[length:]
	}
	return nil
}

func (p *painter) bindTexture(slot int, t *materialTexture) error {
	sampler, taps := t.sampler, max(int(t.sampler.Anisotropy), 1)
	if followsScene(sampler) && p.anisotropy > 1 {
		// Some drivers ignore anisotropy with other filters, and Blender exports one of those.
		sampler.Min, sampler.Mip, taps = gpu.Linear, gpu.LinearMips, p.anisotropy
		if p.filtering&withShaderAnisotropy == 0 {
			sampler.Anisotropy = uint8(taps)
		}
	}
	texture, err := p.resident.texture(t.textureKey, sampler.Mip != gpu.NoMips)
	if err != nil {
		return err
	}
	p.Encoder.SetTexture(slot, texture, sampler)
	if t.transformed && t.slot < mapSlots {
		p.Set(transformNames[t.slot], t.transform[:]...)
	}
	if t.slot == colorMap && p.variant.has(withCutoutMips) {
		alpha, cutoff := p.material.alphaAndCutoff()
		cutout, shifts := &p.resident.textures[t.textureKey].cutout, &p.camera.shifts
		cutout.update(t.image, texture.Desc().Size)
		cutout.shifts(shifts, alpha, cutoff)
		p.Set("sceneCutoffShifts", reinterpret[float32](shifts[:])...)
		p.Set("sceneCutout", float32(taps), alpha*ditherCodes/255)
	}
	return nil
}
