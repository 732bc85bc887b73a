// The six texels that matter most to a point: the four around it, and the other
// two neighbours of the nearest. The point lies t of the way from the middle one
// to the corner, and at most half. The figure is mirrored to make that so.
//
//               farY
//       farX   middle   nearX
//              nearY    corner
struct Taps {
    vec4 middle, nearX, nearY, corner, farX, farY;
    vec2 t;
};

// The middle texel's uv, the steps from there to nearX and nearY, and t.
struct Footprint { vec2 middle, x, y, t; };

Footprint footprintAt(vec2 position, vec2 texel) {
    vec2 nearest = floor(position) + 0.5, shift = position - nearest;
    vec2 toward = mix(texel, -texel, lessThan(shift, vec2(0.0)));
    return Footprint(nearest * texel, vec2(toward.x, 0.0), vec2(0.0, toward.y), abs(shift));
}

// These are macros, since GLSL cannot pass a function.
#define READ_TAPS(f, at) Taps(f(at.middle), f(at.middle + at.x), f(at.middle + at.y), f(at.middle + at.x + at.y), f(at.middle - at.x), f(at.middle - at.y), at.t)
#define MAP_TAPS(f, s) Taps(f(s.middle), f(s.nearX), f(s.nearY), f(s.corner), f(s.farX), f(s.farY), s.t)

// A weighted mean whose centre of mass is the point.
vec4 meanOf(Taps s) {
    vec2 far = 0.2 - 0.4 * s.t, near = far + s.t;
    float corner = near.x * near.y;
    return s.middle * (1.0 - far.x - far.y - near.x - near.y + corner) + s.corner * corner +
        s.nearX * (near.x - corner) + s.nearY * (near.y - corner) + s.farX * far.x + s.farY * far.y;
}

vec4 lowestOf(Taps s) { return min(min(min(s.middle, s.corner), min(s.nearX, s.nearY)), min(s.farX, s.farY)); }

vec4 highestOf(Taps s) { return max(max(max(s.middle, s.corner), max(s.nearX, s.nearY)), max(s.farX, s.farY)); }
