// Enlarged as they are, a level's texels would show, and the glow's core would
// pulse as a highlight crosses them. Four taps make a 1-2-1 blur each way.
vec4 effect(vec2 uv) {
    vec2 falling = 0.5 * sourceTexel(), rising = vec2(falling.x, -falling.y);
    vec4 own = 0.25 * (source(uv - falling) + source(uv + falling) + source(uv - rising) + source(uv + rising));
    return mix(wider(uv), own, share);
}
