package opengl_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/opengl"
)

// The tests' own copy of the constants that hosts use, from the Khronos registry.
const (
	glTexture2D, glTexture0                                           = 0x0DE1, 0x84C0
	glFramebuffer, glRenderbuffer                                     = 0x8D40, 0x8D41
	glColorAttachment0, glDepthAttachment                             = 0x8CE0, 0x8D00
	glRGBA8, glRGB8, glSRGB8Alpha8, glRGB10A2, glRGBA16F, glRGBA8UI   = 0x8058, 0x8051, 0x8C43, 0x8059, 0x881A, 0x8D7C
	glDepthComponent16, glRGBA, glUnsignedByte                        = 0x81A5, 0x1908, 0x1401
	glScissorTest, glScissorBox, glViewport, glDrawFramebufferBinding = 0x0C11, 0x0C10, 0x0BA2, 0x8CA6
	glActiveTexture, glTextureBinding2D, glSamplerBinding             = 0x84E0, 0x8069, 0x8919
	glArrayBuffer, glUniformBuffer, glPackBuffer, glUnpackBuffer      = 0x8892, 0x8A11, 0x88EB, 0x88EC
	glColorBufferBit, glStaticDraw, glBlend                           = 0x4000, 0x88E4, 0x0BE2
)

// hostileCalls leave state that would spoil a frame that did not undo it. They
// are GL functions with integer arguments, named without the prefix.
var hostileCalls = []struct {
	name string
	args []int
}{
	{"Enable", []int{glBlend}}, {"Enable", []int{0x0B44}}, {"Enable", []int{0x0B71}}, {"Enable", []int{glScissorTest}},
	{"Enable", []int{0x0B90}}, {"Enable", []int{0x8C89}}, {"Enable", []int{0x809E}}, {"Enable", []int{0x80A0}}, {"Enable", []int{0x8037}},
	{"Scissor", []int{3, 3, 1, 1}}, {"Viewport", []int{1, 2, 1, 1}}, {"ColorMask", []int{0, 0, 1, 0}},
	{"DepthMask", []int{0}}, {"DepthFunc", []int{0x0200}}, {"StencilFunc", []int{0x0200, 0, 0}},
	{"CullFace", []int{0x0408}}, {"FrontFace", []int{0x0900}},
	{"BlendFuncSeparate", []int{0, 0x0302, 0x0304, 0}}, {"BlendEquationSeparate", []int{0x8007, 0x800B}},
	{"PixelStorei", []int{0x0CF5, 8}}, {"PixelStorei", []int{0x0CF2, 9}}, {"PixelStorei", []int{0x0CF3, 1}}, {"PixelStorei", []int{0x0CF4, 2}},
	{"PixelStorei", []int{0x0D05, 8}}, {"PixelStorei", []int{0x0D02, 9}}, {"PixelStorei", []int{0x0D03, 1}}, {"PixelStorei", []int{0x0D04, 2}},
	{"ActiveTexture", []int{glTexture0 + 5}},
}

