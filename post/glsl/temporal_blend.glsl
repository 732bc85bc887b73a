// Blends the nine nearest samples into the history. See Yang, Liu and Salvi,
// "A Survey of Temporal Antialiasing Techniques" (2020).

// The kernel's standard deviation at scale 1, in pixels.
const float stillWidth = 0.3, movingWidth = 0.37, freshWidth = 0.4;
// The history may outweigh a sample on the pixel's centre this many times.
const float heaviestPast = 10.0;

// Light above white counts for less, as it will after tone mapping. Otherwise
// one bright sample would make a whole pixel flash.
float damping(vec4 c) { return 1.0 / max(brightest(c.rgb), 1.0); }

// NaN, infinity and negative light are left out, or the history would keep them.
bool sound(vec4 c) { return measurable(brightest(c.rgb)) && c.r + c.g + c.b >= 0.0 && abs(c.a) < 2.0; }

// A box of colours is tighter on these axes than on red, green and blue.
vec4 toYCoCg(vec4 c) { return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), c.a); }
vec4 fromYCoCg(vec4 c) { return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.a); }

// Catmull-Rom in five bilinear taps, since bilinear alone would blur the history
// a little more in every frame. The four corners weigh too little to matter.
vec4 resampledHistory(vec2 uv) {
    vec2 position = uv * historySize() - 0.5;
    vec2 t = fract(position), s = 1.0 - t, first = position - t + 0.5;
    vec2 before = -0.5 * t * s * s, after = -0.5 * t * t * s, inner = 1.0 - before - after;
    vec2 middle = (first + (t * t * (3.0 - 2.0 * t) - before) / inner) * historyTexel();
    vec2 low = (first - 1.0) * historyTexel(), high = (first + 2.0) * historyTexel();
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    mat4 ends = mat4(
        history(vec2(low.x, middle.y)), history(vec2(high.x, middle.y)),
        history(vec2(middle.x, low.y)), history(vec2(middle.x, high.y)));
    vec4 center = history(middle);
    vec4 cubic = (center * inner.x * inner.y + ends * arms) / (inner.x * inner.y + dot(arms, vec4(1.0)));
    // Unchecked, its undershoot would ring a highlight with black.
    return max(cubic, 0.6 * min(min(min(ends[0], ends[1]), min(ends[2], ends[3])), center));
}

vec4 effect(vec2 uv) {
    vec2 position = uv * sourceSize() + jitter, nearest = floor(position) + 0.5;
    vec4 track = tracks(uv);
    float age = track.z * valid;
    float moving = min(8.0 * length(track.xy * targetSize()), 1.0);

    // A narrow kernel misses most output pixels in most frames, which only a
    // long history can afford. Widths here are in scene pixels.
    float scale = sourceSize().y / targetSize().y;
    float ripeWidth = mix(stillWidth * scale, movingWidth * sqrt(scale), moving);
    float width = mix(max(freshWidth, ripeWidth), ripeWidth, min(0.5 * age * scale, 1.0));
    float frameWeight = 6.2831853 * width * width;
    float pastWeight = min(age * frameWeight, heaviestPast);

    // The kernel is a Gaussian, and so a product of one for each axis.
    const vec3 offsets = vec3(-1.0, 0.0, 1.0);
    vec3 dx = offsets + (nearest.x - position.x), dy = offsets + (nearest.y - position.y);
    float falloff = -0.7213475 / (width * width);
    vec3 columns = exp2(max(falloff * dx * dx, -40.0)), rows = exp2(max(falloff * dy * dy, -40.0));

    vec4 sum = vec4(0.0), low = vec4(maxLight), high = -low;
    float weights = 1e-35;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec4 c = source((nearest + vec2(x - 1, y - 1)) * sourceTexel());
            if (!sound(c)) continue;
            float weight = columns[x] * rows[y] * damping(c);
            sum += weight * c;
            weights += weight;
            low = min(low, toYCoCg(c));
            high = max(high, toYCoCg(c));
        }
    }

    // A colour that no neighbour comes near belongs to something that has gone,
    // unless it is a thin line that this frame's samples missed.
    vec4 leeway = max(track.w, 0.0) * vec4(1.3, 0.3, 0.3, 0.0);
    low -= leeway;
    high += leeway;
    vec4 past = toYCoCg(resampledHistory(uv - track.xy)), held = min(max(past, low), high);
    float strayed = length(past - held) / (length(high - low) + 1e-4);
    past = max(fromYCoCg(held), 0.0);
    pastWeight *= damping(past) / (1.0 + 4.0 * strayed);
    return (sum + pastWeight * past) / (weights + pastWeight);
}
