// EASU: a Lanczos-like kernel over the 12 nearest texels, turned to lie along
// the local edge, and stretched by how clean that edge is.
//
//         a  b
//      c  d  e  f      The output pixel lies among d, e, h and i.
//      g  h  i  j
//         k  l

// Is 1 where the values rise or fall throughout, and 0 at a ridge or a valley.
vec4 steadiness(vec4 before, vec4 middle, vec4 after) {
    vec4 largestStep = max(abs(after - middle), abs(middle - before));
    vec4 share = min(abs(after - before) / max(largestStep, 1e-5), 1.0);
    return share * share;
}

struct Kernel {
    vec2 across, along; // take an offset in texels to the kernel's own axes
    float window;       // one over the squared radius at which it ends
};

// The weights of four texels at offsets x and y.
vec4 weigh(Kernel kernel, vec4 x, vec4 y) {
    vec4 u = x * kernel.across.x + y * kernel.across.y, v = x * kernel.along.x + y * kernel.along.y;
    vec4 squared = min(u * u + v * v, 1.0 / kernel.window);
    vec4 base = 0.4 * squared - 1.0, window = kernel.window * squared - 1.0;
    return (25.0 / 16.0 * base * base - 9.0 / 16.0) * window * window;
}

// A kernel for the edge among the inner texels, from their lumas and those of
// their neighbours on each side.
Kernel fitKernel(vec4 inner, vec4 left, vec4 right, vec4 above, vec4 below, vec2 offset) {
    vec4 bilinear = vec2(1.0 - offset.x, offset.x).xyxy * vec2(1.0 - offset.y, offset.y).xxyy;
    vec2 gradient = vec2(dot(right - left, bilinear), dot(below - above, bilinear));
    float edge = 0.5 * dot(steadiness(left, inner, right) + steadiness(above, inner, below), bilinear);
    edge *= edge;

    float strength = dot(gradient, gradient);
    vec2 normal = strength > 1.0 / 32768.0 ? gradient * inversesqrt(strength) : vec2(1.0, 0.0);
    float diagonal = 1.0 / max(abs(normal.x), abs(normal.y));
    return Kernel(normal * mix(1.0, diagonal, edge), vec2(-normal.y, normal.x) * mix(1.0, 0.5, edge), mix(0.5, 0.21, edge));
}

vec4 texel(vec2 first, float x, float y) { return toPerceptual(near(first, x, y)); }

float shade(vec4 c) { return 0.5 * (c.r + c.b) + c.g + c.a; }

// Squares are nearly linear light. Blending encoded values would thin what is bright.
mat4 light(mat4 texels) { return matrixCompMult(texels, texels); }

vec4 effect(vec2 uv) {
    vec2 position = uv * sourceSize() - 0.5, offset = fract(position);
    vec2 first = (position - offset + 0.5) * sourceTexel();
    vec4 d = texel(first, 0.0, 0.0), e = texel(first, 1.0, 0.0), h = texel(first, 0.0, 1.0), i = texel(first, 1.0, 1.0);

    // The result is held between these to stop ringing, so if they meet it is known.
    // At the top of a scale range there may be nothing to enlarge.
    vec4 low = min(min(d, e), min(h, i)), high = max(max(d, e), max(h, i));
    if (all(lessThan(high - low, vec4(1.5 / 255.0))) || sourceSize() == targetSize()) {
        return fromPerceptual(mix(mix(d, e, offset.x), mix(h, i, offset.x), offset.y));
    }

    vec4 a = texel(first, 0.0, -1.0), b = texel(first, 1.0, -1.0), k = texel(first, 0.0, 2.0), l = texel(first, 1.0, 2.0);
    vec4 c = texel(first, -1.0, 0.0), g = texel(first, -1.0, 1.0), f = texel(first, 2.0, 0.0), j = texel(first, 2.0, 1.0);
    vec4 inner = vec4(shade(d), shade(e), shade(h), shade(i));
    Kernel kernel = fitKernel(
        inner,
        vec4(shade(c), inner.x, shade(g), inner.z), vec4(inner.y, shade(f), inner.w, shade(j)),
        vec4(shade(a), shade(b), inner.xy), vec4(inner.zw, shade(k), shade(l)), offset);

    vec4 nearX = vec4(0.0, 1.0, 0.0, 1.0) - offset.x, nearY = vec4(0.0, 0.0, 1.0, 1.0) - offset.y;
    vec4 middle = weigh(kernel, nearX, nearY);
    vec4 sides = weigh(kernel, vec4(-1.0, 2.0, -1.0, 2.0) - offset.x, nearY);
    vec4 ends = weigh(kernel, nearX, vec4(-1.0, -1.0, 2.0, 2.0) - offset.y);
    vec4 sum = light(mat4(d, e, h, i)) * middle + light(mat4(c, f, g, j)) * sides + light(mat4(a, b, k, l)) * ends;
    return fromPerceptual(clamp(sqrt(max(sum / dot(middle + sides + ends, vec4(1.0)), 0.0)), low, high));
}
