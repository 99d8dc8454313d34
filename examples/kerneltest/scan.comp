#version 450
// Replaces each of up to 64 numbers with the sum of it and those before it.

layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { int numbers[]; };
shared int sums[64];

void main() {
    uint i = gl_LocalInvocationIndex;
    bool inside = i < numbers.length();
    sums[i] = inside ? numbers[i] : 0;
    for (uint gap = 1; gap < 64; gap *= 2) {
        barrier();
        int before = i >= gap ? sums[i - gap] : 0;
        barrier();
        sums[i] += before;
    }
    if (inside) numbers[i] = sums[i];
}
