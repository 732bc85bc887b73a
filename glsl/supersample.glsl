// Returns where one bilinear tap weighs texel first and the next by how much of
// each lies between low and high, and the sum of those weights.
vec2 pair(float first, float low, float high) {
    vec2 starts = vec2(first, first + 1.0);
    vec2 share = max(min(starts + 1.0, high) - max(starts, low), 0.0);
    float sum = share.x + share.y;
    return vec2(first + 0.5 + share.y / max(sum, 1e-6), sum);
}

// The mean over a pixel's footprint. One texel wide, that is bilinear filtering.
vec4 effect(vec2 uv) {
    vec2 radius = 0.5 * max(sourceSize() / targetSize(), 1.0) - 1e-3;
    vec2 low = uv * sourceSize() - radius, high = uv * sourceSize() + radius;
    vec4 sum = vec4(0.0);
    for (float y = floor(low.y); y < high.y; y += 2.0) {
        vec2 row = pair(y, low.y, high.y);
        for (float x = floor(low.x); x < high.x; x += 2.0) {
            vec2 column = pair(x, low.x, high.x);
            sum += column.y * row.y * source(vec2(column.x, row.x) * sourceTexel());
        }
    }
    return sum / (4.0 * radius.x * radius.y);
}
