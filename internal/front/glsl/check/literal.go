package check

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

type suffixRow struct {
	suffix string
	scalar eval.Scalar
	need   *need
}

var (
	int64Literals = &need{Extensions: exts{
		dialect.ARB_gpu_shader_int64, dialect.AMD_gpu_shader_int64, dialect.NV_gpu_shader5, dialect.EXT_shader_explicit_arithmetic_types_int64}}
	doubles = &need{Desktop: 400, Extensions: exts{
		dialect.ARB_gpu_shader_fp64, dialect.ARB_vertex_attrib_64bit, dialect.NV_gpu_shader5, dialect.EXT_shader_explicit_arithmetic_types_float64}}
	unsignedIntegers = &need{Desktop: 130, ES: 300, Extensions: exts{dialect.EXT_gpu_shader4}}

	integerSuffixes = []suffixRow{
		{"", eval.Int32, nil}, {"u", eval.Uint32, unsignedIntegers},
		{"l", eval.Int64, int64Literals}, {"ul", eval.Uint64, int64Literals},
		{"s", eval.Int16, int16Arithmetic}, {"us", eval.Uint16, int16Arithmetic},
	}
	floatSuffixes = []suffixRow{
		{"", eval.Float32, nil}, {"f", eval.Float32, &need{Desktop: 120, ES: 300, Or: &need{Rules: dialect.UnderRelaxed}}},
		{"lf", eval.Float64, doubles}, {"hf", eval.Float16, float16Arithmetic},
	}
)

func (c *Checker) numberLiteral(s *syntax.Expr) expr {
	text := c.text(s.Name)
	switch number, scale, ok := plainNumber(text); {
	case ok && scale == 0:
		return c.constant(types.Int, s.Pos, uint64(number))
	case ok:
		return c.floatConstant(s.Pos, float32(number)/float32(scale), float64(number)/float64(scale))
	}
	digits, base, isFloat := scanNumber(text)
	rows := integerSuffixes
	if isFloat {
		rows = floatSuffixes
	}
	for _, row := range rows {
		if !strings.EqualFold(row.suffix, text[len(digits):]) {
			continue
		}
		if row.need != nil && !c.Meets(row.need) {
			return c.unavailable(row.need, s.Pos, "the suffix '%s'", row.suffix)
		}
		if isFloat {
			return c.floatLiteral(s, digits, row.scalar)
		}
		return c.integerLiteral(s, digits, base, row.scalar)
	}
	return c.errorf(s.Pos, "'%.64s' is not a number", text)
}

// plainNumber reads what most numbers are: a few decimal digits, perhaps with a point among them.
// Its value is digits / scale, or for an integer, whose scale is zero, just digits.
func plainNumber(text string) (digits, scale uint32, ok bool) {
	const mostDigits = 7 // so that a float holds them, and their scale, exactly, and one division rounds correctly
	if len(text) > mostDigits+len(".") {
		return 0, 0, false
	}
	for i := range len(text) {
		switch b := text[i]; {
		case b == '.' && scale == 0:
			scale = 1
		case b < '0' || b > '9' || i >= mostDigits:
			return 0, 0, false
		default:
			digits, scale = 10*digits+uint32(b-'0'), 10*scale
		}
	}
	octal := scale == 0 && text[0] == '0' && len(text) > 1
	return digits, scale, !octal
}

// scanNumber returns the part of a number that comes before its suffix.
func scanNumber(text string) (digits string, base int, isFloat bool) {
	if len(text) > 1 && text[0] == '0' && text[1]|0x20 == 'x' {
		return text[:len(text)-len(strings.TrimLeft(text[2:], "0123456789abcdefABCDEF"))], 16, false
	}
	end := 0
	for ; end < len(text); end++ {
		if b := text[end]; b == '.' || b|0x20 == 'e' || b == '+' || b == '-' {
			isFloat = true
		} else if b < '0' || b > '9' {
			break
		}
	}
	if text[0] == '0' {
		return text[:end], 8, isFloat
	}
	return text[:end], 10, isFloat
}

func (c *Checker) floatLiteral(s *syntax.Expr, digits string, scalar eval.Scalar) expr {
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) { // one too large is infinity
		return c.errorf(s.Pos, "'%.64s' is not a number", c.text(s.Name))
	}
	if scalar == eval.Float32 {
		rounded := value
		// Rounding the double again differs from rounding once only if it lies halfway between two floats.
		const belowHalfway = 1<<28 - 1
		if math.Float64bits(value)&belowHalfway == 0 {
			rounded, _ = strconv.ParseFloat(digits, 32)
		}
		return c.floatConstant(s.Pos, float32(rounded), value)
	}
	return c.constant(types.Scalar(scalar), s.Pos, scalar.FromFloat(value))
}

func (c *Checker) integerLiteral(s *syntax.Expr, digits string, base int, scalar eval.Scalar) expr {
	if base == 16 {
		digits = digits[2:]
	}
	value, err := strconv.ParseUint(digits, base, 64)
	switch tooLarge := errors.Is(err, strconv.ErrRange) || value > scalar.Mask(); {
	case tooLarge && (c.AtLeast(130, 300) || scalar != eval.Int32):
		return c.errorf(s.Pos, "'%.64s' does not fit in %d bits", c.text(s.Name), scalar.Bits())
	case tooLarge: // earlier versions leave this undefined
		c.list.Warnf(s.Pos, "'%.64s' does not fit in 32 bits", c.text(s.Name))
	case err != nil && base == 8:
		return c.errorf(s.Pos, "'%.64s' starts with 0, so it is octal, and cannot have the digits 8 and 9", c.text(s.Name))
	case err != nil:
		return c.errorf(s.Pos, "'%.64s' is not a number", c.text(s.Name))
	}
	return c.constant(types.Scalar(scalar), s.Pos, value&scalar.Mask())
}

var stringLiterals = &need{Extensions: exts{dialect.EXT_debug_printf, dialect.EXT_spirv_intrinsics, dialect.EXT_abort}}

func (c *Checker) stringLiteral(s *syntax.Expr) expr {
	if !c.require(stringLiterals, s.Pos, "a string") {
		return expr{}
	}
	text, _, _ := strings.Cut(unescape(c.text(s.Name)), "\x00") // a zero ends it, in SPIR-V as in C
	c.Strings = append(c.Strings, text)
	return program.NewExpr(program.String, types.String, s.Pos).WithRef(uint32(len(c.Strings) - 1))
}

// unescape resolves C's escape sequences. An unknown one stands for its letter.
func unescape(text string) string {
	var out []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		if out = append(out, before...); !found || after == "" {
			return string(out)
		}
		digits, base, start, most := "01234567", 8, 0, 3
		if after[0] == 'x' {
			digits, base, start, most = "0123456789abcdefABCDEF", 16, 1, 2
		}
		end := start + min(most, len(after[start:])-len(strings.TrimLeft(after[start:], digits)))
		if value, err := strconv.ParseUint(after[start:end], base, 16); err == nil {
			out, text = append(out, byte(value)), after[end:]
		} else if i := strings.IndexByte("abfnrtv", after[0]); i >= 0 {
			out, text = append(out, "\a\b\f\n\r\t\v"[i]), after[1:]
		} else {
			out, text = append(out, after[0]), after[1:]
		}
	}
}
