// After the console version of Timothy Lottes's FXAA 3.11. A tap on a pixel's
// corner is the mean of the four pixels there.
const float faintest = 0.02;

vec4 effect(vec2 uv) {
    // Two opposite corners see all four neighbours, and most pixels end here.
    vec4 middle = source(uv);
    float here = luma(middle), nw = luma(near(uv, -0.5, -0.5)), se = luma(near(uv, 0.5, 0.5));
    if (!(max(abs(nw - here), abs(se - here)) > faintest)) return middle;

    float ne = luma(near(uv, 0.5, -0.5)), sw = luma(near(uv, -0.5, 0.5));
    vec2 along = vec2(sw + se - nw - ne, nw + sw - ne - se);
    float steepest = max(abs(along.x), abs(along.y));
    if (!(steepest > faintest)) return middle; // a dot or a checker has no direction
    along /= steepest;

    // The nearer an edge is to level or upright, the longer its steps are.
    vec2 far = along * clamp(0.5 / max(min(abs(along.x), abs(along.y)), 1e-3), 1.0, 2.5);
    vec4 narrow = 0.5 * (near(uv, 0.4 * far.x, 0.4 * far.y) + near(uv, -0.4 * far.x, -0.4 * far.y));
    vec4 wide = 0.5 * narrow + 0.25 * (near(uv, far.x, far.y) + near(uv, -far.x, -far.y));

    // The outer taps may have left the edge for something else.
    float low = min(min(min(nw, ne), min(sw, se)), here), high = max(max(max(nw, ne), max(sw, se)), here);
    float result = luma(wide);
    return result < low || result > high ? narrow : wide;
}
