// The noise is the R2 low-discrepancy sequence (Roberts, 2018). It stays under
// half a code, so a colour that the output holds exactly is left alone.
vec4 effect(vec4 color, vec2 uv) {
    vec2 pixel = mod(floor(uv * targetSize()), 1024.0);
    float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(color.rgb + 0.9 * noise * code * color.a, color.a);
}
