// After the console version of Timothy Lottes's FXAA 3.11: find the edge's
// direction from four corners, and blur along it. Every tap is unfiltered and
// there is no branch. A software rasteriser runs both sides of a branch, and
// takes three times as long over a bilinear tap.
const float faintest = 0.04;

vec4 effect(vec2 uv) {
    float falling = luma(near(uv, 1.0, 1.0)) - luma(near(uv, -1.0, -1.0));
    float rising = luma(near(uv, 1.0, -1.0)) - luma(near(uv, -1.0, 1.0));
    vec2 along = vec2(falling - rising, -falling - rising);
    float contrast = max(abs(along.x), abs(along.y));
    along /= max(contrast, faintest);

    vec2 one = round(along) * sourceTexel(), two = round(2.0 * along) * sourceTexel();
    vec4 middle = source(uv);
    vec4 ahead = 0.25 * source(uv + one) + 0.1 * source(uv + two) - 0.35 * middle;
    vec4 behind = 0.25 * source(uv - one) + 0.1 * source(uv - two) - 0.35 * middle;

    // A step of an edge differs on one side. What differs alike on both is a
    // corner or a speck of texture, and stays sharp.
    float a = dot(ahead, lumaWeights), b = dot(behind, lumaWeights);
    float stepLike = abs(a - b) / (abs(a) + abs(b) + 1e-5);
    return contrast > faintest && stepLike > 0.0 ? middle + stepLike * (ahead + behind) : middle;
}
