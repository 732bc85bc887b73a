// Only a pixel that straddles the seam between two texels blends them, by how
// much of it lies on each side.
vec4 effect(vec2 uv) {
    vec2 position = uv * sourceSize(), seam = floor(position + 0.5);
    vec2 pixelsPast = (position - seam) * max(targetSize() * sourceTexel(), 1.0);
    return source((seam + clamp(pixelsPast, -0.5, 0.5)) * sourceTexel());
}
