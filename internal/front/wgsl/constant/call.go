package constant

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// CheckArguments finds the errors that some constant arguments make, whatever the others are.
// An argument that is not a constant has no Value.
func (p *Pool) CheckArguments(row *builtin.Row, args []Operand) error {
	switch last := len(args) - 1; row.Form {
	case builtin.Clamp:
		if p.AnyHolds(build.Greater, args[1], args[2]) {
			return errors.New("the low bound of clamp is greater than the high one")
		}
	case builtin.SmoothStep:
		if p.AnyHolds(build.Equal, args[0], args[1]) {
			return errors.New("the edges of smoothstep must differ")
		}
	case builtin.ExtractBits, builtin.InsertBits:
		if offset, count := args[last-1], args[last]; offset.Value != 0 && count.Value != 0 && p.Int(offset, 0)+p.Int(count, 0) > 32 {
			return fmt.Errorf("the offset and the count of %s must add up to at most 32", row.Name)
		}
	case builtin.Ldexp:
		most := [...]int64{types.AbstractFloat: 1024, types.F32: 128, types.F16: 16}[args[0].Type.Scalar()]
		for i := 0; args[1].Value != 0 && i < args[1].Type.Len(); i++ {
			if p.Int(args[1], i) > most {
				return fmt.Errorf("the exponent of ldexp can be at most %d for '%s'", most, args[0].Type.Scalar())
			}
		}
	}
	return nil
}

// AnyHolds reports whether both operands are constants, and a comparison holds for a component.
func (p *Pool) AnyHolds(op build.Operator, x, y Operand) bool {
	if x.Value == 0 || y.Value == 0 {
		return false
	}
	bools := x.Type.With(types.Bool)
	value, _ := p.Binary(op, bools, x, y)
	for _, holds := range p.Components(Operand{bools, value}) {
		if holds != 0 {
			return true
		}
	}
	return false
}

// Call computes a built-in function of arguments that have passed CheckArguments.
func (p *Pool) Call(row *builtin.Row, result types.Type, args []Operand) (Value, error) {
	x := args[0]
	switch row.Form {
	case builtin.Abs, builtin.AllOrAny:
		if x.Type.Scalar() == types.U32 || x.Type == types.Bool {
			return x.Value, nil
		}
	case builtin.Select:
		return p.each(result, func(i int) (uint64, error) { return p.at(args[p.at(args[2], i)], i), nil })
	case builtin.Saturate:
		return p.mapFloats(x, func(f float64) float64 { return min(max(f, 0), 1) }), nil
	case builtin.Split:
		return p.split(row, x), nil
	case builtin.Dot:
		if result.IsInt() {
			return p.dot(x, args[1])
		}
	case builtin.Ldexp:
		return p.ldexp(row, args)
	case builtin.PackSnorm:
		return p.packSnorm(x), nil
	case builtin.Direct, builtin.Clamp, builtin.Mix, builtin.SmoothStep:
	default:
		return p.each(result, func(i int) (uint64, error) { return uint64(p.onBits(row.Form, result, args, i)), nil })
	}
	in := eval.Instruction{Op: row.Op, Ext: row.Ext}
	if row.Intrinsic != 0 {
		in.Ext = row.Intrinsic.Opcode(x.Type.EvalScalar())
	}
	if in.Op == grammar.OpNop {
		in.Op = grammar.OpExtInst
	}
	if value, finite := p.fold(in, result, args...); finite && p.inDomain(in, args) {
		return value, nil
	}
	return 0, p.undefined(row, args)
}

func (p *Pool) undefined(row *builtin.Row, args []Operand) error {
	var texts []string
	for _, arg := range args {
		texts = append(texts, p.Format(arg))
	}
	return fmt.Errorf("%s(%s) is undefined or too large, which a constant cannot be", row.Name, strings.Join(texts, ", "))
}

// inDomain refuses the arguments for which eval has a finite answer, and WGSL has none.
func (p *Pool) inDomain(in eval.Instruction, args []Operand) bool {
	if in.Ext == grammar.GLSLPackHalf2x16 || in.Op == grammar.OpQuantizeToF16 {
		_, err := p.Convert(args[0], args[0].Type.With(types.F16))
		return err == nil
	}
	scalar := args[0].Type.Scalar()
	for i := 0; in.Ext == grammar.GLSLPow && i < args[0].Type.Len(); i++ {
		if x := toFloat(scalar, p.at(args[0], i)); x < 0 || x == 0 && toFloat(scalar, p.at(args[1], i)) <= 0 {
			return false
		}
	}
	return true
}

