// KHR_materials_transmission and KHR_materials_volume: the picture behind a surface.

#ifdef BLURRED_BEHIND
// Level 2 of the blur fills the top-left quarter of the atlas, and each level
// after it is half as large and stands to the right of the one before.
vec4 sceneBlurLevel(vec2 uv, float level) {
    float size = exp2(1.0 - level);
    vec2 inset = min(sceneBlursTexel(), 0.5 * size);
    vec2 within = vec2(clamp(uv.x * size, inset.x, size - inset.x), uv.y * size);
    return sceneBlurs(within + vec2(1.0 - 2.0 * size, 0.0));
}
#endif

// blur goes from 0 to 1. The level follows the specification's note on rough transmission.
vec4 sceneSeenThrough(vec2 uv, float blur) {
    uv = clamp(uv, 0.0, 1.0);
    vec4 sharp = sceneBehind(uv);
#ifdef BLURRED_BEHIND
    float last = sceneLastBlurLevel, level = min(blur * log2(sceneBehindSize().x), last);
    float lower = max(floor(level), 2.0);
    vec4 blurred = mix(sceneBlurLevel(uv, lower), sceneBlurLevel(uv, min(lower + 1.0, last)), max(level - lower, 0.0));
    // The square keeps polished glass sharp, as its blur is far below that of level 2.
    return mix(sharp, blurred, min(0.25 * level * level, 1.0));
#else
    return sharp;
#endif
}

// sceneTransmitted returns the light that comes through, before the surface's own
// tint, and in alpha how much of the view behind is covered.
vec4 sceneTransmitted(Surface s, vec3 toEye) {
    vec2 uv = viewUV();
    vec3 left = vec3(1.0);
#ifdef VOLUME
    float thickness = sceneGlass.y * vThicknessScale;
#ifdef THICKNESS_MAP
    thickness *= clamp(THICKNESS_MAP.g, 0.0, 1.0);
#endif
    vec4 entry = scene.toSteadyClip * vec4(vPosition, 1.0);
    vec4 exit = entry + scene.toSteadyClip * vec4(refract(-toEye, s.normal, sceneGlass.z) * thickness, 0.0);
    uv += (exit.xy / max(exit.w, 1e-6) - entry.xy / entry.w) * vec2(0.5, -0.5);
    left = exp2(-sceneAbsorption.rgb * thickness);
#endif
    vec4 behind = sceneSeenThrough(uv, s.roughness * sceneGlass.w);
#ifdef FOG
    behind = sceneUnfogged(behind, sceneFogLeaves(toEye));
#endif
    float passed = dot(left * min(s.color.rgb, 1.0), vec3(1.0 / 3.0));
    return vec4(behind.rgb * left, 1.0 - passed * (1.0 - behind.a));
}
