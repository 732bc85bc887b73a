# yaml-language-server: $schema=../framefile/frame.schema.json
# Two effects of your own. They join the tone curve in one full-screen pass, which writes the screen.
output: {size: [1280, 720]}
stacks:
  - name: main
    scene: {gltf: yard.gltf, background: "#e8e2d0", lights: [sun], environment: {strength: 0.6}, shadow: true}
    post:
      - tonemap: {curve: neutral}
      - glsl: {file: ink.glsl, params: {ink: "#201828", width: 2}}
      - glsl: {file: scanlines.glsl, space: encoded, params: {lines: 180, strength: 0.12}}
