vec4 effect(vec4 color, vec2 uv) { return mix(wider(uv), color, share); }
