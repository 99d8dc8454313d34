#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

const float PI = 3.14159265;

struct Light {
    vec3 position;
    float range;
    vec3 color;
    float intensity;
};

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    float roughness;
    float metallic;
};

float distribution(float alignment, float roughness) {
    float a2 = pow(roughness, 4.0);
    float d = alignment * alignment * (a2 - 1.0) + 1.0;
    return a2 / (PI * d * d);
}

float visibility(float facing, float roughness) {
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return 0.5 / (facing * (1.0 - k) + k);
}

vec3 fresnel(float facing, vec3 base) {
    return mix(base, vec3(1.0), pow(1.0 - facing, 5.0));
}

vec3 shade(Surface s, Light light, vec3 toEye) {
    vec3 offset = light.position - s.position;
    float fade = clamp(1.0 - length(offset) / light.range, 0.0, 1.0);
    vec3 toLight = normalize(offset);
    vec3 halfway = normalize(toLight + toEye);
    float lit = max(dot(s.normal, toLight), 0.0);
    float seen = max(dot(s.normal, toEye), 0.0);

    vec3 reflected = fresnel(max(dot(halfway, toEye), 0.0), mix(vec3(0.04), s.albedo, s.metallic));
    vec3 diffuse = (1.0 - reflected) * (1.0 - s.metallic) * s.albedo / PI;
    vec3 specular = reflected * distribution(max(dot(s.normal, halfway), 0.0), s.roughness)
        * visibility(lit, s.roughness) * visibility(seen, s.roughness);
    return (diffuse + specular) * light.color * light.intensity * lit * fade * fade;
}

#endif
