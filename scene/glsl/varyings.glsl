// VARYING is "out" in the vertex shader and "in" in the fragment shader.

VARYING vec3 vPosition;
#ifdef NORMALS
VARYING vec3 vNormal;
#endif
#ifdef TANGENTS
VARYING vec4 vTangent;
#endif
#ifdef UV0
VARYING vec2 vUV0;
#else
const vec2 vUV0 = vec2(0.0);
#endif
#ifdef UV1
VARYING vec2 vUV1;
#else
const vec2 vUV1 = vec2(0.0);
#endif
#ifdef COLORS
VARYING vec4 vColor;
#endif
#ifdef SURFACE_HOOK
VARYING vec3 vLocal;
VARYING vec4 vCustom;
#endif
#ifdef MOTION_PASS
VARYING vec4 vClip;
VARYING vec4 vPreviousClip;
#endif
