// Edges are judged as the eye sees them. Where the source is linear, a square
// root is near enough to the sRGB curve, and much cheaper.

// A clear pixel counts as darker than black, so that a dark shape has an outline.
float luma(vec4 c) {
    float y = dot(c.rgb, vec3(0.299, 0.587, 0.114));
    return (sourceEncoded ? y : sqrt(max(y, 0.0))) + 0.5 * (c.a - 1.0);
}

vec4 toPerceptual(vec4 c) { return sourceEncoded ? c : sqrt(min(max(c, 0.0), 65504.0)); }

vec4 fromPerceptual(vec4 c) { return sourceEncoded ? c : c * c; }

// The source, a number of texels away.
vec4 near(vec2 uv, float x, float y) { return source(uv + vec2(x, y) * sourceTexel()); }
