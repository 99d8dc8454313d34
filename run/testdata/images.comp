/* {"Bind": {"source": {"width": 2, "texels": [0,0.2,1,1, 1,0.4,0,0]}, "halves": {"width": 2}, "counts": {"width": 1, "layers": 2},
             "packed": {"width": 2}, "table": {"width": 2, "format": "r16i", "texels": [-5, 6]}},
    "Want": {"halves": [[0,0.39990234], [2,0.7998047]], "counts": [0,1], "packed": [[0,0.25,2], [1,0.25,2]]}, "Tolerance": 1e-3} */
layout(local_size_x = 3) in;
layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rg16f) writeonly uniform image2D halves;
layout(binding = 2, r32i) uniform iimage2DArray counts;
layout(binding = 3, r11f_g11f_b10f) writeonly uniform image1D packed;
layout(binding = 4) uniform isamplerBuffer table;

void main() {
    int x = int(gl_GlobalInvocationID.x);
    imageStore(halves, ivec2(x, 0), 2.0 * imageLoad(source, ivec2(x, 0))); // the third is outside, and does nothing
    imageStore(packed, x, vec4(x, 0.25, imageSize(counts).z, 0));
    if (x < textureSize(table)) imageAtomicAdd(counts, ivec3(0, 0, 1), texelFetch(table, x).x);
}
