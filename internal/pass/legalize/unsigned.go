package legalize

import (
	"math"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// FreezeComputed freezes the specialization constants from which others are computed, since passes do not
// rewrite those expressions. It returns those that a host could have set.
func FreezeComputed(m *ir.Module) []analysis.SpecConstant {
	needed, found := make([]bool, m.Len()), false
	for _, id := range slices.Backward(m.Sections[ir.Globals]) {
		if needed[id] = needed[id] || m.Op(id) == grammar.OpSpecConstantOp; needed[id] {
			for _, operand := range m.Refs(id) {
				needed[operand], found = true, true
			}
		}
	}
	if !found {
		return nil
	}
	frozen := slices.DeleteFunc(analysis.New(m).SpecConstants(), func(c analysis.SpecConstant) bool { return !needed[c.ID] })
	opt.Freeze(m, func(id ir.ID) bool { return needed[id] })
	return frozen
}

// RemoveUnsigned makes every 32-bit unsigned integer a signed one with the same bits, for GLSL before 1.30.
// What depends on the sign is computed with signed arithmetic, and so are shifts by constants and masks of
// the low bits. Other operations on bits stay as they are.
func RemoveUnsigned(m *ir.Module) error {
	isUnsigned := func(id ir.ID) bool { return m.Op(id) == grammar.OpTypeInt && m.Arg(id, 1) == 0 }
	if !slices.ContainsFunc(m.Sections[ir.Globals], isUnsigned) && !anyInst(m, func(id ir.ID) bool { return needsSign(m.Op(id)) }) {
		return nil
	}
	globals := m.Sections[ir.Globals]
	m.Sections[ir.Globals] = nil
	m.Reintern()
	for _, id := range globals { // types that become alike must become one
		if m.ResolveOperands(id); isUnsigned(id) {
			m.Args(id)[1] = 1
		}
		switch op := m.Op(id); op {
		case grammar.OpTypeInt, grammar.OpTypeVector, grammar.OpTypeFunction, grammar.OpTypeImage, grammar.OpTypeSampledImage:
			m.Replace(id, m.Intern(op, 0, slices.Clone(m.Args(id))...))
		default:
			m.Sections[ir.Globals] = append(m.Sections[ir.Globals], id)
		}
	}
	Prune(m, false)
	u := unsignedRemover{e: edit(m), dividers: map[ir.ID]ir.ID{}}
	u.e.rewrite(func(id ir.ID) bool {
		if value := u.replacement(id); value != 0 {
			m.Define(id, grammar.OpCopyObject, m.Type(id), value)
		}
		return true
	})
	u.e.finish()
	return nil
}

func needsSign(op grammar.Op) bool {
	return op.Info().Class == grammar.ClassBit || op == grammar.OpConvertUToF || op >= grammar.OpUGreaterThan && op <= grammar.OpSLessThanEqual && op%2 == 0
}

type unsignedRemover struct {
	e        *editor
	dividers map[ir.ID]ir.ID // by type
}

func (u *unsignedRemover) isNegative(x ir.ID) ir.ID {
	return u.e.Test(grammar.OpSLessThan, x, u.e.Bits(x, 0))
}

// replacement emits what computes an instruction's result, or returns zero to leave it.
func (u *unsignedRemover) replacement(id ir.ID) ir.ID {
	e := u.e
	x, y, typ := e.Arg(id, 0), e.Arg(id, 1), e.Type(id)
	switch op := e.Op(id); op {
	case grammar.OpBitcast:
		if typ == e.Type(x) {
			return x
		}
	case grammar.OpUGreaterThan, grammar.OpUGreaterThanEqual, grammar.OpULessThan, grammar.OpULessThanEqual:
		return u.compare(op, x, y)
	case grammar.OpUDiv:
		return u.divide(x, y)
	case grammar.OpUMod:
		return e.Binary(grammar.OpISub, x, e.Binary(grammar.OpIMul, u.divide(x, y), y))
	case grammar.OpConvertUToF:
		float := e.Emit(grammar.OpConvertSToF, typ, x)
		return e.Choose(u.isNegative(x), e.FAdd(float, e.Number(float, 1<<32)), float)
	case grammar.OpConvertFToU:
		isLarge := e.Test(grammar.OpFOrdGreaterThanEqual, x, e.Number(x, 1<<31))
		return e.Emit(grammar.OpConvertFToS, typ, e.Choose(isLarge, e.FSub(x, e.Number(x, 1<<32)), x))
	case grammar.OpNot:
		return e.Binary(grammar.OpISub, e.Bits(x, math.MaxUint32), x)
	case grammar.OpShiftLeftLogical, grammar.OpShiftRightLogical, grammar.OpShiftRightArithmetic:
		if count, ok := splatBits(e.Module, y); ok && count < 31 {
			return u.shift(op, x, count)
		}
	case grammar.OpBitwiseAnd:
		if _, ok := splatBits(e.Module, y); !ok {
			x, y = y, x
		}
		if mask, ok := splatBits(e.Module, y); ok && mask < 1<<30 && mask&(mask+1) == 0 {
			count := uint32(bits.Len32(mask))
			return e.Binary(grammar.OpISub, x, u.shift(grammar.OpShiftLeftLogical, u.shift(grammar.OpShiftRightArithmetic, x, count), count))
		}
	}
	return 0
}

// compare is the signed comparison, and its opposite where the signs differ.
func (u *unsignedRemover) compare(op grammar.Op, x, y ir.ID) ir.ID {
	e := u.e
	differ := u.isNegative(x)
	if known, ok := splatBits(e.Module, y); !ok || known>>31 != 0 {
		differ = e.Test(grammar.OpLogicalNotEqual, differ, u.isNegative(y))
	}
	return e.Test(grammar.OpLogicalNotEqual, e.Test(op+1, x, y), differ) // the signed opcode follows
}

func (u *unsignedRemover) shift(op grammar.Op, x ir.ID, count uint32) ir.ID {
	e := u.e
	power := e.Bits(x, 1<<count)
	if op == grammar.OpShiftLeftLogical || count == 0 {
		return e.Binary(grammar.OpIMul, x, power)
	}
	// Without its sign bit the number divides as it shifts. That bit then stands for 2^31, or for -2^31.
	isNegative, top := u.isNegative(x), uint64(1)<<(31-count)
	if op == grammar.OpShiftRightArithmetic {
		top = -top
	}
	rest := e.Binary(grammar.OpSDiv, e.Choose(isNegative, e.Binary(grammar.OpISub, x, e.Bits(x, 1<<31)), x), power)
	return e.Choose(isNegative, e.Binary(grammar.OpIAdd, rest, e.Bits(x, top)), rest)
}

// divide halves the dividend to make it positive, which leaves the quotient at most one too small.
func (u *unsignedRemover) divide(x, y ir.ID) ir.ID {
	typ := u.e.Type(x)
	if u.dividers[typ] == 0 {
		u.dividers[typ] = u.e.helper("unsignedDivide", grammar.FunctionControlConst, typ, []ir.ID{typ, typ}, func(e *editor, args []ir.ID) ir.ID {
			h, x, y := unsignedRemover{e: e}, args[0], args[1]
			h.e.Name(x, "x")
			h.e.Name(y, "y")
			half := h.e.Binary(grammar.OpSDiv, h.shift(grammar.OpShiftRightLogical, x, 1), y)
			quotient := h.e.Choose(h.isNegative(y), h.e.Bits(x, 0), h.e.Binary(grammar.OpIAdd, half, half))
			rest := h.e.Binary(grammar.OpISub, x, h.e.Binary(grammar.OpIMul, quotient, y))
			return h.e.Binary(grammar.OpIAdd, quotient, h.e.Choose(h.compare(grammar.OpUGreaterThanEqual, rest, y), h.e.Bits(x, 1), h.e.Bits(x, 0)))
		})
	}
	return u.e.call(u.dividers[typ], x, y)
}
