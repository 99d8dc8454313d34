#version 450
layout(local_size_x_id = 0, local_size_x = 64) in;
struct Item { vec3 place; bool alive; };
layout(binding = 0) readonly buffer Items { Item items[]; };
layout(binding = 1) buffer Totals { uint count; uint low, high; } totals;
layout(binding = 2, rgba8) writeonly uniform image2D marks;
shared uint alive;

void main() {
    if (gl_LocalInvocationIndex == 0u) alive = 0u;
    barrier();
    uint i = gl_GlobalInvocationID.x;
    if (i < items.length()) {
        Item item = items[i];
        precise float height = item.place.y * 0.5 + 0.25;
        if (item.alive) atomicAdd(alive, 1u);
        imageStore(marks, ivec2(item.place.xz), vec4(height));
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) umulExtended(atomicAdd(totals.count, alive), 0x9e3779b9u, totals.high, totals.low);
}
