# Windows, the browser and the examples. The Makefile includes this.

GLFW := gcc libc6-dev libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev libgl-dev libglx-mesa0
GIO := libegl-dev libgles-dev libgles2
X_TESTS := xvfb xdotool x11-apps

.PHONY: view web game web-game bench-ebiten test-apps test-window test-ebiten test-ebiten-wine test-examples test-portable

# make view FRAME=frame.yaml shows that in place of the demo.
view: driver
	@scripts/need.sh $(GLFW)
	go build -tags glfw -o build/ ./cmd/blitless
	build/blitless view $(if $(FRAME),"$(FRAME)")

# make web PORT=8080 fixes the port.
web:
	go run ./web/serve $(if $(PORT),-port "$(PORT)")

game: driver
	@scripts/need.sh $(GLFW) libgles2
	go run -C examples ./game

web-game:
	go run -C examples github.com/blitless/blitless/web/serve $(if $(PORT),-port "$(PORT)") ./game

# Prints three interleaved rounds of the same frames in GLFW and in Ebitengine.
bench-ebiten: driver
	@scripts/need.sh $(GLFW) libgles2 xvfb xauth
	go build -C examples -o ../build/cost/ ./internal/cost/glfw ./internal/cost/ebitengine
	xvfb-run -a -s '-screen 0 1280x1024x24' sh -ec 'for round in 1 2 3; do for frame in "" -game; do \
		build/cost/glfw $$frame; for way in first draw read-back empty; do build/cost/ebitengine -way $$way $$frame; done; done; done'

# The browser's tests are among those of test-go.
test-apps: test-window test-ebiten test-examples test-portable

test-window: driver
	@scripts/need.sh $(GLFW) $(X_TESTS)
	go vet -tags glfw ./cmd/blitless
	go tool staticcheck -tags glfw ./cmd/blitless
	go test -tags glfw -run '^TestView' ./cmd/blitless

test-ebiten: driver
	@scripts/need.sh $(GLFW) $(X_TESTS) xauth libgles2 chromium
	go vet -C ebiten3d -tags browser,display ./...
	staticcheck=$$(go tool -n staticcheck) && cd ebiten3d && "$$staticcheck" -tags browser,display ./...
	GOOS=js GOARCH=wasm go vet -C ebiten3d .
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go vet -C ebiten3d .
	xvfb-run -a go test -C ebiten3d -tags display .
	go test -C ebiten3d -tags browser ./internal/...

test-ebiten-wine: driver
	@scripts/need.sh wine wine64 binutils-mingw-w64-x86-64 xvfb xauth
	GOOS=windows xvfb-run -a go test -C ebiten3d -count=1 -tags display -exec "$(CURDIR)/scripts/wine.sh" .

test-examples: driver
	@scripts/need.sh $(GLFW) $(GIO) $(X_TESTS) chromium
	go vet -C examples -tags novulkan,browser ./...
	staticcheck=$$(go tool -n staticcheck) && cd examples && "$$staticcheck" -tags novulkan,browser ./...
	GOOS=js GOARCH=wasm go vet -C examples ./browser ./game
	go test -C examples -tags novulkan,browser ./...

test-portable: driver
	GOOS=js GOARCH=wasm go vet ./web ./web/serve/testdata/cases
	GOOS=windows GOARCH=amd64 CGO_ENABLED=0 go build ./...
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build ./...
	@scripts/need.sh git $(GLFW)
	scripts/outside.sh
