# yaml-language-server: $schema=../framefile/frame.schema.json
# Two views of one scene, each with its own scale and effects, and one HUD over both.
output: {size: [1280, 720]}
stacks:
  - name: left
    viewport: [0, 0, 0.5, 1]
    scene: &yard {gltf: yard.gltf, background: "#6f93bd", environment: {strength: 0.5}, lights: [sun], shadow: true}
    camera: {yaw: -35, pitch: 25}
    antialias: fxaa
    post:
      - tonemap: {curve: aces}
  - name: right
    viewport: [0.5, 0, 0.5, 1]
    scene: *yard
    camera: {at: [-3, 1.5, 5], lookAt: [0, 1, 0], orbit: 20}
    renderScale: 0.6
    antialias: fxaa
    upscale: fsr
    sharpen: 0.5
    post:
      - bloom: {intensity: 0.5}
      - tonemap: {curve: agx}
  - name: shared
    overlays:
      - name: score
        ui:
          - rect: {anchor: center, size: [4, 0], stretch: [0, 1], color: "#10182c"}
          - rect: {anchor: top, at: [0, 16], size: [160, 56], radius: 28, color: "#10182c"}
          - text: {value: "3 : 2", anchor: top, at: [0, 25], size: 32}
