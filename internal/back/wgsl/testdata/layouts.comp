#version 450
layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int STEP = 3;
struct Spot { vec2 at; };
layout(binding = 0) uniform Params { layout(offset = 16) float weights[3]; mat2 turn; Spot spots[2]; layout(row_major) mat4x3 view; };
layout(binding = 1) buffer Totals { int least; uint counts[]; };
shared uint seen;

void main() {
    int i = int(gl_LocalInvocationIndex);
    vec2 at = turn * spots[i % 2].at * weights[i / STEP] + view[i].xy;
    seen = 0u;
    memoryBarrierBuffer();
    barrier();
    switch (i) {
    case 0: atomicMin(least, int(at.x));
    case 1: counts[i] = atomicCompSwap(seen, 0u, uint(counts.length())); break;
    default: if (at.y != uintBitsToFloat(0x7f800000u)) least = -2147483647 - 1;
    }
}
