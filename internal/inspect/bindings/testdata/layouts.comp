#version 460
#extension GL_EXT_scalar_block_layout : require
// Reads every member of three blocks that differ only in layout, so that a test can see each arrive.
layout(local_size_x = 1) in;

struct Light { vec3 direction; float power; bool on; };
struct Odd { double wide; float narrow; };

#define MEMBERS float first; vec3 colour; vec2 pair; mat3 basis; layout(row_major) mat2x3 skew; float weights[3]; \
    bool enabled; Light lights[2]; Odd odd; int afterOdd; Odd odds[2]; uint afterOdds; vec3 grid[2][2]; mat2 turns[2];

layout(std140, set = 0, binding = 0) uniform Std140 { MEMBERS } a;
layout(std430, set = 0, binding = 1) readonly buffer Std430 { MEMBERS vec3 rest[]; } b;
layout(scalar, set = 0, binding = 2) readonly buffer Scalar { MEMBERS Light rest[]; } c;
layout(set = 1, binding = 0) buffer Seen { float seen[]; };

uint count = 0;
void put(float x) { seen[count++] = x; }
void put(bool b) { put(b ? float(count + 1) : 0.0); }
void put(vec2 v) { put(v.x); put(v.y); }
void put(vec3 v) { put(v.xy); put(v.z); }
void put(Light l) { put(l.direction); put(l.power); put(l.on); }
void put(Odd o) { put(float(o.wide)); put(o.narrow); }

#define PUT(x) put(x.first); put(x.colour); put(x.pair); put(x.basis[0]); put(x.basis[1]); put(x.basis[2]); \
    put(x.skew[0]); put(x.skew[1]); put(x.weights[0]); put(x.weights[1]); put(x.weights[2]); put(x.enabled); \
    put(x.lights[0]); put(x.lights[1]); put(x.odd); put(float(x.afterOdd)); put(x.odds[0]); put(x.odds[1]); put(float(x.afterOdds)); \
    put(x.grid[0][0]); put(x.grid[0][1]); put(x.grid[1][0]); put(x.grid[1][1]); \
    put(x.turns[0][0]); put(x.turns[0][1]); put(x.turns[1][0]); put(x.turns[1][1]);

void main() {
    PUT(a)
    PUT(b)
    for (int i = 0; i < b.rest.length(); i++) put(b.rest[i]);
    PUT(c)
    for (int i = 0; i < c.rest.length(); i++) put(c.rest[i]);
}
