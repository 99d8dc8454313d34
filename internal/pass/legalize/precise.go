package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// FirstPrecise returns the first instruction that has NoContraction, or zero.
func FirstPrecise(m *ir.Module) ir.ID {
	for _, id := range m.Sections[ir.Annotations] {
		if isPreciseMark(m, id) {
			return m.Target(id)
		}
	}
	return 0
}

func isPreciseMark(m *ir.Module, annotation ir.ID) bool {
	return m.Op(annotation) == grammar.OpDecorate && grammar.Decoration(m.Arg(annotation, 1)) == grammar.DecorationNoContraction
}

// DropIdlePrecise is for languages that lack NoContraction. It removes the marks that they keep to all the same,
// which include every one that package lower adds:
//
//   - on integers, which are exact;
//   - on a scaling by a power of two, which is too;
//   - on an integer divided by a constant, as any quotient may be off by more than fusing would change it;
//   - on a clamped number that is scaled and then only rounded, which leaves nothing to fuse with.
func DropIdlePrecise(m *ir.Module) {
	if FirstPrecise(m) == 0 {
		return
	}
	unrounded := make([]bool, m.Len()) // something other than a rounding uses it
	for id := range m.Code() {
		for _, operand := range m.Refs(id) {
			unrounded[operand] = unrounded[operand] || m.GLSLOp(id) != grammar.GLSLRoundEven
		}
	}
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(mark ir.ID) bool {
		if !isPreciseMark(m, mark) {
			return false
		}
		switch id := m.Target(mark); m.Op(id) {
		case grammar.OpFMul, grammar.OpVectorTimesScalar:
			x, y := m.Arg(id, 0), m.Arg(id, 1)
			return isPowerOfTwo(m, x) || isPowerOfTwo(m, y) || m.GLSLOp(x) == grammar.GLSLFClamp && ir.IsConstant(m.Op(y)) && !unrounded[id]
		case grammar.OpFDiv:
			from := m.Op(m.Arg(id, 0))
			return (from == grammar.OpConvertUToF || from == grammar.OpConvertSToF) && ir.IsConstant(m.Op(m.Arg(id, 1)))
		default:
			return m.IsInt(m.Type(id))
		}
	})
}

// isPowerOfTwo reports whether a value is 32-bit floats whose significands have no bit set.
func isPowerOfTwo(m *ir.Module, id ir.ID) bool {
	const significandBits = 23
	if m.Width(m.Type(id)) != 32 {
		return false
	}
	if shift := m.Arg(id, 0); m.Op(id) == grammar.OpBitcast && m.Op(shift) == grammar.OpShiftLeftLogical && m.Width(m.Type(shift)) == 32 {
		count, known := splatBits(m, m.Arg(shift, 1))
		return known && count >= significandBits
	}
	bits, known := splatBits(m, id)
	return known && bits&(1<<significandBits-1) == 0
}
