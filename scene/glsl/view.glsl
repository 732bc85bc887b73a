// What every draw of one view shares. viewBlock in Go has the same layout.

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
    vec4 eye;            // w is 0 for an orthographic lens, and xyz then points back at it
    vec4 origin;         // where the lens is
    vec4 timing;         // time, previous time, mip bias
    vec4 ambient;        // cosine and sine of the environment's turn, strength
    vec4 volume;         // the reflections: scale across a slice, then scale and offset between slices
    vec4 shadow;         // texels a side, 1 / that, offset along the normal, where the fade ends
    vec4 irradiance[9];
    SceneLight lights[LIGHT_SLOTS]; // directional, then point, then spot
} scene;

vec3 sceneDirection(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// Takes a direction into the environment's own space.
vec3 sceneUnturned(vec3 d) {
    return vec3(scene.ambient.x * d.x - scene.ambient.y * d.z, d.y, scene.ambient.y * d.x + scene.ambient.x * d.z);
}
