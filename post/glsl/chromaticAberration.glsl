vec4 effect(vec2 uv) {
    vec2 fromMiddle = 2.0 * uv - 1.0;
    vec2 inwards = -fromMiddle * dot(fromMiddle, fromMiddle) * stride;
    vec4 red = source(uv), green = source(uv + inwards), blue = source(uv + 2.0 * inwards);
    return vec4(red.r, green.g, blue.b, max(max(red.a, green.a), blue.a));
}
