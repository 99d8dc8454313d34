/* {"Bind": {"position": [[1,2], [3,4]], "mvp": [2,0,0,0, 0,2,0,0, 0,0,1,0, 10,0,0,1]}, "Instances": 2, "Interpreted": true,
    "Want": {"gl_PerVertex": [{"gl_Position": [12,4,0,1]}, {"gl_Position": [16,8,0,1]}, {"gl_Position": [12,4,1,1]}, {"gl_Position": [16,8,1,1]}], "index": [0,1,0,1]}} */
layout(location = 0) in vec2 position;
layout(binding = 0) uniform Camera { mat4 mvp; };
layout(location = 0) out int index;

void main() {
    gl_Position = mvp * vec4(position, gl_InstanceIndex, 1);
    index = gl_VertexIndex;
}
