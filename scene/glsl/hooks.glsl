// What a material's hooks see. Space is the world's unless a field says otherwise.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 custom; // zero at first; reaches the surface hook, interpolated
    // Changes to the rest have no effect.
    vec3 local;  // the position in the mesh, before any posing
    vec3 origin; // of the node
    float time;  // use this, not the global, so that motion vectors see the movement
};

struct Surface {
    vec4 color; // linear, straight alpha
    float metallic;
    float roughness;
    float occlusion;
    vec3 normal;
    vec3 emissive;
    // Changes to the rest have no effect.
    vec3 position;
    vec3 local;
    vec3 toEye;
    vec2 uv;
    vec4 custom;
    float time;
};

#ifdef VERTEX_HOOK
void vertex(inout Vertex v);
#endif
#ifdef SURFACE_HOOK
void surface(inout Surface s);
#endif
