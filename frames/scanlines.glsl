// Dark lines that drift down the view, one a second.
vec4 effect(vec4 color, vec2 uv) {
    float wave = 0.5 + 0.5 * sin(6.2831853 * (uv.y * lines - time));
    return vec4(color.rgb * (1.0 - strength * wave), color.a);
}
