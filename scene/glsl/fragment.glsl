// The fragment shader of every pass. A pass that needs little of the surface
// leaves the compiler to drop the rest.

#ifndef SHADOW_PASS
out vec4 sceneResult;
#endif

void main() {
    sceneReadUniforms();
    vec3 toEye = sceneDirection(sceneEye.xyz - vPosition * sceneEye.w);
    vec3 meshNormal = sceneMeshNormal(toEye);
    Surface s = sceneSurface(meshNormal, toEye);
#if defined(MOTION_PASS)
    sceneResult = outputMotion(vClip, vPreviousClip);
#elif !defined(SHADOW_PASS)
    vec3 color = s.emissive;
#ifdef LIT
    color += sceneShade(s, meshNormal, toEye);
#else
    color += s.color.rgb;
#endif
#ifdef BLEND
    sceneResult = outputColor(vec4(color * s.color.a, s.color.a));
#else
    sceneResult = outputColor(vec4(color, 1.0));
#endif
#endif
    // Last, since texture reads after a discard have no derivatives.
#ifdef MASK
    if (s.color.a < sceneGlow.w) discard;
#endif
}
