# The tests on other drivers than llvmpipe and Chromium. The Makefile includes this.

DRAWING := ./gpu/... . ./post ./scene ./ui
ZINK := LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink MESA_LOADER_DRIVER_OVERRIDE=zink
X_SERVER := xvfb xauth libgl1 libglx-mesa0

.PHONY: test-drivers test-zink test-softpipe test-firefox test-wine

test-drivers: test-zink test-softpipe test-firefox test-wine test-ebiten-wine

# Mesa 22's zink drops a clear of a part of a texture after a masked draw, and
# does not encode a clear of a multisampled sRGB window.
test-zink: driver
	@scripts/need.sh mesa-vulkan-drivers $(FONTS)
	$(ZINK) go test -count=1 -timeout=30m -skip 'DepthClearReachesOnlyTheArea|AWindowIsFoundOut' $(DRAWING)

# softpipe has no MSAA, which the demo asks for and must do without. It departs
# from the standard in that, and in signed bytes, clipped lines and mirrored textures.
test-softpipe: driver
	@scripts/need.sh mesa-vulkan-drivers
	GALLIUM_DRIVER=softpipe go test -count=1 -skip 'EachAPIOpens|AttributesConvert|PrimitivesJoin|FiltersAndWraps' ./gpu/...
	@mkdir -p build
	GALLIUM_DRIVER=softpipe go run ./cmd/blitless demo --size 320x180 -o build/softpipe.png

test-firefox: driver
	@scripts/need.sh firefox-esr chromium $(X_SERVER)
	BLITLESS_TEST_FIREFOX=1 xvfb-run -a go test -count=1 -timeout=30m -p 1 -tags browser -run 'InABrowser|InWebGL2' ./gpu/opengl . ./scene ./ui

test-wine: driver
	@scripts/need.sh wine wine64 binutils-mingw-w64-x86-64 $(X_SERVER)
	GOOS=windows xvfb-run -a go test -count=1 -exec "$(CURDIR)/scripts/wine.sh" ./gpu/headless
	GOOS=windows xvfb-run -a go run -exec "$(CURDIR)/scripts/wine.sh" ./cmd/blitless demo --size 320x180 -o build/windows.png
	go run ./cmd/blitless demo --size 320x180 -o build/linux.png
	cmp build/linux.png build/windows.png
