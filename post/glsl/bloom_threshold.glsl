// Each texel meets the threshold alone, and counts by its area. A highlight so
// gives the same light wherever it lies, and its glow does not flicker.

// The part of a texel that glows.
vec3 excess(vec2 uv) {
    float threshold = bright.x, knee = bright.y, limit = bright.z;
    vec3 c = source(uv).rgb;
    float peak = brightest(c), limited = measurable(peak) ? min(peak, limit) : 0.0;
    float soft = clamp(limited - threshold + knee, 0.0, 2.0 * knee);
    return c * (max(limited - threshold, soft * soft * (0.25 / knee)) / max(peak, 1e-4));
}

vec3 meanExcess(vec2 uv) {
    if (even) {
        vec2 falling = 0.5 * sourceTexel(), rising = vec2(falling.x, -falling.y);
        return 0.25 * (excess(uv - falling) + excess(uv + falling) + excess(uv - rising) + excess(uv + rising));
    }
    // Along an odd side, a pixel covers parts of three texels.
    vec2 width = sourceSize() / targetSize();
    vec2 low = uv * sourceSize() - 0.5 * width, first = floor(low + 1e-3);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 corner = first + vec2(i % 3, i / 3);
        vec2 covered = max(min(corner + 1.0, low + width) - max(corner, low), 0.0);
        sum += covered.x * covered.y * excess((corner + 0.5) * sourceTexel());
    }
    return sum / (width.x * width.y);
}

// A NaN would spread through the whole pyramid; max makes it zero.
vec4 effect(vec2 uv) { return vec4(max(meanExcess(uv), 0.0), 1.0); }
