// After the quality version of Timothy Lottes's FXAA 3.11.
const float faintest = 0.04, faintestShare = 0.125, speckSmoothing = 0.5;

// Walks from a point on an edge until the luma there has changed by more than
// a limit. Returns how many pixels that took, and the change.
vec2 edgeEnd(vec2 start, vec2 pixelStep, float onEdge, float limit) {
    float distance = 0.0, change = 0.0;
    // Without a counter it is not unrolled, so a software rasteriser leaves it early too.
    do {
        distance += distance < 4.0 ? 1.0 : distance < 12.0 ? 2.0 : 4.0;
        change = luma(source(start + distance * pixelStep)) - onEdge;
    } while (abs(change) < limit && distance < 24.0);
    return vec2(distance, change);
}

vec4 effect(vec2 uv) {
    vec4 middle = source(uv);
    float here = luma(middle);
    float n = luma(near(uv, 0.0, -1.0)), s = luma(near(uv, 0.0, 1.0));
    float w = luma(near(uv, -1.0, 0.0)), e = luma(near(uv, 1.0, 0.0));
    float high = max(max(max(n, s), max(w, e)), here);
    float contrast = high - min(min(min(n, s), min(w, e)), here);
    if (!(contrast > max(faintest, high * faintestShare))) return middle;

    float nw = luma(near(uv, -1.0, -1.0)), ne = luma(near(uv, 1.0, -1.0));
    float sw = luma(near(uv, -1.0, 1.0)), se = luma(near(uv, 1.0, 1.0));
    const vec3 middleTwice = vec3(1.0, 2.0, 1.0);
    float bendDown = dot(abs(vec3(nw, n, ne) + vec3(sw, s, se) - 2.0 * vec3(w, here, e)), middleTwice);
    float bendAcross = dot(abs(vec3(nw, w, sw) + vec3(ne, e, se) - 2.0 * vec3(n, here, s)), middleTwice);
    bool level = bendDown >= bendAcross;

    // The edge lies on the side where luma jumps further.
    vec2 jumps = (level ? vec2(n, s) : vec2(w, e)) - here;
    bool before = abs(jumps.x) >= abs(jumps.y);
    float jump = before ? jumps.x : jumps.y;
    vec2 along = (level ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * sourceTexel();
    vec2 across = (sourceTexel() - along) * (before ? -1.0 : 1.0);

    vec2 start = uv + 0.5 * across;
    float onEdge = here + 0.5 * jump, limit = 0.25 * abs(jump);
    vec2 back = edgeEnd(start, -along, onEdge, limit), ahead = edgeEnd(start, along, onEdge, limit);

    // Where the other side takes over, the true edge is half a pixel in, and it
    // leaves this row in the middle of the run. Each end lies half a pixel short
    // of the tap that found it.
    float run = back.x + ahead.x - 1.0;
    vec2 depth = max(0.5 - (vec2(back.x, ahead.x) - 0.5) / run, 0.0);
    if (back.x == ahead.x) depth = vec2(0.125 / run); // the last corner of that triangle
    depth *= vec2(greaterThan(vec2(back.y, ahead.y) * sign(jump), vec2(limit)));
    float covered = max(depth.x, depth.y);

    // A lone pixel has no edge to follow. Beside a straight edge, the share is a third.
    float around = (2.0 * (n + s + w + e) + nw + ne + sw + se) / 12.0;
    float speck = smoothstep(0.34, 1.0, abs(around - here) / contrast);
    return source(uv + max(covered, speck * speck * speckSmoothing) * across);
}
