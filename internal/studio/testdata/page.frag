#version 450
#include "shade.glsl"
layout(constant_id = 0) const int TURNS = 2;
layout(binding = 0) uniform Look { vec3 tint; float gain; float time; bool inverted; vec2 mouse; };
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

float twice(float x) {
    return x + x;
}

void main() {
    float sum = 0.0;
    for (int i = 0; i < TURNS; i++) {
        sum += SHADE;
    }
    float red = twice(sum) * 0.4 * gain;
    if (inverted) {
        red = 1.0 - red; // <img src=x onerror=alert(1)>
    }
    color = vec4(tint * vec3(red, fract(time), texture(picture, uv).b), 1.0);
    if (mouse.x > 0.0) {
        float zero = mouse.y - mouse.y;
        color.g = zero / zero;
    }
}
