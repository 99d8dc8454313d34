#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
layout(local_size_x_id = 3, local_size_y = 4) in;
layout(constant_id = 0) const int count = 3;
layout(constant_id = 1) const float scale = 0.1;
layout(constant_id = 2) const bool fast = true;

struct Light { vec3 position; float power[2]; mat3 frame; };
layout(set = 1, binding = 2) uniform Scene { layout(row_major) mat2x4 views[2][3]; Light lights[4]; dvec2 time; } scene;
layout(set = 0, binding = 0) readonly buffer Input { uint length; Light items[]; } inputs[2];
layout(set = 0, binding = 1) buffer Sized { float values[count * 2]; };
layout(set = 2, binding = 0) uniform sampler2DArrayShadow shadows[];
layout(set = 2, binding = 1) uniform texture3D volume;
layout(set = 2, binding = 2) uniform sampler filtering;
layout(set = 2, binding = 3, r32ui) writeonly uniform uimage2D counts;
layout(set = 2, binding = 4) uniform samplerBuffer table;
layout(set = 2, binding = 5, rgba8) uniform imageBuffer texels;
layout(set = 2, binding = 6) uniform accelerationStructureEXT world;

layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int key; };
layout(push_constant) uniform Push { layout(offset = 16) Node head; ivec3 origin; } push;

float shade() { return texture(shadows[push.head.next.key], vec4(scale)); }
float unused() { return scene.lights[0].power[0]; }
void main() { values[0] = fast ? shade() : inputs[1].items[0].power[1]; }
