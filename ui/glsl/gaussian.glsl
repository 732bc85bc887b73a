out vec4 result;
uniform vec4 blocks;
uniform vec2 direction;
uniform float sigma;

// Taps beyond the panel are left out, and the rest weigh that much more.
void main() {
    vec2 here = floor(viewUV() * targetSize());
    float reach = ceil(3.0 * sigma);
    float first = max(-reach, dot(blocks.xy - here, direction));
    float last = min(reach, dot(blocks.zw - 1.0 - here, direction));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (float i = first; i <= last; i++) {
        float weight = exp(-0.5 * i * i / (sigma * sigma));
        sum += weight * picture((here + 0.5 + i * direction) * pictureTexel());
        total += weight;
    }
    result = outputColor(sum / total);
}
