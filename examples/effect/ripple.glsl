// Bends the picture in rings that spread from a point.
vec4 effect(vec2 uv) {
    vec2 away = (uv - center) * sourceSize() / sourceSize().y;
    float radius = length(away);
    float wave = sin(70.0 * radius - 6.0 * time) * (1.0 - smoothstep(0.0, 0.3, radius));
    return source(uv + 0.15 * wave * away);
}
