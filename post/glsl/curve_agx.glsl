// Troy Sobotka's inset and range of stops, with Benjamin Wrensch's polynomial
// for the sigmoid. Each matrix is written in rows.
const mat3 inset = mat3(
    0.8424791, 0.0784336, 0.0792237,
    0.0423282, 0.8784686, 0.0791661,
    0.0423757, 0.0784336, 0.8791430);
const mat3 outset = mat3(
    1.1968790, -0.0980209, -0.0990297,
    -0.0528969, 1.1519031, -0.0989612,
    -0.0529716, -0.0980435, 1.1510737);
const float lowestStop = -12.47393, stops = 16.5;

vec3 curve(vec3 c) {
    vec3 x = clamp((quickLog2(c * inset) - lowestStop) / stops, 0.0, 1.0);
    vec3 y = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return toDisplay(quickPow(y * outset, 2.2), 0.997);
}
