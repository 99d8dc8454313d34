package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/grammar"
)

var (
	bitEncoding = need{Desktop: 330, ES: 300, Extensions: extensions{dialect.ARB_shader_bit_encoding, dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}
	packing420  = need{Desktop: 420, ES: 300, Extensions: extensions{dialect.ARB_shading_language_packing}}
	packing2x16 = need{Desktop: 400, ES: 300, Extensions: extensions{dialect.ARB_shading_language_packing, dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}
	packing4x8  = need{Desktop: 400, ES: 310, Extensions: extensions{dialect.ARB_shading_language_packing, dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}

	sizedIntegers = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_int8,
		dialect.EXT_shader_explicit_arithmetic_types_int16, dialect.EXT_shader_explicit_arithmetic_types_int64}, Or: &compiled450}
	packedWords = need{And: &int64s, Or: &compiled450}
)

const bitcast = op(grammar.OpBitcast)

var packingArea = area{pure: true, functions: []function{
	{"floatBitsToInt", "highp ivecN(T)", f32, &bitEncoding, bitcast},
	{"floatBitsToUint", "highp uvecN(T)", f32, &bitEncoding, bitcast},
	{"intBitsToFloat", "highp T(ivecN)", f32, &bitEncoding, bitcast},
	{"uintBitsToFloat", "highp T(uvecN)", f32, &bitEncoding, bitcast},
	{"doubleBitsToInt64", "T(dvecN)", i64, nil, bitcast},
	{"doubleBitsToUint64", "T(dvecN)", u64, nil, bitcast},
	{"int64BitsToDouble", "dvecN(T)", i64, nil, bitcast},
	{"uint64BitsToDouble", "dvecN(T)", u64, nil, bitcast},
	{"float16BitsToInt16 halfBitsToInt16", "i16vecN(T)", f16, nil, bitcast},
	{"float16BitsToUint16 halfBitsToUint16", "u16vecN(T)", f16, nil, bitcast},
	{"int16BitsToFloat16 int16BitsToHalf", "T(i16vecN)", f16, nil, bitcast},
	{"uint16BitsToFloat16 uint16BitsToHalf", "T(u16vecN)", f16, nil, bitcast},
	{"bfloat16BitsToIntEXT", "i16vecN(T)", bf16, nil, bitcast},
	{"bfloat16BitsToUintEXT", "u16vecN(T)", bf16, nil, bitcast},
	{"intBitsToBFloat16EXT", "T(i16vecN)", bf16, nil, bitcast},
	{"uintBitsToBFloat16EXT", "T(u16vecN)", bf16, nil, bitcast},
	{"floate5m2BitsToIntEXT", "i8vecN(T)", e5m2, nil, bitcast},
	{"floate5m2BitsToUintEXT", "u8vecN(T)", e5m2, nil, bitcast},
	{"intBitsToFloate5m2EXT", "T(i8vecN)", e5m2, nil, bitcast},
	{"uintBitsToFloate5m2EXT", "T(u8vecN)", e5m2, nil, bitcast},
	{"floate4m3BitsToIntEXT", "i8vecN(T)", e4m3, nil, bitcast},
	{"floate4m3BitsToUintEXT", "u8vecN(T)", e4m3, nil, bitcast},
	{"intBitsToFloate4m3EXT", "T(i8vecN)", e4m3, nil, bitcast},
	{"uintBitsToFloate4m3EXT", "T(u8vecN)", e4m3, nil, bitcast},

	{"packUnorm2x16", "highp uint(vec2)", once, &packing2x16, glsl(grammar.GLSLPackUnorm2x16)},
	{"packSnorm2x16", "highp uint(vec2)", once, &packing420, glsl(grammar.GLSLPackSnorm2x16)},
	{"packHalf2x16", "highp uint(vec2)", once, &packing420, glsl(grammar.GLSLPackHalf2x16)},
	{"packUnorm4x8", "highp uint(vec4)", once, &packing4x8, glsl(grammar.GLSLPackUnorm4x8)},
	{"packSnorm4x8", "highp uint(vec4)", once, &packing4x8, glsl(grammar.GLSLPackSnorm4x8)},
	{"packDouble2x32", "double(uvec2)", once, &doubles, glsl(grammar.GLSLPackDouble2x32)},
	{"unpackUnorm2x16", "highp vec2(uint)", once, &packing2x16, glsl(grammar.GLSLUnpackUnorm2x16)},
	{"unpackSnorm2x16", "highp vec2(uint)", once, &packing420, glsl(grammar.GLSLUnpackSnorm2x16)},
	{"unpackHalf2x16", "highp vec2(uint)", once, &packing420, glsl(grammar.GLSLUnpackHalf2x16)},
	{"unpackUnorm4x8", "highp vec4(uint)", once, &packing4x8, glsl(grammar.GLSLUnpackUnorm4x8)},
	{"unpackSnorm4x8", "highp vec4(uint)", once, &packing4x8, glsl(grammar.GLSLUnpackSnorm4x8)},
	{"unpackDouble2x32", "highp uvec2(double)", once, &doubles, glsl(grammar.GLSLUnpackDouble2x32)},

	{"packInt2x32", "int64_t(ivec2)", once, &packedWords, bitcast},
	{"packUint2x32", "uint64_t(uvec2)", once, &packedWords, bitcast},
	{"unpackInt2x32", "highp ivec2(int64_t)", once, &packedWords, bitcast},
	{"unpackUint2x32", "highp uvec2(uint64_t)", once, &packedWords, bitcast},
	{"packFloat2x16", "highp uint(f16vec2)", once, &storedHalves, bitcast},
	{"unpackFloat2x16", "f16vec2(uint)", once, &storedHalves, bitcast},
	{"packInt2x16", "highp int(i16vec2)", once, &storedInt16s, bitcast},
	{"packUint2x16", "highp uint(u16vec2)", once, &storedInt16s, bitcast},
	{"packInt4x16", "int64_t(i16vec4)", once, &storedInt16s, bitcast},
	{"packUint4x16", "uint64_t(u16vec4)", once, &storedInt16s, bitcast},
	{"unpackInt2x16", "i16vec2(int)", once, &storedInt16s, bitcast},
	{"unpackUint2x16", "u16vec2(uint)", once, &storedInt16s, bitcast},
	{"unpackInt4x16", "i16vec4(int64_t)", once, &storedInt16s, bitcast},
	{"unpackUint4x16", "u16vec4(uint64_t)", once, &storedInt16s, bitcast},
	{"pack16", "int16_t(i8vec2); uint16_t(u8vec2)", once, &sizedIntegers, bitcast},
	{"pack32", "highp int(i8vec4); highp uint(u8vec4); highp int(i16vec2); highp uint(u16vec2)", once, &sizedIntegers, bitcast},
	{"pack64", "int64_t(i16vec4); uint64_t(u16vec4); int64_t(ivec2); uint64_t(uvec2)", once, &sizedIntegers, bitcast},
	{"unpack8", "i8vec4(int); u8vec4(uint); i8vec2(int16_t); u8vec2(uint16_t)", once, &sizedIntegers, bitcast},
	{"unpack16", "i16vec2(int); u16vec2(uint); i16vec4(int64_t); u16vec4(uint64_t)", once, &sizedIntegers, bitcast},
	{"unpack32", "highp ivec2(int64_t); highp uvec2(uint64_t)", once, &sizedIntegers, bitcast},
}}
