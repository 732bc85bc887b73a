// An unsharp mask that stays within its neighbours, so that light of any
// brightness leaves no dark ring.
vec4 effect(vec2 uv) {
    vec2 across = vec2(sourceTexel().x, 0.0), down = vec2(0.0, sourceTexel().y);
    vec4 middle = source(uv), n = source(uv - down), s = source(uv + down), w = source(uv - across), e = source(uv + across);
    vec4 low = min(min(min(n, s), min(w, e)), middle), high = max(max(max(n, s), max(w, e)), middle);
    // Beside a highlight, the plain mask would take a pixel all the way down.
    vec4 detail = clamp(middle - 0.25 * (n + s + w + e), -0.5 * middle, middle);
    return clamp(middle + sharpness * detail, low, high);
}
