/* {"Bind": {"sky": {"width": 2, "height": 2, "format": "r32f", "texels": [1,2,3,4, 5,6,7,8, 9,10,11,12, 13,14,15,16, 17,18,19,20, 21,22,23,24]}},
    "Width": 32, "Height": 16, "Tolerance": 1e-3} */
layout(binding = 0) uniform samplerCube sky;
layout(location = 0) in vec2 uv;
layout(location = 0) out float color;

void main() {
    vec2 angle = uv * vec2(6.2, 3.1);
    color = texture(sky, vec3(sin(angle.y) * cos(angle.x), cos(angle.y), sin(angle.y) * sin(angle.x))).x;
}
