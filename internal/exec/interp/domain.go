package interp

import (
	"math"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Many instructions have an undefined result for some operands, and devices do differ there.
// A checked run marks such a result as undefined, which is an error only if it is used.

// domain says for which operands an instruction's result is undefined.
type domain struct {
	what    string
	outside func(o operands) reg // a Boolean
}

// operands holds one component of each of an instruction's operands.
type operands struct {
	c       *compiler
	x, y, z reg
	types   [3]eval.Scalar
}

func domainOf(in eval.Instruction) domain {
	switch in {
	case core(grammar.OpSRem), core(grammar.OpSMod):
		return domain{"a remainder with a negative operand", func(o operands) reg {
			return o.test(grammar.OpSLessThan, o.c.apply(grammar.OpBitwiseOr, o.types[0], o.x, o.y), o.c.Constant(0))
		}}
	case core(grammar.OpSDiv):
		return domain{"the least integer divided by -1", func(o operands) reg {
			ones := o.types[0].Mask()
			return o.both(o.test(grammar.OpIEqual, o.y, o.c.Constant(ones)), o.test(grammar.OpIEqual, o.x, o.c.Constant(ones>>1+1)))
		}}
	case core(grammar.OpShiftLeftLogical), core(grammar.OpShiftRightLogical), core(grammar.OpShiftRightArithmetic):
		return domain{"a shift by a negative count, or by the width or more", func(o operands) reg {
			return o.test(grammar.OpUGreaterThanEqual, o.y, o.width())
		}}
	case core(grammar.OpBitFieldInsert), core(grammar.OpBitFieldSExtract), core(grammar.OpBitFieldUExtract):
		return domain{"a bit field that does not lie within its integer", operands.fieldOutside}
	case core(grammar.OpConvertFToS), core(grammar.OpConvertFToU):
		return domain{"a float converted to an integer type that cannot hold it", operands.integerOverflows}
	case core(grammar.OpFMod), core(grammar.OpFRem):
		return domain{"a float modulo zero", func(o operands) reg { return o.compare(grammar.OpFOrdEqual, o.y, 0) }}
	}
	if in.Op == grammar.OpExtInst {
		return extendedDomain(in.Ext)
	}
	return domain{}
}

func extendedDomain(op grammar.ExtOp) domain {
	limit := func(what string, relation grammar.Op, bound float64) domain {
		return domain{what, func(o operands) reg { return o.compare(relation, o.x, bound) }}
	}
	magnitude := func(what string, relation grammar.Op, bound float64) domain {
		return domain{what, func(o operands) reg { return o.compare(relation, o.magnitude(o.x), bound) }}
	}
	reversed := func(greater grammar.Op) domain {
		return domain{"a clamp whose minimum is above its maximum", func(o operands) reg { return o.test(greater, o.y, o.z) }}
	}
	switch op {
	case grammar.GLSLSqrt:
		return limit("the square root of a negative number", grammar.OpFOrdLessThan, 0)
	case grammar.GLSLInverseSqrt:
		return limit("the inverse square root of zero or less", grammar.OpFOrdLessThanEqual, 0)
	case grammar.GLSLLog, grammar.GLSLLog2:
		return limit("the logarithm of zero or less", grammar.OpFOrdLessThanEqual, 0)
	case grammar.GLSLAcosh:
		return limit("acosh of less than 1", grammar.OpFOrdLessThan, 1)
	case grammar.GLSLAsin, grammar.GLSLAcos:
		return magnitude("asin or acos of a number outside [-1, 1]", grammar.OpFOrdGreaterThan, 1)
	case grammar.GLSLAtanh:
		return magnitude("atanh of a number outside (-1, 1)", grammar.OpFOrdGreaterThanEqual, 1)
	case grammar.GLSLFrexp, grammar.GLSLFrexpStruct:
		return magnitude("frexp of an infinity or a NaN", grammar.OpFUnordEqual, math.Inf(1))
	case grammar.GLSLAtan2:
		return domain{"the angle of (0, 0)", func(o operands) reg {
			return o.both(o.compare(grammar.OpFOrdEqual, o.x, 0), o.compare(grammar.OpFOrdEqual, o.y, 0))
		}}
	case grammar.GLSLPow:
		return domain{"a power of a negative number, or of zero to zero or less", func(o operands) reg {
			ofZero := o.both(o.compare(grammar.OpFOrdLessThanEqual, o.y, 0), o.compare(grammar.OpFOrdEqual, o.x, 0))
			return o.either(o.compare(grammar.OpFOrdLessThan, o.x, 0), ofZero)
		}}
	case grammar.GLSLLdexp:
		return domain{"ldexp with too large an exponent", operands.exponentOverflows}
	case grammar.GLSLFMin, grammar.GLSLFMax:
		return domain{"min or max of a NaN", func(o operands) reg { return o.test(grammar.OpUnordered, o.x, o.y) }}
	case grammar.GLSLFClamp:
		return domain{"a clamp of a NaN, or whose minimum is above its maximum", func(o operands) reg {
			return o.either(o.test(grammar.OpUnordered, o.x, o.x), o.test(grammar.OpFUnordGreaterThan, o.y, o.z))
		}}
	case grammar.GLSLNClamp:
		return reversed(grammar.OpFOrdGreaterThan)
	case grammar.GLSLSClamp:
		return reversed(grammar.OpSGreaterThan)
	case grammar.GLSLUClamp:
		return reversed(grammar.OpUGreaterThan)
	case grammar.GLSLSmoothStep:
		return domain{"a smoothstep whose first edge is not below its second", func(o operands) reg { return o.test(grammar.OpFOrdGreaterThanEqual, o.x, o.y) }}
	case grammar.GLSLPackSnorm4x8, grammar.GLSLPackUnorm4x8, grammar.GLSLPackSnorm2x16, grammar.GLSLPackUnorm2x16:
		return domain{"a NaN packed as a normalized integer", func(o operands) reg { return o.test(grammar.OpUnordered, o.x, o.x) }}
	case grammar.GLSLNormalize:
		return domain{"a vector of length zero, normalized", func(o operands) reg { return o.isZero(grammar.GLSLLength) }}
	case grammar.GLSLMatrixInverse:
		return domain{"the inverse of a singular matrix", func(o operands) reg { return o.isZero(grammar.GLSLDeterminant) }}
	}
	return domain{}
}

// instructionOf returns the operation that an instruction stands for, and its operands.
func instructionOf(m *ir.Module, id ir.ID) (eval.Instruction, []ir.Word) {
	if args := m.Args(id); m.Op(id) == grammar.OpExtInst {
		return glsl(grammar.ExtOp(args[1])), args[2:]
	}
	return core(m.Op(id)), m.Args(id)
}

// guard marks the current instruction's result as undefined where its operands are outside its domain.
func (c *compiler) guard(result []reg) []reg {
	in, args := instructionOf(c.m, c.inst)
	d := domainOf(in)
	if !c.checked || d.outside == nil || c.TypeOf(args[0]).Component().IsEncoded() {
		return result
	}
	args = args[max(len(args)-3, 0):] // the base of a bit field does not matter
	if in.Ext == grammar.GLSLFrexp {
		args = args[:1] // without the pointer
	}
	outside := make([]reg, len(c.value(args[0])))
	for i := range outside {
		o, components := operands{c: c}, [3]reg{}
		for n, arg := range args {
			value := c.value(arg)
			components[n], o.types[n] = value[i%len(value)], c.TypeOf(arg).Component()
		}
		o.x, o.y, o.z = components[0], components[1], components[2]
		if outside[i] = d.outside(o); len(result) == 1 { // it is packed from all components
			outside[0] = o.either(outside[0], outside[i])
		}
	}
	guarded := make([]reg, len(result))
	for i, r := range result {
		guarded[i] = c.undefinedWhere(outside[i%len(outside)], r)
	}
	return guarded
}

// undefinedWhere returns a copy of a value that is undefined where a condition holds.
func (c *compiler) undefinedWhere(condition, value reg) reg {
	if bits, known := c.known(condition); known && bits == 0 {
		return value
	}
	return c.call(guard, 1, func(w *wave, s *step) {
		copy(w.row(s.out[0])[w.low:w.high], w.row(s.in[1])[w.low:w.high])
		w.mark(s.out[0], 0, w.where(s.in[0])&^w.undefined[s.out[0]], s.inst)
	}, condition, value)[0]
}

func (o operands) test(relation grammar.Op, x, y reg) reg {
	return o.c.Apply(eval.KernelOf(core(relation), o.types[0], eval.Bool), x, y, y)
}

func (o operands) compare(relation grammar.Op, x reg, bound float64) reg {
	return o.test(relation, x, o.c.Constant(o.types[0].FromFloat(bound)))
}

func (o operands) magnitude(x reg) reg {
	return o.c.Apply(eval.KernelOf(glsl(grammar.GLSLFAbs), o.types[0], o.types[0]), x, x, x)
}

func (o operands) width() reg { return o.c.Constant(uint64(o.types[0].Bits())) }

// both and either drop a constant operand, so that most checks against constants cost nothing.
func (o operands) both(p, q reg) reg   { return o.combine(grammar.OpLogicalAnd, 0, p, q) }
func (o operands) either(p, q reg) reg { return o.combine(grammar.OpLogicalOr, 1, p, q) }

func (o operands) combine(op grammar.Op, decisive uint64, p, q reg) reg {
	for range 2 {
		if bits, known := o.c.known(p); known && bits == decisive {
			return p
		} else if known {
			return q
		}
		p, q = q, p
	}
	return o.c.apply(op, eval.Bool, p, q)
}

// isZero tests a number that is computed from all of the instruction's only operand.
func (o operands) isZero(measure grammar.ExtOp) reg {
	_, args := instructionOf(o.c.m, o.c.inst)
	return o.compare(grammar.OpFOrdEqual, o.c.Compute(o.c, glsl(measure), analysis.NumberType(o.types[0]), args, o.c.value)[0], 0)
}

func (o operands) fieldOutside() reg {
	beyond := func(r reg) reg { return o.test(grammar.OpUGreaterThan, r, o.width()) }
	return o.either(o.either(beyond(o.y), beyond(o.z)), beyond(o.c.apply(grammar.OpIAdd, eval.Uint32, o.y, o.z)))
}

func (o operands) integerOverflows() reg {
	from, width := o.types[0], o.c.TypeOf(o.c.inst).Component().Bits()
	least, end := 0.0, math.Ldexp(1, width)
	if o.c.m.Op(o.c.inst) == grammar.OpConvertFToS {
		least, end = -end/2, end/2
	}
	tooLow := grammar.OpFUnordLessThanEqual // the fraction is dropped, so least - 0.5 fits
	if from.ToFloat(from.FromFloat(least-1)) == least {
		tooLow = grammar.OpFUnordLessThan
	}
	return o.either(o.compare(tooLow, o.x, least-1), o.compare(grammar.OpFOrdGreaterThanEqual, o.x, end))
}

func (o operands) exponentOverflows() reg {
	greatest := uint64(128)
	switch o.types[0] {
	case eval.Float16:
		greatest = 16
	case eval.Float64:
		greatest = 1024
	}
	exponent := o.c.Apply(eval.KernelOf(core(grammar.OpSConvert), o.types[1], eval.Int64), o.y, o.y, o.y)
	o.types[0] = eval.Int64
	return o.test(grammar.OpSGreaterThan, exponent, o.c.Constant(greatest))
}
