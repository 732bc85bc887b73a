// Shows an equirectangular panorama, by the mapping of panoramaUV in Go.

uniform sampler2D panorama;
uniform mat3 toPanorama; // from (u, v, 1) of the view to a direction
uniform float strength;
out vec4 color;

void main() {
    const float pi = 3.14159265;
    vec3 d = toPanorama * vec3(viewUV(), 1.0);
    d.z = abs(d.z) < 1e-12 ? 1e-12 : d.z; // atan(0, 0) is undefined
    vec2 uv = vec2(0.5 + atan(d.x, -d.z) / (2.0 * pi), atan(length(d.xz), d.y) / pi);
    color = outputColor(vec4(textureLod(panorama, uv, 0.0).rgb * strength, 1.0));
}
