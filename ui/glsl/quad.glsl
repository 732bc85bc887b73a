// The inputs are the fields of the Go type quad.
layout(location = 0) in vec4 inBounds;
layout(location = 1) in vec4 inBox;
layout(location = 2) in vec4 inPart;
layout(location = 3) in vec4 inFill;
layout(location = 4) in vec4 inOutline;
layout(location = 5) in vec4 inShape;   // radius, outline width, distance
layout(location = 6) in vec4 inTexture; // texel size, mip level, slot

uniform vec4 toClip;

flat out vec4 fill;
#ifdef SHAPED
out vec2 fromCenter;
flat out vec4 shape; // half the size, radius, outline width
flat out vec4 outline;
#endif
#if defined(TEXTURED) || defined(MIXED) || defined(LIVE)
out vec2 uv;
flat out vec4 uvLimits;
flat out vec2 levelAndSlot;
#endif
#ifdef OCCLUDED
flat out float anchorDistance;
#endif

void main() {
    vec2 at = vec2((gl_VertexID & 1) == 0 ? inBounds.x : inBounds.z, gl_VertexID < 2 ? inBounds.y : inBounds.w);
    gl_Position = vec4(at * toClip.xy + toClip.zw, 0.0, 1.0);
    fill = fromStraight(inFill.rgb, inFill.a);
    vec2 size = inBox.zw - inBox.xy;
#ifdef SHAPED
    fromCenter = at - inBox.xy - 0.5 * size;
    shape = vec4(0.5 * size, inShape.xy);
    outline = fromStraight(inOutline.rgb, inOutline.a);
#endif
#if defined(TEXTURED) || defined(MIXED) || defined(LIVE)
    uv = mix(inPart.xy, inPart.zw, (at - inBox.xy) / size) * inTexture.xy;
    // Filtering must not reach the neighbours on a sprite sheet.
    uvLimits = (inPart + vec4(0.5, 0.5, -0.5, -0.5)) * inTexture.xyxy;
    levelAndSlot = inTexture.zw;
#endif
#ifdef OCCLUDED
    anchorDistance = inShape.z;
#endif
}
