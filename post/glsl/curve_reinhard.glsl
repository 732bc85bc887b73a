vec3 curve(vec3 c) { return toDisplay(c / (1.0 + c), 1.0); }
