/* {"Bind": {"pictures": [
        {"width": 2, "height": 2, "format": "rgba8", "texels": [0,1,0.2,1, 1,0,0.4,0, 0.6,0.2,1,1, 0,0.8,0,0.2], "sampler": {"wrapV": "mirror"}},
        {"width": 2, "height": 1, "format": "rgba8", "texels": [0,1,0.2,1, 1,0,0.4,0], "sampler": {"wrapU": "border", "wrapV": "clamp"}}]},
    "Width": 16, "Height": 8, "Tolerance": 0.01} */
layout(binding = 0) uniform sampler2D pictures[2];
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colors[2];

void main() {
    for (int i = 0; i < 2; i++) colors[i] = texture(pictures[i], 4.0 * uv - 1.5);
}
