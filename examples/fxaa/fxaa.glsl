// A small FXAA: where brightness changes sharply, blur along the edge.
float brightness(vec2 uv) { return luminance(source(uv).rgb); }

vec4 effect(vec2 uv) {
    vec2 texel = sourceTexel(), mirrored = texel * vec2(1.0, -1.0);
    float falling = brightness(uv + 0.5 * texel) - brightness(uv - 0.5 * texel);
    float rising = brightness(uv + 0.5 * mirrored) - brightness(uv - 0.5 * mirrored);
    vec2 slope = vec2(falling + rising, falling - rising);

    // Edges near an axis have long steps, and need a longer blur.
    vec2 along = vec2(-slope.y, slope.x) / (min(abs(slope.x), abs(slope.y)) + 0.2 * length(slope) + 1e-4);
    vec4 blurred = vec4(0.0);
    for (float t = -0.75; t < 1.0; t += 0.5) blurred += 0.25 * source(uv + t * along * texel);
    return mix(source(uv), blurred, smoothstep(0.03, 0.12, length(slope)));
}
