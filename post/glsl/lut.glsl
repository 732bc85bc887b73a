vec4 effect(vec4 color, vec2 uv) {
    vec3 plain = straight(color);
    float excess = keepHighlights ? max(brightest(plain / max(top, 1e-3)), 1.0) : 1.0;
    vec3 c = plain / excess;
#ifdef HAS_CURVES
    c = throughCurves(c);
#endif
#ifdef HAS_CUBE
    c = throughCube(c);
#endif
    return premultiplied(mix(clamp(c * excess, 0.0, maxLight), plain, fade), color.a);
}
