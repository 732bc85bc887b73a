# yaml-language-server: $schema=../framefile/frame.schema.json
# A minimap from a second camera, a frosted panel, and a health bar that follows a node and passes behind a wall.
# Try: blitless render hud.yaml --frames 180 --fps 30 -o hud-%03d.jpg
output: {size: [1280, 720]}
time: 0.33
stacks:
  - name: minimap
    target: {size: [176, 176]}
    scene: &yard {gltf: yard.gltf, background: "#6f93bd", environment: {strength: 0.5}, lights: [sun], shadow: true}
    camera: {at: [0, 10, 0], lookAt: [0, 0, 0], orthoHeight: 8}
    msaa: 4
  - name: main
    scene: *yard
    camera: {at: [1, 3, 9], lookAt: [0, 0.8, 0], fov: 40}
    renderScale: 0.75
    antialias: {fxaa: {preset: quality}}
    post:
      - bloom: {threshold: 1, intensity: 0.4}
      - tonemap: {curve: neutral}
    overlays:
      - name: hud
        ui:
          # With no UI beneath it, a frosted panel blurs the small scene and needs no native texture.
          - group:
              anchor: bottom-left
              at: [24, -24]
              size: [380, 132]
              ui:
                - rect: {stretch: [1, 1], radius: 16, blur: 12, color: "#10182c70", outline: 1, outlineColor: "#ffffff50"}
                - text: {value: The yard, at: [20, 14], size: 26}
                - text: {value: "Take the gem from its plinth while the drone is behind the wall.", at: [20, 58], width: 340, size: 18}
          - world:
              node: Drone
              at: [0, 0.45, 0]
              ui:
                - rect: {anchor: bottom, size: [120, 12], radius: 6, color: "#54e07a", outline: 2, outlineColor: "#10182c"}
                - text: {value: Patrol drone, anchor: bottom, at: [0, -14], size: 18}
          - image: {stack: minimap, anchor: top-right, at: [-24, 24], radius: 16}
