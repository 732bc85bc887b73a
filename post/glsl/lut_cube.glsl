#define HAS_CUBE

vec3 throughCube(vec3 c) {
    vec3 place = clamp((c - cubeLow) / cubeWidth, 0.0, 1.0) * (cubeCount - 1.0);
    return textureLod(cube, (place + 0.5) / cubeCount, 0.0).rgb;
}
