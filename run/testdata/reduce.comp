/* {"Bind": {"Out": {"least": 1000, "partial": [0,0,0]}}, "Groups": [3,1,1],
    "Want": {"Out": {"total": 294528, "least": -767, "done": 3, "swapped": 1, "last": 294528, "partial": [32640,98176,163712]}}} */
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) coherent buffer Out { uint total; int least; uint done, swapped, last, partial[]; };
shared uint sums[256];

void main() {
    uint i = gl_LocalInvocationIndex, value = gl_WorkGroupID.x * 256 + i;
    sums[i] = value;
    atomicAdd(total, value);
    atomicMin(least, -int(value));
    atomicCompSwap(swapped, 0, 1);
    for (uint gap = 128; gap > 0; gap /= 2) {
        barrier();
        if (i < gap) sums[i] += sums[i + gap];
    }
    if (i == 0) { // the last group to finish adds up what all have published
        partial[gl_WorkGroupID.x] = sums[0];
        memoryBarrierBuffer();
        if (atomicAdd(done, 1) == 2) last = partial[0] + partial[1] + partial[2];
    }
}
