// What passes from the vertex shader to the fragment shader.

#ifdef VERTEX_STAGE
#define VARYING out
#else
#define VARYING in
#endif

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
// It takes a fragment to know the normal of a flat or a double-sided mesh.
#if defined(SHADOW) && defined(NORMALS) && !defined(DOUBLE_SIDED)
#define VERTEX_SHADOW
VARYING vec3 vShadow;
#endif
#ifdef MOTION_PASS
VARYING vec4 vClip;
VARYING vec4 vPreviousClip;
#endif

uniform vec4 sceneMaterial[5]; // see materialValues

// A software rasteriser fetches a uniform anew for every few pixels, and gets a
// flat varying for nothing. These bring the varyings to the 15 that are sure to link.
#ifdef FLAT_UNIFORMS
flat VARYING vec4 sceneColor, sceneFactors, sceneGlow, sceneEye, sceneAround, sceneSun, sceneSunlight;
#else
vec4 sceneColor, sceneFactors, sceneGlow, sceneEye, sceneAround, sceneSun, sceneSunlight;
#endif

// Whichever stage may write them calls this first.
#if defined(FLAT_UNIFORMS) == defined(VERTEX_STAGE)
void sceneReadUniforms() {
    sceneColor = sceneMaterial[0];
    sceneFactors = sceneMaterial[1];
    sceneGlow = sceneMaterial[2];
    sceneEye = scene.eye;
    sceneAround = scene.ambient;
    sceneSun = vec4(scene.lights[0].backwards.xyz, scene.shadow.x);
    sceneSunlight = scene.lights[0].color;
}
#else
void sceneReadUniforms() {}
#endif
