vec4 effect(vec4 color, vec2 uv) {
    vec3 c = pow(max(straight(color) * gain + lift, 1e-30), power);
    return premultiplied(min(c, maxLight), color.a);
}
