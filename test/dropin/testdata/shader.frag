#version 450
// Stands for the reader's own shader in the manual's commands.
layout(constant_id = 0) const int lights = 2;
layout(location = 0) in vec2 uv;
layout(location = 0) out uint result;
void main() { result = packHalf2x16(uv) + uint(findMSB(lights)); }
