vec4 effect(vec4 color, vec2 uv) {
    vec2 offset = (uv - center) * stretch;
    float room = 1.0 - dot(offset, offset);
    float kept = room > 0.0 ? quickPow(vec3(room), power).x : 0.0;
    return vec4(color.rgb * mix(edge, vec3(1.0), kept), color.a);
}
