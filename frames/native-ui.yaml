# yaml-language-server: $schema=../framefile/frame.schema.json
# A scene at a quarter of the size, under two copies of one panel. The upper is drawn with the scene, as URP
# draws camera UI; the lower is native. One full-screen pass, where the literal plan has two.
output: {size: [1280, 720]}
stacks:
  - name: main
    scene: {gltf: yard.gltf, background: "#6f93bd", environment: {strength: 0.5}, lights: [sun], shadow: true}
    renderScale: 0.257
    overlays:
      - name: blurry
        resolution: scene
        ui:
          - rect: &panel {at: [32, 32], size: [360, 64], radius: 12, color: "#10182cd0"}
          - text: {value: At the scene's resolution, at: [52, 48], size: 26}
      - name: sharp
        ui:
          - rect: {<<: *panel, at: [32, 112]}
          - text: {value: At native resolution, at: [52, 128], size: 26}
