vec4 effect(vec4 color, vec2 uv) {
    vec4 ui = layer(uv);
    // Nothing was drawn under opaque UI, and zero times a NaN is not zero.
    return ui.a < 1.0 ? ui + color * (1.0 - ui.a) : ui;
}
