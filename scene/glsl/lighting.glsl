// The metallic-roughness model of the glTF 2.0 specification, appendix B, with
// the layers of its KHR_materials extensions.

// A lobe of GGX reflection.
struct SceneLobe {
    vec3 normal;
    float facing;    // the normal's dot product with the direction to the eye
    float alpha2;    // for lights
    float roughness; // for the environment
};

// Where the normal turns within a pixel, a highlight that is narrower than the
// turn would sparkle. So the lobe is widened by the normal's variance, as in
// Tokuyoshi and Kaplanyan's "Improved Geometric Specular Antialiasing".
SceneLobe sceneLobe(vec3 normal, float roughness, vec3 toEye) {
#ifdef CURVED
    vec3 across = dFdx(normal), down = dFdy(normal);
    float spread = min(0.5 * (dot(across, across) + dot(down, down)), 0.18);
#else
    const float spread = 0.0;
#endif
    float alpha = roughness * roughness;
    // A perfect mirror would never catch a light that has no size.
    float alpha2 = clamp(alpha * alpha + spread, 4e-6, 1.0);
    // Two lines follow the roughness whose blur, between the environment's slices, matches the spread.
    return SceneLobe(normal, dot(normal, toEye), alpha2, max(roughness, min(125.0 * spread, 0.2 + 2.5 * spread)));
}

// What lights need to know of a surface, worked out once.
struct SceneFinish {
    vec3 toEye;
    SceneLobe base;
    vec3 diffuse;
    vec3 f0;         // reflectance head on,
    float f90;       // and at a grazing angle
    vec2 dielectric; // the same two for the non-metal part, which hides the diffuse
#ifdef SHEEN
    vec3 sheen;
    float sheenRoughness;
#endif
#ifdef CLEARCOAT
    SceneLobe varnish;
#endif
#ifdef ANISOTROPY
    vec3 along, across; // the stretch, and the grooves that cause it
    float anisotropy;
#endif
};

float sceneLargest(vec3 v) { return max(v.r, max(v.g, v.b)); }

#ifdef ANISOTROPY
void sceneBrushFinish(inout SceneFinish f, vec3 meshNormal) {
    vec2 direction = sceneBrush.xy;
    f.anisotropy = sceneBrush.z;
#ifdef ANISOTROPY_MAP
    direction = mat2(sceneBrush.xy, -sceneBrush.y, sceneBrush.x) * (ANISOTROPY_MAP.rg * 2.0 - 1.0);
    f.anisotropy *= ANISOTROPY_MAP.b;
#endif
#if defined(NORMAL_MAP)
    vec2 uv = NORMAL_CENTRE;
#elif defined(ANISOTROPY_MAP)
    vec2 uv = ANISOTROPY_CENTRE;
#else
    vec2 uv = vCentreUVs.xy;
#endif
    // The small vector gives some direction to a mesh that has no UVs.
    vec3 along = sceneTangentFrame(meshNormal, uv) * vec3(direction, 0.0) + vec3(1e-5, 2e-6, 1e-6);
    f.across = sceneDirection(cross(f.base.normal, along));
    f.along = cross(f.across, f.base.normal);
}
#endif

SceneFinish sceneFinish(Surface s, vec3 meshNormal, vec3 toEye) {
    SceneFinish f;
    f.toEye = toEye;
    f.base = sceneLobe(s.normal, s.roughness, toEye);
#ifdef SPECULAR
    vec4 specular = sceneSpecular;
#else
    vec4 specular = vec4(vec3(0.04), 1.0);
#endif
#ifdef SPECULAR_MAP
    specular.a *= SPECULAR_MAP.a;
#endif
#ifdef SPECULAR_COLOR_MAP
    specular.rgb *= SPECULAR_COLOR_MAP.rgb;
#endif
    vec3 dielectric = min(specular.rgb, 1.0) * specular.a, metal = s.color.rgb;
#ifdef IRIDESCENCE
    dielectric = sceneUnderFilm(dielectric, specular.a, abs(f.base.facing));
    metal = sceneUnderFilm(metal, 1.0, abs(f.base.facing));
#endif
    f.dielectric = vec2(sceneLargest(dielectric), specular.a);
    f.diffuse = s.color.rgb * (1.0 - s.metallic);
    f.f0 = mix(dielectric, metal, s.metallic);
    f.f90 = mix(specular.a, 1.0, s.metallic);
#ifdef SHEEN
    vec4 sheen = sceneSheen;
#ifdef SHEEN_COLOR_MAP
    sheen.rgb *= SHEEN_COLOR_MAP.rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    sheen.a *= SHEEN_ROUGHNESS_MAP.a;
#endif
    f.sheen = sheen.rgb;
    f.sheenRoughness = max(sheen.a, 0.07);
#endif
#ifdef CLEARCOAT
    vec3 normal = meshNormal;
    float roughness = sceneVarnish.y;
#ifdef CLEARCOAT_NORMAL_MAP
    normal = sceneBumped(normal, CLEARCOAT_NORMAL_MAP, CLEARCOAT_NORMAL_CENTRE, sceneVarnish.z);
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
    roughness *= CLEARCOAT_ROUGHNESS_MAP.g;
#endif
    f.varnish = sceneLobe(normal, roughness, toEye);
#endif
#ifdef ANISOTROPY
    sceneBrushFinish(f, meshNormal);
#endif
    return f;
}

