// Stretches a picture over the view.

uniform vec2 taps; // across and down one pixel
out vec4 color;

void main() {
#ifdef SHRINK
    vec2 spacing = 1.0 / (taps * targetSize()), first = viewUV() - 0.5 * (taps - 1.0) * spacing;
    vec4 sum = vec4(0.0);
    for (float y = 0.0; y < taps.y; y++) {
        for (float x = 0.0; x < taps.x; x++) sum += picture(first + vec2(x, y) * spacing);
    }
    color = outputColor(sum / (taps.x * taps.y));
#else
    color = outputColor(picture(viewUV()));
#endif
}
