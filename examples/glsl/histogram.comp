#version 450
// Counts an image's pixels by brightness. Each workgroup counts in shared memory first.

#define BINS 256

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, rgba8) readonly uniform image2D picture;
layout(binding = 1) buffer Histogram { uint counts[BINS]; };

shared uint groupCounts[BINS];

void main() {
    groupCounts[gl_LocalInvocationIndex] = 0u;
    barrier();

    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(picture)))) {
        float brightness = dot(imageLoad(picture, at).rgb, vec3(0.2126, 0.7152, 0.0722));
        atomicAdd(groupCounts[min(uint(brightness * BINS), BINS - 1)], 1u);
    }
    barrier();

    atomicAdd(counts[gl_LocalInvocationIndex], groupCounts[gl_LocalInvocationIndex]);
}
