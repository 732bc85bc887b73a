vec4 effect(vec4 color, vec2 uv) { return premultiplied(curve(straight(color)), color.a); }
