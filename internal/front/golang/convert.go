package golang

import (
	"go/token"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// conversion is T(v).
func (f *function) conversion(v value, t *typ, pos token.Pos) value {
	switch {
	case t.kind == kindInt || t.kind == kindFloat:
		id := f.load(v)
		if op := f.m.Op(id); op == grammar.OpFMul && f.m.Type(id) == t.id {
			f.m.Decorate(id, grammar.DecorationNoContraction) // float32(x*y) + z is how Go forbids fusing
		}
		return value{t: t, id: f.convert(id, t.id)}
	case v.t.kind == kindSlice && t.kind == kindPointer:
		f.fail(pos, "a shader cannot convert a slice to a pointer; use the slice, or convert it to an array")
	case v.t.kind == kindSlice && t.kind != kindSlice:
		return f.arrayFromSlice(v, t, pos)
	}
	return f.settle(v, t, pos)
}

// convert changes the type of a number or a vector.
func (f *function) convert(id, to ir.ID) ir.ID {
	m, from := f.m, f.m.Type(id)
	op := grammar.OpBitcast
	switch bits, known := m.ConstBits(id); {
	case from == to:
		return id
	case m.IsFloat(from) && m.IsFloat(to):
		op = grammar.OpFConvert
	case m.IsFloat(from):
		if op = grammar.OpConvertFToU; m.IsSigned(to) {
			op = grammar.OpConvertFToS
		}
	case m.IsFloat(to):
		if op = grammar.OpConvertUToF; m.IsSigned(from) {
			op = grammar.OpConvertSToF
		}
	case m.Width(from) == m.Width(to):
		if known {
			return m.Const(to, bits)
		}
	case m.IsSigned(from):
		op = grammar.OpSConvert
	default: // OpUConvert gives only unsigned types
		return f.convert(f.b.Emit(grammar.OpUConvert, m.Int(m.Width(to), false), id), to)
	}
	return f.b.Emit(op, to, id)
}
