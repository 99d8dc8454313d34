#version 450
layout(set = 0, binding = 0) uniform sampler2DArray layers[2];
layout(set = 0, binding = 1) uniform sampler2DShadow shadow;
layout(set = 1, binding = 0) uniform textureCube sky;
layout(set = 1, binding = 1) uniform sampler smoothly;
layout(set = 1, binding = 2, r32ui) uniform uimage2D overdraw;
layout(set = 1, binding = 3, input_attachment_index = 0) uniform subpassInput behind;

layout(location = 0) in vec2 uv;
layout(location = 3) in Surface { flat int layer; vec3 tint; } surface;
layout(location = 0) out vec4 color;

vec4 blur(sampler2DArray image, vec3 at) {
    return textureOffset(image, at, ivec2(1, 0)) + textureGather(image, at, 1) / vec4(textureSize(image, 0).z);
}

void main() {
    color = blur(layers[surface.layer], vec3(interpolateAtCentroid(uv), 2)) * textureProj(shadow, gl_FragCoord);
    if (imageAtomicAdd(overdraw, ivec2(gl_FragCoord.xy), 1u) > 8u || !gl_FrontFacing) {
        discard;
    }
    color += textureLod(samplerCube(sky, smoothly), surface.tint, 1.0) + subpassLoad(behind);
    gl_FragDepth = color.a;
}
