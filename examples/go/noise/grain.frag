#version 450
// Wood grain from a library that is written in Go:
//
//   goshade compile --link examples/go/noise examples/go/noise/grain.frag

float Fractal(vec2 p, int octaves);

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    float rings = fract(12.0 * Fractal(uv * vec2(1.0, 6.0), 3));
    colour = vec4(mix(vec3(0.45, 0.27, 0.12), vec3(0.76, 0.56, 0.33), rings), 1.0);
}
