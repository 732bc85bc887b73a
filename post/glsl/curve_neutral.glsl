// Khronos PBR Neutral. Its straight part simply runs further on an HDR display.
const float fresnel = 0.04, knee = 0.8 - fresnel, desaturation = 0.15;

vec3 curve(vec3 c) {
    float darkest = min(min(min(c.r, c.g), c.b), 2.0 * fresnel);
    c -= darkest - darkest * darkest / (4.0 * fresnel);

    float white = hdr ? max(headroom, 1.0) : 1.0;
    float peak = max(brightest(c) / white, knee);
    float pressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float colourKept = 1.0 / (desaturation * (peak - pressed) + 1.0);
    return mix(vec3(pressed * white), c * (pressed / peak), colourKept);
}
