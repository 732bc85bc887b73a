// Shows an equirectangular panorama, by the mapping of panoramaUV in Go.

uniform sampler2D panorama;
in vec4 ray; // a direction, and the strength of the light
out vec4 color;

void main() {
    const float pi = 3.14159265;
    vec3 d = ray.xyz;
    d.z = abs(d.z) < 1e-12 ? 1e-12 : d.z; // atan(0, 0) is undefined
    vec2 uv = vec2(0.5 + atan(d.x, -d.z) / (2.0 * pi), atan(length(d.xz), d.y) / pi);
    color = outputColor(vec4(textureLod(panorama, uv, 0.0).rgb * ray.w, 1.0));
}
