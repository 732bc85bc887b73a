// Finds the point and spot lights that may reach a fragment. lamps.go fills the bins.

#define BIN_VECTORS ((LAMP_WORDS + 3) / 4)

layout(std140) uniform SceneLamps {
    vec4 depthPlane; // gives 0 at the nearest lamp's near side, and 1 at the farthest one's far side
    vec4 shadows;    // how many of the first lamps cast shadows, and the first one's tile
    mat4 toSpotShadow[MAX_SPOT_SHADOWS];
#ifdef BINNED_LAMPS
    // The view's columns, then its rows, then its slices of depth. Each has a bit for each lamp.
    uvec4 bins[3 * LAMP_BINS * BIN_VECTORS];
#endif
} sceneLamps;

#ifdef BINNED_LAMPS
// A bit for each lamp. The compiler drops the words that are not in use.
struct SceneLampSet { uvec4 low, high; };

SceneLampSet sceneNearbyLamps() {
    float depth = sqrt(max(dot(sceneLamps.depthPlane, vec4(vPosition, 1.0)), 0.0));
    const float bins = float(LAMP_BINS);
    ivec3 bin = (ivec3(clamp(vec3(viewUV(), depth) * bins, 0.0, bins - 1.0)) + ivec3(0, LAMP_BINS, 2 * LAMP_BINS)) * BIN_VECTORS;
    SceneLampSet set = SceneLampSet(sceneLamps.bins[bin.x] & sceneLamps.bins[bin.y] & sceneLamps.bins[bin.z], uvec4(0u));
#if BIN_VECTORS > 1
    set.high = sceneLamps.bins[bin.x + 1] & sceneLamps.bins[bin.y + 1] & sceneLamps.bins[bin.z + 1];
#endif
    return set;
}

// sceneTakeBit clears a word's lowest bit, and returns its place. GLSL ES 3.00 has no findLSB.
int sceneTakeBit(inout uint word) {
    uint rest = word & (word - 1u);
    int place = (floatBitsToInt(float(word ^ rest)) >> 23) - 127;
    word = rest;
    return place;
}

// sceneTakeLamp removes the first lamp from a set and returns it, or a negative number if there is none.
int sceneTakeLamp(inout SceneLampSet set) {
#define TAKE_FROM(word, i) if (i < LAMP_WORDS && word != 0u) return 32 * i + sceneTakeBit(word);
    TAKE_FROM(set.low.x, 0) TAKE_FROM(set.low.y, 1) TAKE_FROM(set.low.z, 2) TAKE_FROM(set.low.w, 3)
    TAKE_FROM(set.high.x, 4) TAKE_FROM(set.high.y, 5) TAKE_FROM(set.high.z, 6) TAKE_FROM(set.high.w, 7)
    return -1;
}
#endif
