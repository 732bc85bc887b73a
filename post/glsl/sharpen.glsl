// RCAS: the four neighbours get the most negative weight that takes no channel
// below black or above white.
const float strongest = 0.1875;

vec4 effect(vec2 uv) {
    vec4 middle = toPerceptual(source(uv));
    vec4 n = toPerceptual(near(uv, 0.0, -1.0)), s = toPerceptual(near(uv, 0.0, 1.0));
    vec4 w = toPerceptual(near(uv, -1.0, 0.0)), e = toPerceptual(near(uv, 1.0, 0.0));
    vec3 low = min(min(n, s), min(w, e)).rgb, high = max(max(n, s), max(w, e)).rgb;

    // A channel that is all black or all white sets no limit, hence the small terms.
    float white = sqrt(headroom);
    vec3 toBlack = (min(low, middle.rgb) + 1e-5) / (high + 1e-5);
    vec3 toWhite = (max(white - max(high, middle.rgb), 0.0) + 1e-5) / (max(white - low, 0.0) + 1e-5);
    vec3 room = 0.25 * min(toBlack, toWhite);
    float weight = amount * clamp(min(min(room.r, room.g), room.b), 0.0, strongest);

    vec4 sharp = (middle - weight * (n + s + w + e)) / (1.0 - 4.0 * weight);
    return fromPerceptual(vec4(max(sharp.rgb, 0.0), clamp(sharp.a, 0.0, 1.0)));
}
