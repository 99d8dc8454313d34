#version 450
layout(binding = 0) uniform sampler2DArrayShadow shadows;
layout(binding = 1) uniform texture2D picture;
layout(binding = 2) uniform sampler linear;
layout(binding = 3, rgba8) writeonly uniform image2D marks;
layout(push_constant) uniform Push { float cutoff; } push;
layout(location = 0) centroid in vec4 where;
layout(location = 1) flat in ivec2 texel;
layout(location = 0) out vec4 color;

float lit(sampler2DArrayShadow map) { return texture(map, where); }

void main() {
    color = textureProj(sampler2D(picture, linear), where.xyw) * lit(shadows);
    if (color.a < push.cutoff) discard;
    color += texelFetchOffset(sampler2D(picture, linear), texel, 0, ivec2(1, -1));
    imageStore(marks, texel % imageSize(marks), color);
    gl_SampleMask[0] = gl_SampleMaskIn[0] & 5;
}