// What a surface sends to the eye from each layer: the sheen's before its colour
// is applied, and the clearcoat's before its reflectance is.
struct SceneSum { vec3 base, sheen, varnish; };

// sceneHighlight returns GGX's distribution times Smith's visibility, times pi.
float sceneHighlight(SceneLobe lobe, float nl, float nh) {
    float nv = max(abs(lobe.facing), 1e-4);
    float spread = max(1.0 - nh * nh, 0.0) + nh * nh * lobe.alpha2;
    float masking = nl * sqrt(mix(nv * nv, 1.0, lobe.alpha2)) + nv * sqrt(mix(nl * nl, 1.0, lobe.alpha2));
    return 0.5 * lobe.alpha2 / (spread * spread * masking);
}

#ifdef ANISOTROPY
// The same for a lobe that is rougher along one direction.
float sceneBrushedHighlight(SceneFinish f, vec3 toLight, vec3 halfway, float nl) {
    float alpha = sqrt(f.base.alpha2), nv = max(abs(f.base.facing), 1e-4);
    vec3 alphas = vec3(mix(alpha, 1.0, f.anisotropy * f.anisotropy), alpha, 1.0);
    mat3 frame = mat3(f.along, f.across, f.base.normal);
    vec3 slope = halfway * frame / alphas;
    float spread = max(dot(slope, slope), 1e-4);
    float masking = nl * length(f.toEye * frame * alphas) + nv * length(toLight * frame * alphas);
    return 0.5 / (alphas.x * alphas.y * spread * spread * max(masking, 1e-7));
}
#endif

void sceneAddLight(inout SceneSum sum, SceneFinish f, vec3 toLight, vec3 illuminance) {
    vec3 halfway = sceneDirection(toLight + f.toEye);
    illuminance /= scenePi;
#ifdef CLEARCOAT
    float varnishLit = max(dot(f.varnish.normal, toLight), 0.0);
    sum.varnish += illuminance * (varnishLit * sceneHighlight(f.varnish, varnishLit, dot(f.varnish.normal, halfway)));
#endif
    float nl = max(dot(f.base.normal, toLight), 0.0), nh = dot(f.base.normal, halfway);
#ifdef ANISOTROPY
    float highlight = sceneBrushedHighlight(f, toLight, halfway, nl);
#else
    float highlight = sceneHighlight(f.base, nl, nh);
#endif
    float grazing = sceneGrazing(dot(halfway, f.toEye));
    illuminance *= nl;
    sum.base += illuminance * (f.diffuse * (1.0 - mix(f.dielectric.x, f.dielectric.y, grazing)) + mix(f.f0, vec3(f.f90), grazing) * highlight);
#ifdef SHEEN
    // Estevez and Kulla's distribution, with Neubelt and Pettineo's visibility.
    float sharpness = 1.0 / (f.sheenRoughness * f.sheenRoughness), nv = max(abs(f.base.facing), 1e-4);
    sum.sheen += illuminance * ((2.0 + sharpness) * pow(max(1.0 - nh * nh, 1e-8), 0.5 * sharpness) / (8.0 * (nl + nv - nl * nv)));
#endif
}

void sceneAddLamp(inout SceneSum sum, SceneFinish f, SceneLight lamp, bool spot) {
    vec3 toLight = lamp.position.xyz - vPosition;
    float inverse = inversesqrt(max(dot(toLight, toLight), 1e-8));
    float share = dot(toLight, toLight) * lamp.position.w;
    float falloff = max(1.0 - share * share, 0.0) * inverse * inverse;
    toLight *= inverse;
    if (spot) {
        float cone = clamp(dot(toLight, lamp.backwards.xyz) * lamp.color.w + lamp.backwards.w, 0.0, 1.0);
        falloff *= cone * cone;
    }
    sceneAddLight(sum, f, toLight, lamp.color.rgb * falloff);
}

