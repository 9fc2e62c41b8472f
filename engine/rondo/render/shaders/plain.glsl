vec4 shade(Pixel p) { return p.color; }
