// Reads a material at a fragment. Each map that is in use has a macro for its
// sample, such as COLOR_MAP, and two for its coordinates, such as COLOR_UV and
// COLOR_CENTRE.

// The pipeline declares the material's factors, where a program needs them:
//   sceneColor
//   sceneFactors     metallic, roughness, normal scale, occlusion strength
//   sceneGlow        emissive, cutoff
//   sceneSpecular    f0 of the non-metal, strength
//   sceneSheen       colour, roughness
//   sceneGlass       transmission, thickness, 1 / IOR, scale of the blur
//   sceneAbsorption  halvings for each unit of length, least divisor of the colour map
//   sceneVarnish     clearcoat, roughness, normal scale
//   sceneFilm        iridescence, IOR, least and most thickness
//   sceneBrush       direction, anisotropy

const float scenePi = 3.14159265;

// The weight of the grazing reflectance in Schlick's curve.
float sceneGrazing(float cosine) {
    float away = 1.0 - cosine, away2 = away * away;
    return away2 * away2 * away;
}

// The normal of the mesh itself, on the side that is seen.
vec3 sceneMeshNormal(vec3 toEye) {
#if defined(NORMALS) && defined(DOUBLE_SIDED)
    return sceneDirection(gl_FrontFacing ? vNormal : -vNormal);
#elif defined(NORMALS)
    return sceneDirection(vNormal);
#else
    // Unit steps keep the product in range for very small and very large models.
    vec3 normal = sceneDirection(cross(sceneDirection(dFdx(vCentrePosition)), sceneDirection(dFdy(vCentrePosition))));
    return dot(normal, toEye) < 0.0 ? -normal : normal;
#endif
}

#if defined(NORMAL_MAP) || defined(CLEARCOAT_NORMAL_MAP) || defined(ANISOTROPY)
// The directions of a map's right, up and out, on the side that is seen. uv is taken
// at the pixel's centre.
mat3 sceneTangentFrame(vec3 normal, vec2 uv) {
#ifdef TANGENTS
    vec3 right = vTangent.xyz;
    vec3 up = cross(vNormal, right) * vTangent.w;
    // MikkTSpace bakes against the frame as it is interpolated, not normalised.
    normal *= length(vNormal);
#else
    // Solve for how the position changes with u and with v. An image's v runs
    // down, and a normal map's green points up.
    vec3 px = dFdx(vCentrePosition), py = dFdy(vCentrePosition);
    vec2 tx = dFdx(uv), ty = dFdy(uv);
    float area = tx.x * ty.y - tx.y * ty.x;
    float scale = area == 0.0 ? 0.0 : 1.0 / area;
    vec3 right = (px * ty.y - py * tx.y) * scale, up = (px * ty.x - py * tx.x) * scale;
    right = sceneDirection(right - normal * dot(normal, right));
    up = sceneDirection(up - normal * dot(normal, up));
#endif
#ifdef DOUBLE_SIDED
    if (!gl_FrontFacing) return mat3(-right, -up, normal);
#endif
    return mat3(right, up, normal);
}

vec3 sceneBumped(vec3 normal, vec4 texel, vec2 uv, float scale) {
    vec3 bump = texel.xyz * 2.0 - 1.0;
    return sceneDirection(sceneTangentFrame(normal, uv) * vec3(bump.xy * scale, bump.z));
}
#endif

Surface sceneSurface(vec3 normal, vec3 toEye) {
    Surface s;
    s.color = sceneColor;
    s.metallic = sceneFactors.x;
    s.roughness = sceneFactors.y;
    s.occlusion = 1.0;
    s.emissive = sceneGlow.rgb;
    s.normal = normal;
#ifdef COLORS
    s.color *= vColor;
#endif
#ifdef TINT
    s.color *= vTint;
    s.emissive *= vTint.rgb;
#endif
#ifdef COLOR_MAP
    s.color *= COLOR_MAP;
#if defined(MASK) || defined(BLEND)
    s.color.rgb /= max(COLOR_MAP.a, sceneAbsorption.w); // see Material.weighsByAlpha
#endif
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    s.roughness *= METALLIC_ROUGHNESS_MAP.g;
#ifdef TRANSMISSION
    s.roughness = min(s.roughness, sceneFactors.y); // a map of floats may pass 1, and no blurrier level is drawn
#endif
    s.metallic *= METALLIC_ROUGHNESS_MAP.b;
#endif
#ifdef GLOSSINESS_MAP
    s.roughness = 1.0 - (1.0 - s.roughness) * GLOSSINESS_MAP.a;
#endif
#ifdef OCCLUSION_MAP
    s.occlusion = mix(1.0, OCCLUSION_MAP.r, sceneFactors.w);
#endif
#ifdef EMISSIVE_MAP
    s.emissive *= EMISSIVE_MAP.rgb;
#endif
#ifdef NORMAL_MAP
    s.normal = sceneBumped(normal, NORMAL_MAP, NORMAL_CENTRE, sceneFactors.z);
#endif
#ifdef SURFACE_HOOK
    s.position = vPosition + scene.origin.xyz;
    s.local = vLocal;
    s.toEye = toEye;
    s.uv = vUV0;
    s.custom = vCustom;
    s.time = scene.timing.x;
    surface(s);
    s.normal = sceneDirection(s.normal);
    s.metallic = clamp(s.metallic, 0.0, 1.0);
    s.roughness = clamp(s.roughness, 0.0, 1.0);
    s.color.a = clamp(s.color.a, 0.0, 1.0);
#endif
    return s;
}
