out vec4 result;
uniform vec4 pixels, blocks;
uniform float block;

// Every pixel is read by itself. Bilinear taps would average in whichever space
// the picture happens to be stored, and skipping pixels would shimmer.
void main() {
    vec2 first = pixels.xy + (floor(viewUV() * targetSize()) - blocks.xy) * block + 0.5;
    vec4 sum = vec4(0.0);
    for (float y = 0.0; y < block; y++) {
        for (float x = 0.0; x < block; x++) {
            sum += picture(min(first + vec2(x, y), pixels.zw - 0.5) * pictureTexel());
        }
    }
    result = outputColor(sum / (block * block));
}
