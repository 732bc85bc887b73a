// What every draw of one view shares. viewBlock in Go has the same layout.
// Positions are relative to scene.origin, except those that hooks see.

struct SceneLight {
    vec4 position;  // w: 1 / range squared
    vec4 color;     // w: scale of a spot's cone
    vec4 backwards; // w: offset of a spot's cone
};

layout(std140) uniform SceneView {
    mat4 toClip;         // with jitter, and the target's flip
    mat4 toSteadyClip;   // with neither
    mat4 toPreviousClip;
    mat4 toShadow;
    vec4 lens;           // where the lens is
    vec4 origin;         // in the world
    vec4 timing;         // time, previous time
    vec4 filtering;      // see below
    vec4 shadow;         // texels a side, offset along the normal, where the fade ends, the offset in texels
    vec4 fog;            // colour, density
    vec4 ladder;         // scale and offset from log2 of a squared distance to its cascade, the last cascade
    vec4 cascades[MAX_CASCADES];    // offset and scale from toShadow's x and y to the map, its tile
    SceneLight lights[LIGHT_SLOTS]; // directional, then the lamps
} scene;

// The pipeline declares these too, where a program needs them:
//   sceneEye       where the lens is; w is 0 if it is orthographic, and xyz then points back at it
//   sceneAround    cosine and sine of the environment's turn, its strength, steps across its sharpest map
//   sceneSun       the direction to the first sun, texels along a side of its shadow map
//   sceneSunlight  its colour

#ifdef NO_MIP_BIAS
const float sceneMipBias = 0.0, sceneGradientScale = 1.0;
#else
#define sceneMipBias scene.filtering.x
#define sceneGradientScale scene.filtering.y // 2 to the power of the bias
#endif
#define sceneMostTaps scene.filtering.z      // of anisotropic filtering
#define sceneLastBlurLevel scene.filtering.w // behind glass

vec3 sceneDirection(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// Moving off the surface, more so where it slopes away, stops it shadowing itself.
float sceneShadowLift(vec3 normal, vec3 toLight) {
    float cosine = dot(normal, toLight);
    return 0.15 + sqrt(max(1.0 - cosine * cosine, 0.0));
}

// sceneShadowPoint returns where a surface looks in the sun's only map.
vec3 sceneShadowPoint(vec3 position, vec3 normal) {
    float lift = scene.shadow.y * sceneShadowLift(normal, scene.lights[0].backwards.xyz);
    return (scene.toShadow * vec4(position + normal * lift, 1.0)).xyz;
}
