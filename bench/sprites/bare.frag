#version 450
layout(set = 1, binding = 0) uniform sampler2DArray pictures;
layout(location = 0) in vec3 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 result;

void main() { result = texture(pictures, uv) * tint; }
