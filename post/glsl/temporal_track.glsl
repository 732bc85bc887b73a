// Gives for each block of 2x2 pixels, with last frame's result as the source:
//   xy  its motion
//   z   its age: the number of earlier frames in which the same surface was seen
//   w   the contrast of any thin line that was seen there lately; negative
//       if it was seen only once, as a passing spark is
const float stillAge = 128.0, lineMemory = 0.9;

float light(vec2 uv) {
    float peak = brightest(scene(uv).rgb);
    return measurable(peak) ? max(peak, 0.0) : 0.0;
}

// A row of four texels: two of the block's columns, and one more to each side.
vec4 lightRow(vec2 middle, float y) {
    vec4 x = middle.x + vec4(-1.5, -0.5, 0.5, 1.5) * sceneTexel().x;
    y = middle.y + y * sceneTexel().y;
    return vec4(light(vec2(x.x, y)), light(vec2(x.y, y)), light(vec2(x.z, y)), light(vec2(x.w, y)));
}

// How far a texel is above both its neighbours along either axis, given how far it is
// above those to the west, north, east and south, and above the corner after each.
// The tip of a larger shape does not count: it has a like neighbour beside a like corner.
float ridge(vec4 sides, vec4 corners) {
    vec2 axes = min(sides.xy, sides.zw);
    vec4 apart = max(sides, min(corners, corners.wxyz));
    return min(max(axes.x, axes.y), min(min(apart.x, apart.y), min(apart.z, apart.w)));
}

float ridgeOrValley(vec3 above, vec3 row, vec3 below) {
    vec4 sides = row.y - vec4(row.x, above.y, row.z, below.y), corners = row.y - vec4(above.xz, below.zx);
    return max(ridge(sides, corners), ridge(-sides, -corners));
}

// What is thinner than a texel shows only in some frames, and must outlast the others.
float lineContrast(vec2 middle) {
    vec4 a = lightRow(middle, -1.5), b = lightRow(middle, -0.5), c = lightRow(middle, 0.5), d = lightRow(middle, 1.5);
    float upper = max(ridgeOrValley(a.xyz, b.xyz, c.xyz), ridgeOrValley(a.yzw, b.yzw, c.yzw));
    float lower = max(ridgeOrValley(b.xyz, c.xyz, d.xyz), ridgeOrValley(b.yzw, c.yzw, d.yzw));
    return max(max(upper, lower), 0.0);
}

float remember(float line, float before) {
    float contrast = max(line, abs(before));
    bool again = before >= line || min(line, abs(before)) > 0.15 * contrast;
    return again ? contrast : -contrast;
}

vec4 effect(vec2 uv) {
    // The block is counted out in texels, since a scene of odd size is not twice the target.
    vec2 middle = (2.0 * floor(uv * targetSize()) + 1.0) * sceneTexel();
    // An edge moves with whatever is in front, so the nearest surface lends its motion.
    vec2 motion = sceneMotion(nearestSurface(middle, 1).xy);
    if (!all(lessThanEqual(abs(motion), vec2(2.0)))) return vec4(0.0); // NaN

    float line = lineContrast(middle);
    vec2 was = uv - motion;
    if (valid == 0.0 || was != clamp(was, 0.0, 1.0)) return vec4(motion, 0.0, -line);

    // If what was there moved otherwise, it was another surface, which has now
    // uncovered this one.
    vec4 before = source(was);
    float speed = length(motion * sceneSize());
    float slip = length((motion - before.xy) * sceneSize()) / (1.0 + 0.25 * speed);
    float trust = 1.0 - smoothstep(0.1, 0.4, slip);
    float oldest = 1.0 / mix(1.0 / stillAge, 1.0 / movingAge, min(16.0 * speed, 1.0));
    return vec4(motion, trust * min(before.z + 1.0, oldest), remember(line, trust * before.w * lineMemory));
}
