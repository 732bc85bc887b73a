vec4 effect(vec4 color, vec2 uv) { return vec4(clamp(mixer * color.rgb, 0.0, maxLight), color.a); }
