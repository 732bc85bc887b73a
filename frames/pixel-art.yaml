# yaml-language-server: $schema=../framefile/frame.schema.json
# A 320x180 scene in whole 4x4 blocks, in a window that they do not fill.
output: {size: [1366, 768]}
stacks:
  - name: main
    scene: {gltf: yard.gltf, background: "#2a3454", environment: {strength: 0.5}, lights: [sun], shadow: {hard: true}}
    camera: {at: [10, 9, 10], lookAt: [0, 1, 0], orthoHeight: 9}
    sceneSize: [320, 180]
    upscale: integer
    border: "#101018"
