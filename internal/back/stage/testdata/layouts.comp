// expect: 0x42480000 0x3f800000 0x40000000 0x40400000 0x40800000 0x40a00000 0x40c00000 0x3f800000 0x40e00000 0x40400000 0x40800000 0x40a00000 0x40c00000 0x40000000 0x40800000 0x41100000 0x40a00000 0x40c00000 0x40c00000 0x0 0x8 0x9 0x0 0x0 0x41100000 0x0 0x0 0x0 0x40800000 0x0 0x0 0x0 0x41100000 0x3f800000 0x0 0x0 0x40000000 0x40800000 0x0 0x0 0x41100000 0x40000000 0x41300000 0x41900000 0x3f800000 0x40800000 0x40a00000 0x40000000 0x0 0x0 0x40
// Views of one buffer in three layouts, with copies of whole structs, arrays and matrices between them.
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 1) in;

struct Ray { vec3 origin; float near; vec2 range; };

layout(binding = 0, std430) buffer Words { uint w[]; };
layout(binding = 0, scalar) coherent buffer Tight { float first; Ray rays[2]; layout(row_major) mat2x3 turn; uvec3 counts; } tight;
layout(binding = 0, std140) buffer Loose { layout(offset = 96) float steps[2]; mat2 skew; layout(row_major) mat4x2 wide; } loose;

void main() {
    uint z = w[63];
    tight.rays[z] = Ray(vec3(1, 2, 3), 4, vec2(5, 6));
    tight.rays[z + 1u] = tight.rays[z];
    tight.rays[1].origin[z + 1u] = 7;
    tight.turn = mat2x3(1, 2, 3, 4, 5, 6);
    tight.turn[z] += tight.rays[1].origin;
    atomicAdd(tight.counts[z + 2u], 9u);
    atomicCompSwap(tight.counts.y, 0u, 8u);

    loose.steps = float[](tight.turn[0].y, tight.turn[1][z]);
    loose.skew = mat2(loose.steps[0], 1, 2, loose.steps[z + 1u]);
    loose.wide = loose.skew * mat4x2(1, 0, 0, 1, 1, 1, 2, 0);
    tight.first = (loose.wide * vec4(1, 2, 3, 4)).y + loose.wide[z + 3u].x;
    w[50] = uint(w.length());
}
