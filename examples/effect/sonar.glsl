// Lights a band of the scene at one distance from the camera.
vec4 effect(vec4 color, vec2 uv) {
    float band = max(1.0 - abs(sceneDepth(uv) - range) / 0.25, 0.0);
    return color + vec4(tint.rgb * band * color.a, 0.0);
}
