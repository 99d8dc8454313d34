#version 460

layout(constant_id = 3) const float gain = 1.5;
layout(location = 0) in vec2 uv;

layout(location = 1) in Light {
    vec3 direction;
    float strength;
} light;

layout(location = 0) out vec4 color;
layout(set = 0, binding = 1) uniform texture2D picture;
layout(set = 0, binding = 2) uniform sampler filtered;
layout(set = 1, binding = 1) uniform sampler2D noise;

layout(set = 0, binding = 0, std140) uniform Material {
    vec4 tint;
    layout(offset = 48) mat3 turn;
    int mode;
} material;

layout(push_constant, std430) uniform Push {
    vec2 step;
} push;

float global[3] = {0.25, 0.5, 0.25};

vec4 blur(texture2D image, vec2 at) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        sum += texture(sampler2D(image, filtered), at + push.step * float(i - 1)) * global[i];
    }
    return sum;
}

void main() {
    mediump float shade = max(dot(material.turn * light.direction, vec3(0.0, 0.0, 1.0)), 0.0);
    switch (material.mode % 3) {
    case 0: {
        shade = round(shade * 4.0) / 4.0;
        break;
    }
    case 1: {
        if (shade < 0.1) {
            discard;
        }
    }
    default: {
        shade *= light.strength;
        break;
    }
    }
    while (shade > 1.0 && uv.x != 0.0) {
        shade -= texture(noise, uv).x + 0.5;
    }
    color = blur(picture, uv) * material.tint * shade * gain;
}
