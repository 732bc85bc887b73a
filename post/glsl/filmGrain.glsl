// The multipliers and shifts are Chris Wellons's "lowbias32".
uvec4 scramble(uvec4 x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// Value noise from -1 to 1, with one random number at each whole position.
float valueNoise(vec2 position) {
    uvec2 cell = uvec2(position);
    uint seed = scramble(uvec4(floatBitsToUint(time))).x;
    uvec4 corners = uvec4(cell.x + (cell.y << 16) + seed) + uvec4(0u, 1u, 0x10000u, 0x10001u);
    vec4 values = vec4(ivec4(scramble(corners))) / 2147483648.0;
    vec2 along = fract(position);
    along *= along * (3.0 - 2.0 * along);
    vec2 columns = mix(values.xy, values.zw, along.y);
    return mix(columns.x, columns.y, along.x);
}

vec4 effect(vec4 color, vec2 uv) {
    float spared = response * sqrt(min(luminance(straight(color)), 1.0));
    return vec4(color.rgb * (1.0 + intensity * (1.0 - spared) * valueNoise(uv * grains)), color.a);
}
