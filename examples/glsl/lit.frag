#version 450
#include "lighting.glsl"

layout(constant_id = 0) const int LIGHTS = 4;

layout(set = 0, binding = 0) uniform Camera {
    mat4 viewProjection;
    vec3 eye;
} camera;

layout(set = 0, binding = 1) readonly buffer Lights { Light lights[]; };
layout(set = 1, binding = 0) uniform sampler2D albedoMap;
layout(set = 1, binding = 1) uniform sampler2D materialMap;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec2 surfaceUV;

layout(location = 0) out vec4 color;

void main() {
    vec4 albedo = texture(albedoMap, surfaceUV);
    vec2 material = texture(materialMap, surfaceUV).gb;
    if (albedo.a < 0.1) {
        discard;
    }
    Surface surface = Surface(worldPosition, normalize(worldNormal), albedo.rgb, material.x, material.y);
    vec3 toEye = normalize(camera.eye - worldPosition);

    vec3 light = 0.03 * surface.albedo;
    for (int i = 0; i < LIGHTS; i++) {
        light += shade(surface, lights[i], toEye);
    }
    color = vec4(light / (light + 1.0), albedo.a);
}
