package lower

import (
	"github.com/goshade/goshade/internal/pass/arith"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// expander writes the arithmetic that takes an instruction's place.
type expander struct {
	arith.Builder
	result  ir.ID // the instruction's type
	divider ir.ID // the function that divides 64-bit integers, once there is one
	// Whether these instructions may be used.
	insert, extract, findLSB, findMSB bool
}

func newExpander(m *ir.Module, set Set) *expander {
	m.Reintern()
	shader := false
	for _, id := range m.Sections[ir.MemoryModel] {
		shader = shader || m.Op(id) == grammar.OpMemoryModel && grammar.MemoryModel(m.Arg(id, 1)) != grammar.MemoryModelOpenCL
	}
	e := &expander{
		insert:  set.insert && set.find(grammar.OpBitFieldInsert, 0) == nil,
		extract: set.extract && set.find(grammar.OpBitFieldUExtract, 0) == nil,
		findLSB: shader && set.find(ext, grammar.GLSLFindILsb) == nil,
		findMSB: shader && set.find(ext, grammar.GLSLFindUMsb) == nil,
	}
	e.Attach(m)
	return e
}

// lower emits a row's arithmetic, and makes the instruction a copy of the result, so that
// its uses, name and decorations need no change.
func (e *expander) lower(id ir.ID, row *lowering) {
	e.At, e.result = e.Pos(id), e.Type(id)
	operands := e.Args(id)
	if row.op == ext {
		operands = operands[2:]
	}
	args := make([]value, len(operands))
	for i, operand := range operands {
		if args[i] = (e.value(operand)); e.IsInt(e.Type(operand)) {
			args[i] = args[i].as(e.Shaped(e.Int(args[i].width(), false), operand))
		}
	}
	e.Define(id, grammar.OpCopyObject, e.result, row.expand(e, args).fit(e.result).id)
}

func (e *expander) emit(op grammar.Op, typ ir.ID, args ...value) value {
	return e.value(e.Emit(op, typ, idsOf(args)...))
}

func (e *expander) value(id ir.ID) value { return value{e: e, id: id} }

func idsOf(values []value) []ir.ID {
	ids := make([]ir.ID, len(values))
	for i, v := range values {
		ids[i] = v.id
	}
	return ids
}

// pair makes the instruction's result, a struct of two.
func (e *expander) pair(first, second value) value {
	return e.emit(grammar.OpCompositeConstruct, e.result, first.fit(e.Element(e.result, 0)), second.fit(e.Element(e.result, 1)))
}

// vector joins scalars.
func (e *expander) vector(parts ...value) value { return e.value(e.Join(idsOf(parts)...)) }

// value is a scalar or vector with methods that chain the Builder's integer arithmetic. One made by bits or
// number is a literal, which takes the type of the value that it meets.
type value struct {
	e       *expander
	id      ir.ID
	literal uint64
	float   float64
}

func bits(literal uint64) value { return value{literal: literal} }

func number(float float64) value { return value{float: float} }

var allOnes = value{literal: 1<<64 - 1}

func (v value) typ() ir.ID { return v.e.Type(v.id) }

func (v value) width() int { return v.e.Width(v.typ()) }

// like gives a literal the type of v.
func (v value) like(other value) value {
	switch {
	case other.id != 0:
		return other
	case v.e.IsFloat(v.typ()):
		return v.e.value(v.e.Number(v.id, other.float))
	}
	return v.e.value(v.e.Bits(v.id, other.literal))
}

func (v value) binary(op grammar.Op, other value) value {
	return v.e.value(v.e.Binary(op, v.id, v.like(other).id))
}

func (v value) compare(op grammar.Op, other value) value {
	return v.e.value(v.e.Test(op, v.id, v.like(other).id))
}

func (v value) add(w value) value { return v.binary(grammar.OpIAdd, w) }
func (v value) sub(w value) value { return v.binary(grammar.OpISub, w) }
func (v value) mul(w value) value { return v.binary(grammar.OpIMul, w) }
func (v value) and(w value) value { return v.binary(grammar.OpBitwiseAnd, w) }
func (v value) or(w value) value  { return v.binary(grammar.OpBitwiseOr, w) }
func (v value) xor(w value) value { return v.binary(grammar.OpBitwiseXor, w) }
func (v value) not() value        { return v.e.emit(grammar.OpNot, v.typ(), v) }

func (v value) shl(n int) value { return v.shift(grammar.OpShiftLeftLogical, n) }
func (v value) shr(n int) value { return v.shift(grammar.OpShiftRightLogical, n) }
func (v value) sar(n int) value { return v.shift(grammar.OpShiftRightArithmetic, n) }

func (v value) shift(op grammar.Op, n int) value {
	if n == 0 {
		return v
	}
	return v.binary(op, bits(uint64(n)))
}

// sign is all ones where v is negative, and otherwise zero.
func (v value) sign() value { return v.sar(v.width() - 1) }

func (v value) isZero() value             { return v.compare(grammar.OpIEqual, bits(0)) }
func (v value) below(w value) value       { return v.compare(grammar.OpULessThan, w) }
func (v value) belowSigned(w value) value { return v.compare(grammar.OpSLessThan, w) }

// unless is v, but other where the condition holds.
func (v value) unless(condition, other value) value {
	return v.e.emit(grammar.OpSelect, v.typ(), condition, v.like(other), v)
}

// exactly is float arithmetic that a driver may not fuse with another step or approximate by regrouping.
func (v value) exactly(op grammar.Op, other value) value {
	result := v.binary(op, other)
	v.e.Decorate(result.id, grammar.DecorationNoContraction)
	return result
}

func (v value) glsl(op grammar.ExtOp, others ...value) value {
	args := []ir.Word{v.id}
	for _, other := range others {
		args = append(args, v.like(other).id)
	}
	return v.e.value(v.e.Apply(op, args...))
}

func (v value) part(i int) value {
	if v.e.Components(v.typ()) == 1 {
		return v
	}
	return v.e.value(v.e.Extract(v.id, i))
}

// convert changes the type of the components.
func (v value) convert(op grammar.Op, component ir.ID) value {
	return v.e.emit(op, v.e.Shaped(component, v.id), v)
}

// as reads the same bits as another type.
func (v value) as(typ ir.ID) value { return v.e.value(v.e.Bitcast(typ, v.id)) }

// resize makes unsigned integers of another width, with OpUConvert or OpSConvert.
func (v value) resize(op grammar.Op, width int) value {
	if v.width() == width {
		return v
	}
	return v.convert(op, v.e.Int(width, false))
}

// fit gives a result its declared type. Only counts and exponents change width, and they are signed.
func (v value) fit(typ ir.ID) value {
	if v.e.IsInt(typ) {
		v = v.resize(grammar.OpSConvert, v.e.Width(typ))
	}
	return v.as(typ)
}
