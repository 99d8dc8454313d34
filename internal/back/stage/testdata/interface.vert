#version 460
struct Fog { vec3 color; float density; };
layout(push_constant) uniform Push { layout(offset = 16) float weights[3]; } push;
layout(set = 1, binding = 0) uniform Scene { float time; vec2 wind; Fog fog; layout(row_major) mat4x3 bones[2]; } scene;

layout(location = 0) in vec4 position;
layout(location = 1) in mat2 spin;
layout(location = 0) out vec2 uv;
layout(location = 1) out float unread;
layout(location = 3) out Surface { flat int layer; vec3 tint; } surface;
invariant gl_Position;
out float gl_ClipDistance[1];

void main() {
    uv = spin * scene.wind;
    unread = scene.time;
    surface.layer = gl_InstanceIndex - gl_BaseInstance;
    surface.tint = scene.fog.color * push.weights[surface.layer];
    gl_Position = vec4(scene.bones[gl_VertexIndex & 1] * position, 1);
    gl_ClipDistance[0] = position.y;
}
