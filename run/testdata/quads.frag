/* {"Bind": {"id": 7, "Block": {"tint": [0.5, 2]}, "count": 0, "steps": {"width": 8, "height": 8, "format": "r32f", "levels": 4}},
    "Width": 3, "Height": 3, "Tolerance": 1e-5,
    "Want": {"slopes": [[0.5,0.5],[0.5,1.5],[0.5,2.5], [1.5,0.5],[1.5,1.5],[1.5,2.5], [2.5,0.5],[2.5,1.5],[0,0]],
             "ids": [[7,2],[7,2],[7,2], [7,2],[7,2],[7,2], [7,2],[7,2],[0,0]], "Counter": {"count": 8},
             "lod": [2,2,2, 2,2,2, 2,2,0], "place": [1,3,5, 1,3,5, 1,3,0]}} */
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int id;
layout(location = 2) in Block { vec2 tint; };
layout(binding = 0) buffer Counter { uint count; };
layout(binding = 1) uniform sampler2D steps;
layout(location = 0) out vec2 slopes;
layout(location = 0, component = 2) out float lod;
layout(location = 2) out ivec2 ids;
layout(location = 3) out float place;

void main() {
    float product = gl_FragCoord.x * gl_FragCoord.y;
    slopes = vec2(dFdxFine(product), dFdyFine(product));
    lod = round(textureQueryLod(steps, gl_FragCoord.xy * tint.x).x);
    ids = ivec2(id, round(tint.y));
    place = gl_FrontFacing ? 6.0 * uv.x : -1.0;
    if (product > 6.0) discard;
    atomicAdd(count, 1);
}
