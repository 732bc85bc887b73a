// Over a clear background, the glow brings the alpha that it needs to be seen.
vec4 effect(vec4 color, vec2 uv) {
    vec3 light = glow(uv).rgb * tint;
    return vec4(color.rgb + light, color.a + (1.0 - color.a) * min(brightest(light), 1.0));
}
