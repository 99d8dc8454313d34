// A Shadertoy shader: goshade run --shadertoy sunset.glsl -o sunset.png

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    bool water = p.y < 0.0;
    if (water) {
        p = vec2(p.x + 0.04 * sin(12.0 / (0.1 - p.y) + iTime), -p.y);
    }
    vec3 sky = mix(vec3(1.0, 0.55, 0.25), vec3(0.15, 0.2, 0.5), sqrt(p.y));
    float sun = 1.0 - smoothstep(0.24, 0.26, distance(p, vec2(0.0, 0.35)));
    fragColor = vec4(mix(sky, vec3(1.0, 0.95, 0.7), sun) * (water ? 0.6 : 1.0), 1.0);
}
