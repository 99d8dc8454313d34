/* {"Bind": {"params": {"m": [1,2,3,4,5,6], "items": [{"on": true, "v": [1,2,3]}, {"v": [4,5,6]}]}, "scale": 2, "Out": {"rest": [0,0,0]},
             "tables": [{"value": 7}, {"value": 8}]},
    "Spec": {"COUNT": 3, "1": true},
    "Want": {"Out": {"column": [10,12], "sum": [2,4,6], "sizes": [3,6,1], "rest": [7,8,7]}}} */
layout(constant_id = 0) const int COUNT = 1;
layout(constant_id = 1) const bool FLAG = false;
struct Item { bool on; vec3 v; };
layout(std140, row_major, set = 1, binding = 0) uniform Params { mat3x2 m; Item items[2]; } params;
layout(set = 0, binding = 3) uniform Table { float value; } tables[2];
layout(push_constant) uniform Push { float scale; };
layout(std430, binding = 0) buffer Out { vec2 column; vec3 sum; ivec3 sizes; float rest[]; };
shared int room[COUNT * 2];

void main() {
    column = params.m[rest.length() - 1] * scale;
    for (int i = 0; i < 2; i++) if (params.items[i].on) sum += params.items[i].v * scale;
    sizes = ivec3(rest.length(), room.length(), FLAG);
    for (int i = 0; i < rest.length(); i++) rest[i] = tables[i % 2].value;
}
