// expect: 0x1 0xffffffec 0x22 0xfffffffd 0xffffffff 0x2
// Arithmetic that wraps, narrow and wide types, and control flow that FXC lacks.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint w[]; };
layout(constant_id = 3) const int STEP = 2;

struct Table { int rows[3]; };
Table table;
shared int least;

int classify(int n) {
    int total = 0;
    for (int i = 0; i < n; i++) {
        switch (i) {
        case 0: total += 1;
        case 1: total *= 3; break;
        case 2: continue;
        default: total += STEP * 2;
        }
        table.rows[i % 3] = total;
    }
    return total;
}

void main() {
    int z = int(w[63]);
    int large = z + 2147483647;
    w[0] = uint(large + 1 < large);
    w[1] = uint(uint8_t(z + 200) + uint8_t(100)) + uint(int8_t(z - 128) >> 1);
    w[2] = uint(classify(z + 5) + table.rows[1]);
    least = 5;
    atomicMin(least, z - 3);
    w[3] = uint(least);
    ivec4 v = ivec4(z);
    v[z + 2] = findMSB(z - 20) + findLSB(z + 24);
    w[4] = uint(bitfieldExtract(v.z << 4, 4, 3));
    w[5] = 1u << (z + 31) >> 30;
}
