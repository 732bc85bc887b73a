# yaml-language-server: $schema=../framefile/frame.schema.json
# A quarter of the pixels, gathered over frames into a native picture.
# Try: blitless render temporal.yaml --frames 32 -o temporal.png
output: {size: [1280, 720]}
stacks:
  - name: main
    scene: {gltf: yard.gltf, background: "#6f93bd", environment: {strength: 0.5}, lights: [sun], shadow: true}
    camera: {yaw: 25, pitch: 20, zoom: 1.1, orbit: 4}
    renderScale: 0.5
    upscale: {temporal: {sharpness: 0.3}}
    post:
      - tonemap: {curve: neutral}
