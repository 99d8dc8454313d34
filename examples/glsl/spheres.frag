#version 450
// Marches rays through a field of distances: goshade run spheres.frag --size 640x360 -o spheres.png

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

const vec3 sun = normalize(vec3(-0.6, 0.55, -0.45));

// Unlike the usual hash by sin, this gives the same on every device.
float hash(vec2 cell) { return fract(dot(cell, vec2(0.7548777, 0.5698403)) + 0.3); }

float sphere(vec3 p) {
    vec2 cell = floor(p.xz / 3.0);
    float radius = 0.45 + 0.4 * hash(cell);
    vec2 inside = p.xz - 3.0 * cell - 1.5;
    return length(vec3(inside.x, p.y - radius, inside.y)) - radius;
}

float scene(vec3 p) { return min(sphere(p), p.y); }

// Returns how far the ray goes before it hits something, or leaves the scene.
float march(vec3 from, vec3 direction) {
    float t = 0.02;
    for (int i = 0; i < 128 && t < 40.0; i++) {
        float d = scene(from + t * direction);
        if (d < 0.0005 * t) break;
        t += min(d, 0.6);
    }
    return t;
}

vec3 normalAt(vec3 p) {
    const vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
}

float softShadow(vec3 from) {
    float light = 1.0;
    for (float t = 0.05; t < 4.0 && light > 0.01;) {
        float d = scene(from + t * sun);
        light = min(light, 10.0 * d / t);
        t += clamp(d, 0.04, 0.3);
    }
    return smoothstep(0.0, 1.0, light);
}

vec3 sky(vec3 direction) {
    return mix(vec3(0.85, 0.8, 0.75), vec3(0.2, 0.4, 0.8), sqrt(max(direction.y, 0.0)));
}

void main() {
    vec2 screen = (2.0 * uv - 1.0) * vec2(dFdy(uv.y) / dFdx(uv.x), -1.0);
    vec3 from = vec3(0.3, 2.6, -1.0), direction = normalize(vec3(screen + vec2(0.4, -0.6), 2.0));
    vec3 sum = vec3(0.0);
    float weight = 1.0;
    for (int bounce = 0; bounce < 3; bounce++) {
        float t = march(from, direction);
        if (t >= 40.0) break;
        vec3 p = from + t * direction, normal = normalAt(p);
        vec3 paint = sphere(p) < p.y ? 0.5 + 0.45 * cos(6.283 * hash(floor(p.xz / 3.0)) + vec3(0, 2, 4))
                                     : vec3(0.35 + 0.15 * mod(floor(p.x) + floor(p.z), 2.0));
        vec3 lit = paint * (0.25 * sky(normal) + max(dot(normal, sun), 0.0) * softShadow(p));
        float clear = exp(-0.003 * t * t);
        float mirror = 0.12 + 0.6 * pow(1.0 - abs(dot(normal, direction)), 5.0);
        sum += weight * mix(sky(direction), lit * (1.0 - mirror), clear);
        weight *= mirror * clear;
        from = p + 0.01 * normal;
        direction = reflect(direction, normal);
    }
    color = vec4(pow(sum + weight * sky(direction), vec3(1.0 / 2.2)), 1.0);
}
