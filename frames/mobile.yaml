# yaml-language-server: $schema=../framefile/frame.schema.json
# A typical phone frame. Three full-screen passes: the effects, FXAA and the upscale.
output: {size: [1920, 1080]}
stacks:
  - name: main
    scene: {gltf: yard.gltf, background: "#6f93bd", environment: {strength: 0.5}, lights: [sun], shadow: true}
    camera: {at: [-3, 3.2, 8.5], lookAt: [0, 0.6, 0], fov: 40}
    renderScale: 0.7
    antialias: fxaa
    post:
      - bloom: {threshold: 1, intensity: 0.4}
      - vignette: {intensity: 0.3}
      - tonemap: {curve: neutral}
      - lut: {file: dusk.cube}
    overlays:
      - name: hud
        ui:
          - rect: {anchor: bottom, size: [0, 120], stretch: [1, 0], color: "#10182cc0"}
          - text: {value: HP 120/120, anchor: bottom-left, at: [40, -38], size: 36}
