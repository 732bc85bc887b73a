// Returns the factor on a radius. angle and spread have the intensity's sign.
float bend(float radius) {
    if (abs(angle) < 0.03) return 1.0; // under a twentieth of a pixel at 4K, and GPUs' tan is coarse there
    if (angle < 0.0) return atan(radius * spread) / (angle * radius);
    return tan(min(radius * angle, 1.57)) / (spread * radius); // past a right angle, tan would turn the picture over
}

vec4 effect(vec2 uv) {
    vec2 zoomed = (uv - 0.5) / zoom + 0.5;
    vec2 arm = (zoomed - center) * axes;
    return source(zoomed + arm * (bend(max(length(arm), 1e-3)) - 1.0));
}
