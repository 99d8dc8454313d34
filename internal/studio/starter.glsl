// Copy this into a file, and run "goshade studio FILE" to see your own changes live.

#version 330

uniform float rings = 9.0;
uniform vec3 tint = vec3(0.95, 0.45, 0.2);

float wave(vec2 p, float phase) {
    float radius = length(p);
    return 0.5 + 0.5 * cos(rings * radius - phase);
}

void mainImage(out vec4 color, vec2 pixel) {
    vec2 p = (2.0 * pixel - iResolution.xy) / iResolution.y;
    float glow = 0.0;
    for (int i = 0; i < 3; i++) {
        float angle = 0.3 * iTime + 2.094 * float(i);
        glow += wave(p - 0.45 * vec2(cos(angle), sin(angle)), iTime) / 3.0;
    }
    vec3 light = mix(vec3(0.05, 0.08, 0.2), tint, glow * glow);
    if (glow > 0.85) {
        light += 4.0 * (glow - 0.85);
    }
    color = vec4(light, 1.0);
}
