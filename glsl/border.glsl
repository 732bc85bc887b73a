out vec4 color;

void main() { color = outputColor(vec4(border.rgb * border.a, border.a)); }
