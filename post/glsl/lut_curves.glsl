#define HAS_CURVES

vec3 entry(float index) { return texelFetch(curves, ivec2(int(index) & 255, int(index) >> 8), 0).rgb; }

vec3 throughCurves(vec3 c) {
    vec3 place = clamp((c - curvesLow) / curvesWidth, 0.0, 1.0) * (curvesCount - 1.0);
    vec3 i = min(floor(place), curvesCount - 2.0);
    vec3 below = vec3(entry(i.r).r, entry(i.g).g, entry(i.b).b);
    vec3 above = vec3(entry(i.r + 1.0).r, entry(i.g + 1.0).g, entry(i.b + 1.0).b);
    return mix(below, above, place - i);
}
