// A pyramid of columns. It writes linear light, and the tallest is brighter than white.
#ifdef VERTEX
uniform mat4 toClip;
flat out vec3 light;

void main() {
    int cube = gl_InstanceID / 6, face = gl_InstanceID % 6;
    vec3 corner = vec3(gl_VertexID & 1, gl_VertexID >> 1, face & 1);
    corner = face < 2 ? corner : face < 4 ? corner.yzx : corner.zxy;
    vec2 place = vec2(cube % 7, cube / 7) - 3.0;
    float height = 3.0 * exp2(-0.55 * length(place));
    vec3 position = (corner - vec3(0.5, 0.0, 0.5)) * vec3(0.8, height, 0.8) + vec3(place.x, 0.0, place.y);
    gl_Position = toClip * vec4(position, 1.0);
    light = place == vec2(0.0) ? vec3(9.0, 3.0, 0.6) : vec3(0.1, 0.3, 0.8) * height;
    light *= face < 2 ? 0.5 : face < 4 ? 1.0 : 0.25;
}
#else
flat in vec3 light;
out vec4 color;

void main() { color = vec4(light, 1.0); }
#endif
