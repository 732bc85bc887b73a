// Keeps the distance to each chosen object. The background is clear, and so gives zero.
vec4 effect(vec4 color, vec2 uv) { return vec4(vec3(sceneDepth(uv)), 1.0) * color.a; }
