// Opens the shoulder of a curve, so that its end rises with the display's peak.
// Up to middle grey nothing changes, and the slope has no step there.
vec3 toDisplay(vec3 c, float end) {
    if (!hdr) return c;
    const float knee = 0.18;
    float top = max(brightest(c), knee), rise = min(top, end) - knee;
    float opening = 1.0 / (end - knee) - 1.0 / (end * max(headroom, 1.0) - knee);
    return c * ((knee + rise / (1.0 - opening * rise)) / top);
}
