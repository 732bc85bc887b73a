// Edges are judged as the eye sees them. Where the source is linear, a square
// root is near enough to the sRGB curve, and much cheaper.

// A clear pixel counts as darker than black, so that a dark shape has an outline.
const vec4 lumaWeights = vec4(0.299, 0.587, 0.114, 0.5);

float luma(vec4 c) {
    float y = dot(c.rgb, lumaWeights.rgb);
    return (sourceEncoded ? y : sqrt(max(y, 0.0))) + lumaWeights.a * (c.a - 1.0);
}

vec4 toPerceptual(vec4 c) { return sourceEncoded ? c : sqrt(min(max(c, 0.0), 65504.0)); }

vec4 fromPerceptual(vec4 c) { return sourceEncoded ? c : c * c; }

// The source, a number of texels away.
vec4 near(vec2 uv, float x, float y) { return source(uv + vec2(x, y) * sourceTexel()); }
