vec4 effect(vec4 color, vec2 uv) { return vec4(min(color.rgb * gain, maxLight), color.a); }
