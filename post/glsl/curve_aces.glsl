// The coefficients are Stephen Hill's fit. Each matrix is written in rows.
const mat3 toRendering = mat3(
    0.59719, 0.35458, 0.04823,
    0.07600, 0.90834, 0.01566,
    0.02840, 0.13383, 0.83777);
const mat3 fromRendering = mat3(
    1.60475, -0.53108, -0.07367,
    -0.10208, 1.10813, -0.00605,
    -0.00327, -0.07276, 1.07602);

vec3 curve(vec3 c) {
    vec3 x = c * toRendering;
    vec3 y = ((x + 0.0245786) * x - 0.000090537) / ((0.983729 * x + 0.432951) * x + 0.238081);
    return toDisplay(clamp(y * fromRendering, 0.0, 1.0), 1.0);
}
