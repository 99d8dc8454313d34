package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// conversionRules is a set of the groups of implicit conversions.
type conversionRules uint8

const (
	toFloat       conversionRules = 1 << iota // and to the 64-bit types
	toUnsigned                                // and overloads are ranked
	explicitTypes                             // those of the 8- and 16-bit types, and uint to int64_t
)

var (
	float16Arithmetic = &need{Extensions: exts{
		dialect.EXT_shader_explicit_arithmetic_types_float16, dialect.AMD_gpu_shader_half_float, dialect.NV_gpu_shader5}}
	int16Arithmetic = &need{Extensions: exts{
		dialect.EXT_shader_explicit_arithmetic_types_int16, dialect.AMD_gpu_shader_int16, dialect.NV_gpu_shader5}}
	int8Arithmetic = &need{Extensions: exts{dialect.EXT_shader_explicit_arithmetic_types_int8, dialect.NV_gpu_shader5}}

	conversionRows = [...]struct {
		rules conversionRules
		need  need
	}{
		{toFloat, need{Desktop: 120}},
		{toFloat | toUnsigned, need{Desktop: 400, Extensions: exts{
			dialect.ARB_gpu_shader5, dialect.MESA_shader_integer_functions, dialect.EXT_shader_implicit_conversions}}},
		{toFloat | toUnsigned | explicitTypes, need{Extensions: exts{
			dialect.EXT_shader_explicit_arithmetic_types_int8, dialect.EXT_shader_explicit_arithmetic_types_int16,
			dialect.EXT_shader_explicit_arithmetic_types_int32, dialect.EXT_shader_explicit_arithmetic_types_int64,
			dialect.EXT_shader_explicit_arithmetic_types_float16, dialect.EXT_shader_explicit_arithmetic_types_float32,
			dialect.EXT_shader_explicit_arithmetic_types_float64, dialect.AMD_gpu_shader_half_float,
			dialect.AMD_gpu_shader_int16, dialect.NV_gpu_shader5, dialect.EXT_bfloat16, dialect.EXT_float_e5m2, dialect.EXT_float_e4m3}}},
		{toFloat, need{Rules: dialect.UnderRelaxed}}, // drivers allow it, so old shaders depend on it
	}
)

func (c *Checker) conversionsAllowed() (rules conversionRules) {
	for i := range conversionRows {
		if c.Meets(&conversionRows[i].need) {
			rules |= conversionRows[i].rules
		}
	}
	return rules
}

// arithmeticNeed returns what it takes to do more with a scalar than load, store and convert it.
func arithmeticNeed(s eval.Scalar) *need {
	switch s {
	case eval.Float16:
		return float16Arithmetic
	case eval.Int16, eval.Uint16:
		return int16Arithmetic
	case eval.Int8, eval.Uint8:
		return int8Arithmetic
	}
	return nil
}

func (c *Checker) storageOnly(s eval.Scalar) bool { return !c.Meets(arithmeticNeed(s)) }

// requireArithmetic reports a use of a type whose components the shader may only store.
func (c *Checker) requireArithmetic(typ types.Type, pos diag.Pos, use string) bool {
	const small = 1<<eval.Float16 | 1<<eval.Int16 | 1<<eval.Uint16 | 1<<eval.Int8 | 1<<eval.Uint8
	content := c.Types.Summary(typ).Content & small
	for s := eval.Int8; content>>s != 0 && !c.Types.Base(typ).IsCooperative(); s++ {
		if content&(1<<s) != 0 && c.storageOnly(s) {
			c.unavailable(arithmeticNeed(s), pos, "%s %s", use, c.typeName(types.Scalar(s)))
			return false
		}
	}
	return true
}

// scalarConverts reports whether one type of component implicitly becomes another.
func (c *Checker) scalarConverts(from, to eval.Scalar) bool {
	var needed conversionRules
	switch {
	case from == to:
		return true
	case from == eval.Bool || to == eval.Bool || from.IsFloat() && !to.IsFloat() || from.Bits() > to.Bits():
		return false
	case to.IsEncoded() && from < eval.FloatE5M2: // the types for machine learning take only narrower floats
		return false
	case from.Bits() == to.Bits() && (from.IsFloat() || to.IsSigned()):
		return false
	case from.Bits() < 32 || from == eval.Uint32 && to == eval.Int64:
		needed = explicitTypes
	case to == eval.Uint32:
		needed = toUnsigned
	default:
		needed = toFloat
	}
	return c.conversions&needed != 0
}

// converts reports whether a value of one type implicitly becomes another.
func (c *Checker) converts(from, to types.Type) bool {
	if from == to {
		return true
	}
	if from.IsNumeric() {
		return from.WithScalar(to.Scalar()) == to && c.scalarConverts(from.Scalar(), to.Scalar())
	}
	return from.Kind() == types.KindLongVector && to.Kind() == types.KindLongVector &&
		c.Types.Length(from) == c.Types.Length(to) && c.scalarConverts(from.Scalar(), to.Scalar())
}

// commonScalar returns the type of component in which two operands meet, or zero.
func (c *Checker) commonScalar(a, b eval.Scalar) eval.Scalar {
	switch {
	case c.scalarConverts(a, b):
		return b
	case c.scalarConverts(b, a):
		return a
	case c.scalarConverts(a, eval.Float32) && c.scalarConverts(b, eval.Float32): // such as float16_t with int
		return eval.Float32
	}
	return 0
}

// coerce converts e to the type that a context wants.
func (c *Checker) coerce(e expr, want types.Type, pos diag.Pos, context string) expr {
	switch {
	case e.Type == want:
		return e
	case e.Type == types.Invalid || want == types.Invalid:
		return expr{}
	case c.converts(e.Type, want):
		return c.convert(e, want.Scalar())
	}
	have, wanted := c.typeName(e.Type), c.typeName(want)
	if have == wanted {
		wanted = "another type of the same name"
	}
	if e.Type.IsNumeric() && e.Type.WithScalar(want.Scalar()) == want {
		return c.errorIn(pos, "cannot convert %s to %s in %s; write %[2]s(...) to convert it explicitly", have, wanted, context)
	}
	return c.errorIn(pos, "cannot convert %s to %s in %s", have, wanted, context)
}

// convert changes the type of e's components.
func (c *Checker) convert(e expr, to eval.Scalar) expr {
	from := e.Type.Scalar()
	if from == to {
		return e
	}
	// What may only be stored can be converted only to and from a wider type of its own class.
	for _, s := range [...]eval.Scalar{from, to} {
		if s.Bits() >= 32 || e.Type.IsCooperative() || !c.storageOnly(s) {
			continue
		}
		if wide := withBits(s, 32); from != wide && to != wide {
			return c.convert(c.convert(e, wide), to)
		}
	}
	return c.operation(program.NewExpr(program.Convert, c.Types.WithScalar(e.Type, to), e.Pos), e)
}
