package builtin

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

var numberArea = area{
	typeNames: []TypeName{{Name: "void", Type: types.Void}},
	derive:    deriveNumbers,
}

// What it takes to compute with each type. A storage extension brings only the names.
var (
	doubles = need{Desktop: 400, Extensions: extensions{dialect.ARB_gpu_shader_fp64,
		dialect.EXT_shader_explicit_arithmetic_types_float64}}
	halves    = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_float16, dialect.AMD_gpu_shader_half_float, dialect.NV_gpu_shader5}}
	int8s     = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_int8, dialect.NV_gpu_shader5}}
	int16s    = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_int16, dialect.AMD_gpu_shader_int16, dialect.NV_gpu_shader5}}
	int64s    = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_int64, dialect.ARB_gpu_shader_int64, dialect.AMD_gpu_shader_int64, dialect.NV_gpu_shader5}}
	bfloat16s = need{Extensions: extensions{dialect.EXT_bfloat16}}
	e5m2s     = need{Extensions: extensions{dialect.EXT_float_e5m2}}
	e4m3s     = need{Extensions: extensions{dialect.EXT_float_e4m3}}

	arithmeticNeeds = [...]*need{
		eval.Uint32: &unsignedValues, eval.Float64: &doubles, eval.Float16: &halves,
		eval.Int8: &int8s, eval.Uint8: &int8s, eval.Int16: &int16s, eval.Uint16: &int16s, eval.Int64: &int64s, eval.Uint64: &int64s,
		eval.BFloat16: &bfloat16s, eval.FloatE5M2: &e5m2s, eval.FloatE4M3: &e4m3s,
	}
)

var (
	storedInt8s  = need{Extensions: extensions{dialect.EXT_shader_8bit_storage}, Or: &int8s}
	storedInt16s = need{Extensions: extensions{dialect.EXT_shader_16bit_storage}, Or: &int16s}
	storedHalves = need{Extensions: extensions{dialect.EXT_shader_16bit_storage}, Or: &halves}
	doubleNames  = need{Desktop: 400, Extensions: extensions{dialect.ARB_gpu_shader_fp64, dialect.ARB_vertex_attrib_64bit}}
	int32Names   = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_int32, dialect.NV_gpu_shader5}}
	float32Names = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_float32, dialect.NV_gpu_shader5}}
	float64Names = need{Extensions: extensions{dialect.EXT_shader_explicit_arithmetic_types_float64, dialect.NV_gpu_shader5}}
)

// numberName spells a scalar type, and its vectors and matrices by their prefix.
type numberName struct {
	name, prefix string
	scalar       eval.Scalar
	need         *need
	matrices     *need // nil if it has none
}

var numberNames = [...]numberName{
	{"float", "", eval.Float32, nil, &always},
	{"int", "i", eval.Int32, nil, nil},
	{"uint", "u", eval.Uint32, &unsignedValues, nil},
	{"bool", "b", eval.Bool, nil, nil},
	{"double", "d", eval.Float64, &doubleNames, &doubleNames},
	{"float16_t", "f16", eval.Float16, &storedHalves, &halves},
	{"float32_t", "f32", eval.Float32, &float32Names, &float32Names},
	{"float64_t", "f64", eval.Float64, &float64Names, &float64Names},
	{"int8_t", "i8", eval.Int8, &storedInt8s, nil},
	{"uint8_t", "u8", eval.Uint8, &storedInt8s, nil},
	{"int16_t", "i16", eval.Int16, &storedInt16s, nil},
	{"uint16_t", "u16", eval.Uint16, &storedInt16s, nil},
	{"int32_t", "i32", eval.Int32, &int32Names, nil},
	{"uint32_t", "u32", eval.Uint32, &int32Names, nil},
	{"int64_t", "i64", eval.Int64, &int64s, nil},
	{"uint64_t", "u64", eval.Uint64, &int64s, nil},
	{"bfloat16_t", "bf16", eval.BFloat16, &bfloat16s, nil},
	{"floate5m2_t", "fe5m2", eval.FloatE5M2, &e5m2s, nil},
	{"floate4m3_t", "fe4m3", eval.FloatE4M3, &e4m3s, nil},
}

// numberShapes are what may follow a prefix.
var numberShapes = [...]struct {
	suffix        string
	columns, rows int
}{
	{"vec2", 1, 2}, {"vec3", 1, 3}, {"vec4", 1, 4}, {"mat2", 2, 2}, {"mat3", 3, 3}, {"mat4", 4, 4},
	{"mat2x2", 2, 2}, {"mat2x3", 2, 3}, {"mat2x4", 2, 4},
	{"mat3x2", 3, 2}, {"mat3x3", 3, 3}, {"mat3x4", 3, 4},
	{"mat4x2", 4, 2}, {"mat4x3", 4, 3}, {"mat4x4", 4, 4},
}

// parse returns the type that the word spells, if it is one of n's.
func (n *numberName) parse(word string) types.Type {
	if word == n.name {
		return types.Scalar(n.scalar)
	}
	if suffix, found := strings.CutPrefix(word, n.prefix); found {
		for _, shape := range &numberShapes {
			if shape.suffix == suffix {
				return types.Matrix(n.scalar, shape.columns, shape.rows)
			}
		}
	}
	return types.Invalid
}

func deriveNumbers(c *collector) {
	for i := range numberNames {
		n := &numberNames[i]
		var reserved, reservedMatrices *need
		if n.name == "double" {
			reserved, reservedMatrices = &always, &es300
		}
		if c.wants(n.name) {
			c.typeName(types.Scalar(n.scalar), n.need, reserved)
		}
		if !c.mayWant(n.prefix) {
			continue
		}
		for _, shape := range &numberShapes {
			if shape.columns > 1 && n.matrices == nil || !c.wants(n.prefix, shape.suffix) {
				continue
			}
			switch typ := types.Matrix(n.scalar, shape.columns, shape.rows); {
			case shape.columns == 1:
				c.typeName(typ, n.need, reserved)
			case n.prefix == "" && strings.Contains(shape.suffix, "x"):
				c.typeName(typ, &since120, nil)
			default:
				c.typeName(typ, n.matrices, reservedMatrices)
			}
		}
	}
}
