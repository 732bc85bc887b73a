// A tent two pixels wide keeps a highlight's light and its centre, at any phase
// and at odd sizes. It spans four texels each way, and a bilinear tap takes two.

// Returns the places of two taps along one axis, and the second one's share.
vec3 taps(float center, float radius) {
    float first = floor(center - 1.5) + 0.5;
    vec4 weights = max(radius - abs(first + vec4(0.0, 1.0, 2.0, 3.0) - center), 1e-6);
    vec2 pairs = weights.xz + weights.yw;
    return vec3(first + vec2(0.0, 2.0) + weights.yw / pairs, pairs.y / (pairs.x + pairs.y));
}

vec4 effect(vec2 uv) {
    vec2 center = uv * sourceSize(), radius = sourceSize() / targetSize();
    vec3 across = taps(center.x, radius.x), down = taps(center.y, radius.y);
    vec4 at = vec4(across.xy, down.xy) * sourceTexel().xxyy;
    return mix(mix(source(at.xz), source(at.yz), across.z), mix(source(at.xw), source(at.yw), across.z), down.z);
}