// stateNames are the queries of context state that OpenGL ES 3.0 and GL 3.3 share.
var stateNames = map[string]int{
	"BLEND": glBlend, "CULL_FACE": 0x0B44, "DEPTH_TEST": 0x0B71, "SCISSOR_TEST": glScissorTest, "STENCIL_TEST": 0x0B90, "DITHER": 0x0BD0,
	"RASTERIZER_DISCARD": 0x8C89, "SAMPLE_ALPHA_TO_COVERAGE": 0x809E, "SAMPLE_COVERAGE": 0x80A0, "POLYGON_OFFSET_FILL": 0x8037,
	"SCISSOR_BOX": glScissorBox, "VIEWPORT": glViewport, "COLOR_WRITEMASK": 0x0C23, "COLOR_CLEAR_VALUE": 0x0C22,
	"DEPTH_WRITEMASK": 0x0B72, "DEPTH_FUNC": 0x0B74, "DEPTH_RANGE": 0x0B70, "DEPTH_CLEAR_VALUE": 0x0B73,
	"CULL_FACE_MODE": 0x0B45, "FRONT_FACE": 0x0B46, "LINE_WIDTH": 0x0B21,
	"BLEND_SRC_RGB": 0x80C9, "BLEND_DST_RGB": 0x80C8, "BLEND_SRC_ALPHA": 0x80CB, "BLEND_DST_ALPHA": 0x80CA,
	"BLEND_EQUATION_RGB": 0x8009, "BLEND_EQUATION_ALPHA": 0x883D,
	"UNPACK_ALIGNMENT": 0x0CF5, "UNPACK_ROW_LENGTH": 0x0CF2, "UNPACK_SKIP_ROWS": 0x0CF3, "UNPACK_SKIP_PIXELS": 0x0CF4,
	"PACK_ALIGNMENT": 0x0D05, "PACK_ROW_LENGTH": 0x0D02, "PACK_SKIP_ROWS": 0x0D03, "PACK_SKIP_PIXELS": 0x0D04,
	"ACTIVE_TEXTURE": glActiveTexture, "CURRENT_PROGRAM": 0x8B8D, "VERTEX_ARRAY_BINDING": 0x85B5,
	"DRAW_FRAMEBUFFER_BINDING": glDrawFramebufferBinding, "READ_FRAMEBUFFER_BINDING": 0x8CAA, "RENDERBUFFER_BINDING": 0x8CA7,
	"ARRAY_BUFFER_BINDING": 0x8894, "ELEMENT_ARRAY_BUFFER_BINDING": 0x8895, "UNIFORM_BUFFER_BINDING": 0x8A28,
	"PIXEL_PACK_BUFFER_BINDING": 0x88ED, "PIXEL_UNPACK_BUFFER_BINDING": 0x88EF,
}

// snapshot is a context's state, as text by name.
type snapshot map[string]string

func (r rig) sameState(when string, got, want snapshot) {
	r.Helper()
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if got[name] != want[name] {
			r.Errorf("%s: %s = %s, want %s", when, name, got[name], want[name])
		}
	}
}

// makeHostile fills the context with objects and settings of the host's own.
func (h *host) makeHostile() {
	for unit := range 2 {
		h.call("ActiveTexture", glTexture0+unit)
		h.texture()
		h.bind("Sampler", unit, h.create("Sampler"))
	}
	h.framebuffer(glRGBA8, 0, false)
	h.bindVertexArray(h.create("VertexArray"))
	for _, target := range []int{glArrayBuffer, glPackBuffer, glUnpackBuffer, glUniformBuffer, 0x8893} {
		h.bind("Buffer", target, h.create("Buffer"))
	}
	for _, c := range hostileCalls {
		h.call(c.name, c.args...)
	}
	h.makePlatformHostile()
	h.noError()
}

func (h *host) noError() {
	h.Helper()
	if code := h.call("GetError"); code != 0 {
		h.Errorf("the host finds GL error %#x", code)
	}
}

func (h *host) state() snapshot {
	s := h.platformState()
	for name, query := range stateNames {
		s[name] = h.get(query)
	}
	active, _ := strconv.Atoi(s["ACTIVE_TEXTURE"])
	for unit := range gpu.MaxSamplers {
		h.call("ActiveTexture", glTexture0+unit)
		s[fmt.Sprint("unit ", unit)] = h.get(glTextureBinding2D) + " " + h.get(glSamplerBinding)
	}
	h.call("ActiveTexture", active)
	h.noError()
	return s
}

// texture makes and binds an RGBA8 texture.
func (h *host) texture() opengl.Handle {
	name := h.create("Texture")
	h.bind("Texture", glTexture2D, name)
	h.call("TexStorage2D", glTexture2D, 1, glRGBA8, size.X, size.Y)
	return name
}

// framebuffer makes and binds a framebuffer.
func (h *host) framebuffer(format, samples int, depth bool) opengl.Handle {
	name := h.create("Framebuffer")
	h.bind("Framebuffer", glFramebuffer, name)
	attach := func(point, format int) {
		storage := h.create("Renderbuffer")
		h.bind("Renderbuffer", glRenderbuffer, storage)
		h.call("RenderbufferStorageMultisample", glRenderbuffer, samples, format, size.X, size.Y)
		h.attach(point, storage)
	}
	attach(glColorAttachment0, format)
	if depth {
		attach(glDepthAttachment, glDepthComponent16)
	}
	return name
}

func (r rig) wrap(framebuffer opengl.Handle) gpu.Target {
	r.Helper()
	target, err := r.dev.(*opengl.Device).WrapFramebuffer(framebuffer, size)
	r.ok(err)
	return target
}
