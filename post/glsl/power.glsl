// A software rasteriser spends more on three pows than on a whole tone curve.
// There, short minimax polynomials stand in, right to about one part in ten
// thousand. A GPU has instructions that are faster still.

// Zero and less give a very negative number.
vec3 quickLog2(vec3 x) {
    if (!software) return log2(max(x, 1e-37));
    ivec3 bits = floatBitsToInt(x);
    vec3 m = vec3(bits & 0x7fffff) * (1.0 / 8388608.0);
    return vec3((bits >> 23) - 127) + m * (1.4387257 + m * (-0.6777838 + m * (0.3211887 - 0.0821306 * m)));
}

// x is from -126 to 127.
vec3 quickExp2(vec3 x) {
    if (!software) return exp2(x);
    vec3 whole = floor(x), f = x - whole;
    return intBitsToFloat((ivec3(whole) + 127) << 23) * (1.0 + f * (0.6954244 + f * (0.2263077 + 0.0782679 * f)));
}

// The exponent is not negative, and the result must fit a float.
vec3 quickPow(vec3 x, float exponent) { return quickExp2(max(exponent * quickLog2(x), -126.0)); }
