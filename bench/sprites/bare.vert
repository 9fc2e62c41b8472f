#version 450
layout(location = 0) in vec4 place;  // position and size
layout(location = 1) in float angle;
layout(location = 2) in vec4 color;
layout(location = 3) in uint page;
layout(location = 0) out vec3 uv;
layout(location = 1) out vec4 tint;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec2 pos = place.xy + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * ((corner - 0.5) * place.zw);
    uv = vec3(corner, page);
    tint = color;
    gl_Position = vec4(pos / vec2(960.0, 540.0) - 1.0, 0.0, 1.0);
}
