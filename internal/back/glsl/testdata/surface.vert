#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in mat4 model;
layout(location = 0) out vec2 coordinate;
layout(location = 1) out Lamp { vec3 toward; float power; };
layout(binding = 3) uniform Camera { layout(row_major) mat4 view; vec3 sun; };
invariant gl_Position;

void main() {
    coordinate = position.xy;
    toward = sun;
    power = 1e-5;
    gl_Position = view * model * vec4(position, 1);
}
