// Blends the nearest samples into the history. See Yang, Liu and Salvi,
// "A Survey of Temporal Antialiasing Techniques" (2020).

// The kernel's standard deviation at scale 1, in pixels.
const float stillWidth = 0.3, movingWidth = 0.35, freshWidth = 0.38;
// The history may outweigh a sample on the pixel's centre this many times.
const float heaviestPast = 14.0;
// A later upscale blurs the picture, and spreads light into the dark. These two work
// against that, in proportion to the enlargement.
const float sharpening = 3.0, darkBias = 5.0;

// NaN, infinity and negative light count as black, or the history would keep them.
vec4 soundSample(vec2 uv) {
    vec4 c = max(source(uv), 0.0);
    return vec4(measurable(brightest(c.rgb)) ? c.rgb : vec3(0.0), min(c.a, 1.0));
}

// A box of colours is tighter on these axes than on red, green and blue.
vec4 toYCoCg(vec4 c) { return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), c.a); }
vec4 fromYCoCg(vec4 c) { return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.a); }

// Light above a ceiling counts for less, as it will after tone mapping.
struct Damping { float ceiling, bias; };

float damp(Damping d, vec4 c) {
    float peak = brightest(c.rgb);
    return d.ceiling / (max(peak, d.ceiling) * (enlarged ? 1.0 + d.bias * min(peak, 1.0) : 1.0));
}

vec4 squared(vec4 c) { return c * c; }

// Its colours are in YCoCg.
struct Neighbourhood {
    vec4 mean, low, high;
    float variance; // of luma
};

Neighbourhood describe(Taps samples) {
    Taps ycocg = MAP_TAPS(toYCoCg, samples);
    vec4 mean = meanOf(ycocg);
    return Neighbourhood(mean, lowestOf(ycocg), highestOf(ycocg), max(meanOf(MAP_TAPS(squared, ycocg)).x - mean.x * mean.x, 0.0));
}

// The weights of the four samples around the pixel. The Gaussian leaves little to the others.
vec4 weigh(Taps s, float width, Damping damping) {
    vec4 offsets = vec4(s.t, 1.0 - s.t), axes = exp2(max(-0.7213475 / (width * width) * offsets * offsets, -40.0));
    return axes.xzxz * axes.yyww * vec4(damp(damping, s.middle), damp(damping, s.nearX), damp(damping, s.nearY), damp(damping, s.corner));
}

// A shadow has no motion vectors, and on a texture it stays within the neighbours'
// colours. It shows as a change in their mean that is too large to come from jitter.
// This returns 1 if there is no such change, and 0 if there surely is.
float sameLighting(Neighbourhood now, Past past, float line, float scale) {
    float mean = now.mean.x, low = now.low.x, high = now.high.x;

    // Jitter matters most at hard edges and thin lines. There every sample is either
    // the lowest or the highest, which gives the greatest variance for the mean.
    // Plain ground, where this frame's samples have missed a line, counts too.
    float missed = 0.01 * line * line + 1e-12;
    float hardness = smoothstep(0.7, 0.95, (now.variance + missed) / ((mean - low) * (high - mean) + missed));
    float contrast = max(2.0 * sqrt(now.variance), (high - low) * mix(0.4, 1.0 / scale, hardness));
    contrast = max(contrast, 1.6 * line * mix(1.0, 1.0 / scale, hardness)) + 0.08 * high + 1e-5;
    float same = 1.0 - smoothstep(0.3, 0.5, abs(mean - toYCoCg(past.mean).x) / contrast);
    return same * same;
}

vec4 effect(vec2 uv) {
    vec4 track = tracks(uv * sourceSize() * 0.5 * tracksTexel());
    Footprint at = footprintAt(uv * sourceSize() + jitter, sourceTexel());
    Taps samples = READ_TAPS(soundSample, at);
    float age = track.z * valid, line = max(track.w, 0.0);
    float moving = min(8.0 * length(track.xy * targetSize()), 1.0);
    Past past = resampleHistory(uv - track.xy);

    // A narrow kernel misses most output pixels in most frames, which only a
    // long history can afford. Widths here are in scene pixels.
    float scale = sourceSize().y / targetSize().y;
    float ripeWidth = mix(stillWidth * scale, movingWidth * sqrt(scale), moving);
    float width = mix(max(freshWidth, ripeWidth), ripeWidth, min(0.5 * age * scale, 1.0));
    float pastWeight = min(age * 6.2831853 * width * width, heaviestPast);

    // A low ceiling keeps a bright edge smooth, and one stray sample from flashing, but
    // loses light. So it rises where light has lasted: in the history, or as a thin line.
    float ceiling = max(1.0, max(1.25 * valid * brightest(past.color.rgb), 2.0 * line));
    Damping damping = Damping(ceiling, darkBias * enlargement * moving / ceiling);
    Neighbourhood now = describe(samples);

    // A colour that no neighbour comes near belongs to something that has gone,
    // unless it is a thin line that this frame's samples missed.
    float unseen = max(1.3 * line - (now.high.x - now.low.x), 0.0);
    vec4 leeway = unseen * vec4(1.0, 0.5, 0.5, 0.0), low = now.low - leeway, high = now.high + leeway;
    vec4 unclamped = toYCoCg(past.color), held = min(max(unclamped, low), high);
    float strayed = length(unclamped - held) / (length(high - low) + 1e-4);
    held = max(fromYCoCg(held), 0.0);
    pastWeight *= damp(damping, held) * sameLighting(now, past, line, scale) / (1.0 + 4.0 * strayed);

    vec4 weights = weigh(samples, width, damping);
    float weight = dot(weights, vec4(1.0)) + 1e-30;
    vec4 fresh = mat4(samples.middle, samples.nearX, samples.nearY, samples.corner) * weights / weight;
    if (enlarged) {
        vec4 detail = clamp(fresh - fromYCoCg(now.mean), -fresh, fresh);
        fresh = max(fromYCoCg(min(max(toYCoCg(fresh + sharpening * enlargement * detail), now.low), now.high)), 0.0);
    }
    return mix(held, fresh, weight / (weight + pastWeight));
}