#ifdef SPOT_SHADOWS
void sceneAddShadowedSpot(inout SceneSum sum, SceneFinish f, int i, vec3 meshNormal) {
    SceneLight spot = scene.lights[SUNS + i];
    // A GPU skips the taps where the light is out of range, or off.
    vec3 toLight = spot.position.xyz - vPosition;
    if (dot(toLight, toLight) * spot.position.w >= 1.0 || spot.color.rgb == vec3(0.0)) return;
    spot.color.rgb *= sceneSpotLit(i, spot, meshNormal);
    sceneAddLamp(sum, f, spot, true);
}
#endif

#ifdef BINNED_LAMPS
void sceneAddNearbyLamps(inout SceneSum sum, SceneFinish f, vec3 meshNormal) {
    SceneLampSet lamps = sceneNearbyLamps();
#ifdef SPOT_SHADOWS
    // These have a loop of their own, since a software rasteriser would take the taps for every other lamp too.
    uint shadowed = lamps.low.x & ((1u << uint(sceneLamps.shadows.x)) - 1u);
    lamps.low.x ^= shadowed;
    while (shadowed != 0u) sceneAddShadowedSpot(sum, f, sceneTakeBit(shadowed), meshNormal);
#endif
    // The test must come first. With it at the end, SwiftShader drops the last lamp of a pixel whose neighbour has more.
    for (int i = sceneTakeLamp(lamps); i >= 0; i = sceneTakeLamp(lamps)) sceneAddLamp(sum, f, scene.lights[SUNS + i], true);
}
#endif

// The shares of light from all round that the base layer reflects: in all, and
// by its non-metal part.
struct SceneAlbedo { vec3 glossy; float dielectric; };

SceneAlbedo sceneAlbedo(SceneFinish f) {
    // Karis's fit of the scale and bias of f0 ("Physically Based Shading on Mobile").
    float roughness = f.base.roughness, smoothness = 1.0 - roughness;
    float edge = 1.04 * (min(smoothness * smoothness, exp2(-9.28 * abs(f.base.facing))) * smoothness + 0.0425 - 0.0275 * roughness);
    vec2 split = vec2(1.04 - 0.572 * roughness - edge, max(edge - 0.04 + 0.022 * roughness, 0.0));
    // Light that bounces more than once makes up the loss, so white metal stays white.
    float regained = 1.0 / (split.x + split.y) - 1.0;
    return SceneAlbedo((f.f0 * split.x + f.f90 * split.y) * (1.0 + f.f0 * regained),
                       dot(f.dielectric, split) * (1.0 + f.dielectric.x * regained));
}

#ifdef AMBIENT
uniform sampler3D sceneReflections;
uniform sampler2D sceneIrradiance;

