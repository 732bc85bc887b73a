const float maxLight = 65504.0;

// False for NaN, and for what a half or a packed float makes of infinity.
bool measurable(vec3 c) { return all(lessThan(abs(c), vec3(64512.0))); }

float brightest(vec3 c) { return max(max(c.r, c.g), c.b); }

// Curves work on colour without its alpha. On an opaque picture the compiler
// removes the division. Of NaN and a number, GPUs' max returns the number.
vec3 straight(vec4 c) { return min(max(c.rgb / max(c.a, 1e-8), 0.0), maxLight); }

vec4 premultiplied(vec3 c, float alpha) { return vec4(c * alpha, alpha); }
