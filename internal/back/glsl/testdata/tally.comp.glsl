#version 460

layout(local_size_x = 64, local_size_x_id = 0) in;

struct Item {
    vec3 place;
    uint alive;
};

layout(set = 0, binding = 0, std430) readonly buffer Items {
    Item items[];
};

layout(set = 0, binding = 1, std430) buffer Totals {
    uint count;
    uint low;
    uint high;
} totals;

layout(set = 0, binding = 2, rgba8) uniform writeonly image2D marks;
shared uint alive;

struct Item_1 {
    vec3 place;
    bool alive;
};

struct Struct {
    uint m0;
    uint m1;
};

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        alive = 0u;
    }
    barrier();
    if (gl_GlobalInvocationID.x < uint(items.length())) {
        Item _1 = items[gl_GlobalInvocationID.x];
        Item_1 _2 = Item_1(_1.place, _1.alive != 0u);
        precise float _3 = _2.place.y * 0.5 + 0.25;
        float height = _3;
        if (_2.alive) {
            atomicAdd(alive, 1u);
        }
        imageStore(marks, ivec2(_2.place.xz), vec4(height));
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uint _4 = atomicAdd(totals.count, alive);
        Struct _5;
        umulExtended(_4, 0x9e3779b9u, _5.m1, _5.m0);
        totals.high = _5.m1;
        totals.low = _5.m0;
    }
}
