// Colours are premultiplied in the space that the pass blends in.
vec4 fromStraight(vec3 linear, float alpha) {
#ifdef ENCODED
    return vec4(encodeSRGB(min(linear, 1.0)) * alpha, alpha);
#else
    return vec4(linear * alpha, alpha);
#endif
}

vec4 fromLinear(vec4 c) {
#ifdef ENCODED
    return fromStraight(c.rgb / max(c.a, 1e-8), c.a);
#else
    return c;
#endif
}
