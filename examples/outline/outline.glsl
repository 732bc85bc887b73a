// Paints the pixels just outside the mask: one colour where the object beside
// them is in sight, and another where the scene hides it.
vec4 effect(vec4 color, vec2 uv) {
    if (mask(uv).a > 0.0) return color;
    const int taps = 12;
    vec4 line = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        float angle = 6.2831853 * float(i) / float(taps);
        vec2 beside = uv + width * vec2(cos(angle), sin(angle)) * maskTexel();
        vec4 chosen = mask(beside);
        // 16-bit floats keep a distance to about one part in a thousand.
        line += chosen.a * (sceneDepth(beside) > 0.99 * chosen.r ? seen : hidden);
    }
    return line.a == 0.0 ? color : mix(color, line / line.a, min(0.5 * line.a, 1.0));
}
