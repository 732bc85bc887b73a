# yaml-language-server: $schema=../framefile/frame.schema.json
# An HDR10 output, which is saved as a 16-bit PNG. The drone glows towards 1000 nits; the text stays at 203.
output: {size: [1280, 720], encoding: hdr10, paperWhite: 203, peak: 1000}
stacks:
  - name: main
    scene: {gltf: yard.gltf, background: "#0c1020", environment: {strength: 0.15}, lights: [{sun: {intensity: 1}}], shadow: true}
    msaa: 4
    post:
      - bloom: {intensity: 0.3}
      - tonemap: {curve: neutral}
    overlays:
      - name: hud
        ui:
          - text: {value: Paper white, at: [32, 24], size: 32}
