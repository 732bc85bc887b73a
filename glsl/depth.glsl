float blStoredDepth(vec2 uv) { return blDepth(uv * blScene.xy + blScene.zw).r; }

float sceneDepth(vec2 uv) {
    vec2 zw = blUnproject.xy * (2.0 * blStoredDepth(uv) - 1.0) + blUnproject.zw;
    return -zw.x / max(zw.y, 1e-20); // w is 0 at an infinite far plane
}
