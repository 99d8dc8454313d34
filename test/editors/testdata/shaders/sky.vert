#version 450
#include <light.glsl>
void main() { gl_Position.xyz = shade(Light(vec3(1), 2)); }