// sceneOctahedral returns where a direction lies on the environment's maps, from -1 to 1.
vec2 sceneOctahedral(vec3 direction) {
    vec2 turn = sceneAround.xy;
    vec3 d = vec3(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
    d /= abs(d.x) + abs(d.y) + abs(d.z);
    return d.xz + min(d.y, 0.0) * mix(vec2(-1.0), vec2(1.0), lessThan(d.xz, vec2(0.0)));
}

// sceneMatt returns what a white matt surface reflects.
vec3 sceneMatt(vec3 normal) {
    const float steps = float(IRRADIANCE_STEPS);
    return textureLod(sceneIrradiance, sceneOctahedral(normal) * (0.5 * steps / (steps + 1.0)) + 0.5, 0.0).rgb;
}

vec3 sceneMirrored(SceneLobe lobe, vec3 toEye) {
    // A rough lobe leans towards the normal.
    vec2 uv = sceneOctahedral(mix(2.0 * lobe.facing * lobe.normal - toEye, lobe.normal, lobe.alpha2)) * 0.5 + 0.5;
    // The tiles halve in size from the top down; see pyramid.prefilter.
    const float tiles = float(ROUGHNESS_SLICES - 1), fewest = float(IRRADIANCE_STEPS);
    float slice = lobe.roughness * tiles, tile = min(floor(slice), tiles - 1.0);
    float most = sceneAround.w, steps = most * intBitsToFloat((127 - int(tile)) << 23); // most / 2^tile, exactly
    vec2 texel = uv * max(steps, fewest) + vec2(0.5, 0.5 + 2.0 * (most - steps) + tile * (fewest + 1.0));
    vec2 size = vec2(most + 1.0, 2.0 * most + tiles * (fewest + 1.0));
    return textureLod(sceneReflections, vec3(texel / size, 0.25 + 0.5 * (slice - tile)), 0.0).rgb;
}

SceneSum sceneAmbient(SceneFinish f, float occlusion) {
    SceneLobe lobe = f.base;
#ifdef ANISOTROPY
    // The specification bends the normal towards the eye, within the plane across the grooves.
    float straight = 1.0 - f.anisotropy * (1.0 - lobe.roughness);
    straight *= straight;
    lobe.normal = sceneDirection(mix(f.toEye - f.across * dot(f.across, f.toEye), lobe.normal, straight * straight));
    lobe.facing = dot(lobe.normal, f.toEye);
#endif
    float strength = sceneAround.z * occlusion;
    vec3 matt = sceneMatt(f.base.normal) * strength;
    vec3 mirrored = sceneMirrored(lobe, f.toEye) * strength;
    SceneAlbedo albedo = sceneAlbedo(f);
    SceneSum sum = SceneSum(matt * f.diffuse * (1.0 - albedo.dielectric) + mirrored * albedo.glossy, matt, vec3(0.0));
#ifdef CLEARCOAT
    sum.varnish = sceneMirrored(f.varnish, f.toEye) * strength;
#endif
    return sum;
}
#endif

#ifdef SHEEN
// The share of light that the sheen above reflects, fitted to its integral within 0.08.
float sceneSheenAlbedo(SceneFinish f) {
    float r = f.sheenRoughness;
    return min(0.165 * r * r + (1.46 - 1.065 * r) * exp2(-abs(f.base.facing) * (3.305 + 0.82 / r)), 1.0);
}
#endif

// sceneShade returns premultiplied light. Alpha is 1, unless glass shows a transparent background.
vec4 sceneShade(Surface s, vec3 meshNormal, vec3 toEye) {
    SceneFinish f = sceneFinish(s, meshNormal, toEye);
    vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef TRANSMISSION
    // What is transmitted takes the place of the diffuse.
    float transmission = sceneGlass.x;
#ifdef TRANSMISSION_MAP
    transmission *= TRANSMISSION_MAP.r;
#endif
    vec4 through = sceneTransmitted(s, toEye);
    float entering = transmission * (1.0 - sceneAlbedo(f).dielectric);
    color = vec4(through.rgb * f.diffuse * entering, mix(1.0, through.a, entering * (1.0 - s.metallic)));
    f.diffuse *= 1.0 - transmission;
#endif
#ifdef AMBIENT
    SceneSum sum = sceneAmbient(f, s.occlusion);
#else
    SceneSum sum = SceneSum(vec3(0.0), vec3(0.0), vec3(0.0));
#endif
#ifdef SHEEN
    float sheenAlbedo = sceneSheenAlbedo(f);
    sum.sheen *= sheenAlbedo;
#endif
#ifdef SHADOW
    sceneAddLight(sum, f, sceneSun.xyz, sceneSunlight.rgb * sceneSunlit(meshNormal));
#elif SUNS > 0
    sceneAddLight(sum, f, sceneSun.xyz, sceneSunlight.rgb);
#endif
    for (int i = 1; i < SUNS; i++) sceneAddLight(sum, f, scene.lights[i].backwards.xyz, scene.lights[i].color.rgb);
#ifdef SPOT_SHADOWS
    for (int i = 0; i < SHADOWED_SPOTS; i++) sceneAddShadowedSpot(sum, f, i, meshNormal);
#endif
    for (int i = 0; i < POINT_LIGHTS; i++) sceneAddLamp(sum, f, scene.lights[SUNS + SHADOWED_SPOTS + i], false);
    for (int i = 0; i < SPOT_LIGHTS; i++) sceneAddLamp(sum, f, scene.lights[SUNS + SHADOWED_SPOTS + POINT_LIGHTS + i], true);
#ifdef BINNED_LAMPS
    sceneAddNearbyLamps(sum, f, meshNormal);
#endif
    color.rgb += sum.base;
#ifdef SHEEN
    color.rgb = color.rgb * (1.0 - min(sceneLargest(f.sheen), 1.0) * sheenAlbedo) + sum.sheen * f.sheen;
#endif
    color.rgb += s.emissive;
#ifdef CLEARCOAT
    float varnish = sceneVarnish.x * mix(0.04, 1.0, sceneGrazing(abs(f.varnish.facing)));
#ifdef CLEARCOAT_MAP
    varnish *= CLEARCOAT_MAP.r;
#endif
    color = mix(color, vec4(sum.varnish, 1.0), varnish);
#endif
    return color;
}
