// Opens the shoulder of a curve that ends at 1, so that it ends at the display's
// peak. Up to middle grey nothing changes, and the slope has no step there.
vec3 toDisplay(vec3 c) {
    if (!hdr) return c;
    const float knee = 0.18;
    float top = max(brightest(c), knee);
    float along = (top - knee) / (1.0 - knee);
    float opening = 1.0 - (1.0 - knee) / (max(headroom, 1.0) - knee);
    return c * ((knee + (top - knee) / (1.0 - opening * along)) / top);
}
