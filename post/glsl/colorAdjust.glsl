// The mixer also holds the factor that keeps middle grey where it is.
vec4 effect(vec4 color, vec2 uv) {
    vec3 c = mixer * quickPow(color.rgb / max(color.a, 1e-8), power);
    return premultiplied(clamp(c, 0.0, maxLight), color.a);
}