func (p *Pool) mapFloats(x Operand, f func(float64) float64) Value {
	scalar := x.Type.EvalScalar()
	value, _ := p.each(x.Type, func(i int) (uint64, error) { return scalar.FromFloat(f(scalar.ToFloat(p.at(x, i)))), nil })
	return value
}

func (p *Pool) split(row *builtin.Row, x Operand) Value {
	if row.Ext == grammar.GLSLModfStruct {
		return p.Composite(p.mapFloats(x, func(f float64) float64 { return f - math.Trunc(f) }), p.mapFloats(x, math.Trunc))
	}
	fraction := p.mapFloats(x, func(f float64) float64 {
		f, _ = math.Frexp(f)
		return f
	})
	exponent, _ := p.each(types.Exponent(x.Type), func(i int) (uint64, error) {
		_, e := math.Frexp(toFloat(x.Type.Scalar(), p.at(x, i)))
		return uint64(e), nil
	})
	return p.Composite(fraction, exponent)
}

func (p *Pool) ldexp(row *builtin.Row, args []Operand) (Value, error) {
	scalar := args[0].Type.Scalar()
	return p.each(args[0].Type, func(i int) (uint64, error) {
		f := math.Ldexp(toFloat(scalar, p.at(args[0], i)), int(max(p.Int(args[1], i), math.MinInt16)))
		if result, fits := convertFloat(f, scalar); fits && !math.IsInf(f, 0) {
			return result, nil
		}
		return 0, p.undefined(row, args)
	})
}

// packSnorm rounds a half upwards, as WGSL says. SPIR-V leaves the direction open.
func (p *Pool) packSnorm(x Operand) Value {
	width, word := 32/x.Type.Len(), uint64(0)
	for i, bits := range p.Components(x) {
		n := math.Floor(0.5 + float64(int(1)<<(width-1)-1)*min(max(toFloat(types.F32, bits), -1), 1))
		word |= uint64(int64(n)) & (1<<width - 1) << (i * width)
	}
	return p.Numeric(word)
}

func (p *Pool) dot(x, y Operand) (Value, error) {
	scalar, sum := x.Type.Scalar(), int64(0)
	for i := range x.Type.Len() {
		product, productFits := integer(build.Multiply, scalar, p.Int(x, i), p.Int(y, i))
		next, fits := integer(build.Add, scalar, sum, product)
		if sum = next; !fits || !productFits {
			return 0, overflow(scalar)
		}
	}
	return p.Numeric(uint64(sum) & scalar.EvalScalar().Mask()), nil
}

// onBits computes component i of a function on 32-bit integers.
func (p *Pool) onBits(form builtin.Form, result types.Type, args []Operand, i int) uint32 {
	word := func(arg int) uint32 { return uint32(p.at(args[arg], i)) }
	signed := result.Scalar() == types.I32
	switch form {
	case builtin.LeadingZeros:
		return uint32(bits.LeadingZeros32(word(0)))
	case builtin.TrailingZeros:
		return uint32(bits.TrailingZeros32(word(0)))
	case builtin.LeadingBit:
		if signed && int32(word(0)) < 0 {
			return uint32(bits.Len32(^word(0)) - 1)
		}
		return uint32(bits.Len32(word(0)) - 1)
	case builtin.ExtractBits:
		return field(word(0), word(1), word(2), signed)
	case builtin.InsertBits:
		mask := (uint32(1)<<word(3) - 1) << word(2)
		return word(0)&^mask | word(1)<<word(2)&mask
	case builtin.Unpack4x8:
		return field(word(0), 8*uint32(i), 8, signed)
	}
	var total uint32
	for lane := range uint32(4) {
		if form == builtin.Dot4x8 {
			total += field(word(0), 8*lane, 8, signed) * field(word(1), 8*lane, 8, signed)
			continue
		}
		n := p.Int(args[0], int(lane))
		if low, high := ByteRange(args[0].Type.Scalar()); form == builtin.Pack4x8Clamp {
			n = min(max(n, low), high)
		}
		total |= uint32(uint8(n)) << (8 * lane)
	}
	return total
}

// ByteRange returns the range of a byte with the signedness of an integer type.
func ByteRange(scalar types.Type) (low, high int64) {
	if scalar == types.I32 {
		return math.MinInt8, math.MaxInt8
	}
	return 0, math.MaxUint8
}

func field(word, offset, count uint32, signed bool) uint32 {
	word <<= 32 - offset - count
	if signed && count > 0 {
		return uint32(int32(word) >> (32 - count))
	}
	return word >> (32 - count)
}
