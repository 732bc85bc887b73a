out vec4 result;
uniform vec4 pixels, blocks;
uniform vec2 viewSize;
uniform float block;

// Every pixel is read by itself. Taps between pixels would average in whichever
// space the picture happens to be stored, and skipping pixels would shimmer.
void main() {
    vec2 pixel = 1.0 / viewSize, last = pixels.zw - 0.5;
    vec2 first = pixels.xy + (floor(viewUV() * targetSize()) - blocks.xy) * block + 0.5;
    float side = block;
    vec4 sum = vec4(0.0);
    for (float y = 0.0; y < side; y++) {
        for (float x = 0.0; x < side; x++) {
            sum += picture(min(first + vec2(x, y), last) * pixel);
        }
    }
    result = outputColor(sum / (side * side));
}
