// Draws a line where the scene's depth bends. Over a flat surface 1 / depth changes evenly, so its second difference is zero.
vec4 effect(vec4 color, vec2 uv) {
    vec2 reach = width / targetSize();
    float around = 0.0;
    for (int side = -1; side <= 1; side += 2) {
        around += 1.0 / sceneDepth(uv + vec2(side, 0) * reach) + 1.0 / sceneDepth(uv + vec2(0, side) * reach);
    }
    float bend = abs(0.25 * around * sceneDepth(uv) - 1.0);
    return mix(color, ink, smoothstep(0.0002, 0.0008, bend));
}
