/* {"Bind": {"Data": {"i8": -128, "u16": 65535, "i64": -9007199254740993, "f16": 2049, "f64": 0.1}},
    "Want": {"Data": {"i8": 127, "u16": 1, "i64": 3, "f16": 2048, "f64": 0.30000000000000004, "parts": [255,255,0,0]}}} */
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(scalar, binding = 0) buffer Data { int8_t i8; uint16_t u16; int64_t i64; float16_t f16; double f64; u8vec4 parts; };

void main() {
    parts = unpack8(uint(u16));
    i8 -= int8_t(1);
    u16 *= u16;
    i64 = -i64 - 9007199254740990l;
    f16 += 1.0hf;
    f64 *= 3.0lf;
}
