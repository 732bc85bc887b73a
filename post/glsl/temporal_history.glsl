// 1 gives a cubic through the texels. More makes up for resampling frame after frame.
const float historySharpness = 1.4;

struct Past { vec4 color, mean; };

// The second difference of four texels in a row, t of the way from b to c.
vec4 curvature(vec4 a, vec4 b, vec4 c, vec4 d, float t) { return (1.0 - t) * a + (3.0 * t - 2.0) * b + (1.0 - 3.0 * t) * c + t * d; }

// Bilinear filtering alone would blur the history a little more in every frame. Its error
// is proportional to the curvature, which is measured along the nearest row and column.
// Three texels of each would be lopsided, and make fine detail drift.
Past resampleHistory(vec2 uv) {
    Footprint at = footprintAt(uv * historySize(), historyTexel());
    Taps s = READ_TAPS(history, at);
    vec4 beyondX = history(at.middle + 2.0 * at.x), beyondY = history(at.middle + 2.0 * at.y);

    vec2 error = 0.5 * historySharpness * s.t * (1.0 - s.t);
    vec4 bilinear = mix(mix(s.middle, s.nearX, s.t.x), mix(s.nearY, s.corner, s.t.x), s.t.y);
    vec4 cubic = bilinear - error.x * curvature(s.farX, s.middle, s.nearX, beyondX, s.t.x) - error.y * curvature(s.farY, s.middle, s.nearY, beyondY, s.t.y);
    // Beside a thin line the blend clamps little, so undershoot would build up into a dark ring.
    return Past(max(cubic, lowestOf(s)), meanOf(s));
}
