#version 450
#include <light.glsl>
layout(binding = 0) uniform Scene { Light sun; };
layout(location = 0) out vec4 pixel;
void main() {
    float unused;
    /* é😀 */ pixel.rgb = shad(sun);
}
