// Covers the view at the far plane.

uniform mat3 toPanorama; // from (x, y, 1) of clip space to a direction
uniform float strength;
out vec4 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1, gl_VertexID == 2) * 4.0 - 1.0;
    gl_Position = vec4(corner, 1.0, 1.0);
    ray = vec4(toPanorama * vec3(corner, 1.0), strength);
}
