DRIVER := libegl1 libegl-mesa0 libgl1-mesa-dri
CHECK_FORMAT = unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
FONTS := fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji

.PHONY: demo check test lint test-go test-race bench bench-features peers-entry bench-peers driver

demo: driver
	go run ./cmd/blitless demo

# The quick loop. Go caches the results of the packages that a change leaves alone.
check: driver
	@scripts/need.sh mesa-vulkan-drivers
	@$(CHECK_FORMAT)
	go vet ./...
	go test -short . ./internal/graph ./internal/shadergen ./report ./gpu/headless

test: lint test-go test-race peers-entry test-apps

lint:
	@$(CHECK_FORMAT)
	go vet -tags browser ./...
	go tool staticcheck -tags browser ./...

test-go: driver
	@scripts/need.sh gcc libc6-dev glslang-tools mesa-vulkan-drivers chromium $(FONTS)
	BLITLESS_VALIDATE_GLSL=1 go test -timeout=40m -tags browser ./...

# The race detector needs cgo. It runs the tests that start goroutines.
test-race: driver
	@scripts/need.sh gcc libc6-dev
	go test -race -run 'Goroutine|Concurrent|Thread' . ./gpu/...

bench: driver
	go test -run '^$$' -bench . -benchmem -p 1 ./...

bench-features: driver
	@scripts/need.sh chromium
	go test -tags browser -run '^$$' -bench 'Feature(Command)?$$' -benchtime 8x .
	go test -tags browser -run '^$$' -bench InABrowser -v -p 1 . ./scene

# Inlining adds a tenth to a WebAssembly download, so the lit page keeps it only where loading spends its time.
HOT_PACKAGES := math encoding/binary ./internal/half ./internal/resample ./imagefile ./scene
SMALL_WASM := -gcflags=all=-l $(HOT_PACKAGES:%=-gcflags=%=)

peers-entry:
	mkdir -p build/peers
	GOOS=js GOARCH=wasm go build -trimpath -ldflags=-s $(SMALL_WASM) -o build/peers/main.wasm ./internal/peers/entry/lit
	GOOS=js GOARCH=wasm go build -trimpath -ldflags=-s -o build/peers/unlit.wasm ./internal/peers/entry/unlit
	go run ./internal/cmd/packwasm build/peers/main.wasm
	go run ./internal/cmd/packwasm build/peers/unlit.wasm
	install -m 644 internal/peers/entry/index.html "$$(go env GOROOT)/lib/wasm/wasm_exec.js" build/peers/
	@size=$$(gzip -9 < build/peers/main.wasm | wc -c); echo "build/peers/main.wasm: $$size bytes gzipped"; [ $$size -lt 2000000 ]

# The harness runs in a copy, which keeps its packages and results out of the source.
bench-peers: driver peers-entry
	@[ -d "$(SAMPLES)/gltf" ] || { echo "Set SAMPLES to the folder that bench/peers/README.md describes."; exit 1; }
	@scripts/need.sh chromium
	mkdir -p build/bench
	cp -R bench/peers/. build/bench
	cd build/bench && npm install --no-package-lock --ignore-scripts
	cd build/bench && node run.mjs --extra ../peers --workloads fxaa,mobile,split,model,level,taa,smaa,occlusion --testdata "$(abspath $(SAMPLES))" --out out/calm
	cd build/bench && node run.mjs --extra ../peers --workloads fxaa,mobile --scene edges --rounds 1 --out out/edges

driver:
	@scripts/need.sh $(DRIVER)

.PHONY: test-apps
-include apps.mk drivers.mk
