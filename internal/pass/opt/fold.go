package opt

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// folder computes instructions on constants.
type folder struct {
	*module
	values []eval.Value
	bits   []uint64
	result []uint64
}

// fold returns the constant that a pure instruction gives, or zero.
func (f *folder) fold(id ir.ID) ir.ID {
	m, operands := f.m, f.operands(id)
	if len(operands) == 0 || !f.isConstant(operands[0]) {
		return 0
	}
	if op := m.Op(id); op >= grammar.OpSDot && op <= grammar.OpSUDotAccSat && !m.Kinds(id)[len(operands)-1].IsID() {
		operands = operands[:len(operands)-1] // the only packed format that there is
	}
	return f.foldOn(eval.Instruction{Op: m.Op(id), Ext: m.GLSLOp(id)}, m.Type(id), operands...)
}

// foldOn returns the constant result of an operation, or zero if it cannot or may not be computed.
func (f *folder) foldOn(in eval.Instruction, typ ir.ID, operands ...ir.ID) ir.ID {
	m := f.m
	for _, operand := range operands {
		if int(operand) >= m.Len() || !f.isConstant(operand) || !f.canCompute(m.Type(operand)) {
			return 0
		}
	}
	if m.Op(typ) != grammar.OpTypeStruct && !f.canCompute(typ) {
		return 0
	}
	return f.compute(in, typ, operands)
}

func (f *folder) compute(in eval.Instruction, typ ir.ID, operands []ir.ID) ir.ID {
	m := f.m
	f.values, f.bits = f.values[:0], f.bits[:0]
	for _, operand := range operands {
		t, ok := eval.TypeOf(m, m.Type(operand))
		start := len(f.bits)
		if !ok || !f.appendBits(operand, t.Len()) {
			return 0
		}
		f.values = append(f.values, eval.Value{Type: t, Bits: f.bits[start:]})
	}
	pair, size := m.Op(typ) == grammar.OpTypeStruct, 1
	first := typ
	if pair {
		first, size = m.Arg(typ, 0), 2
	}
	t, ok := eval.TypeOf(m, first)
	if !ok || pair && (len(m.Args(typ)) != 2 || in.Ext == grammar.GLSLFrexpStruct && m.Width(m.Arg(typ, 1)) != 32) {
		return 0
	}
	if f.result = ir.Zeroed(f.result, size*t.Len()); !eval.Fold(in, t, f.result, f.values...) {
		return 0
	}
	return constant(m, typ, f.result)
}

// appendBits appends the n components of a constant.
func (f *folder) appendBits(id ir.ID, n int) bool {
	m := f.m
	if bits, ok := m.ConstBits(id); ok {
		f.bits = append(f.bits, bits)
		return true
	}
	if !ir.IsConstant(m.Op(id)) {
		return false
	}
	parts := int(m.Arg(m.Type(id), 1))
	for i := range parts {
		if !f.appendBits(knownPart(m, id, i), n/parts) {
			return false
		}
	}
	return true
}

// constant returns the scalar, vector, matrix or struct of two whose components are bits.
func constant(m *ir.Module, typ ir.ID, bits []uint64) ir.ID {
	n := int(m.Arg(typ, 1))
	switch m.Op(typ) {
	case grammar.OpTypeVector, grammar.OpTypeMatrix:
	case grammar.OpTypeStruct:
		n = 2
	default:
		return m.Const(typ, bits[0])
	}
	parts, size := make([]ir.Word, 0, 4), len(bits)/n
	for i := range n {
		parts = append(parts, constant(m, m.Element(typ, i), bits[i*size:][:size]))
	}
	return m.Intern(grammar.OpConstantComposite, typ, parts...)
}

// insertConstant returns a constant with one part replaced, or zero if a composite on the path is large.
func insertConstant(m *ir.Module, part, composite ir.ID, path []ir.Word) ir.ID {
	if len(path) == 0 {
		return part
	}
	n := m.PartCount(m.Type(composite))
	if knownPart(m, composite, 0) == 0 || int(path[0]) >= n || n > maxLanes {
		return 0
	}
	parts := make([]ir.Word, n)
	for i := range parts {
		parts[i] = knownPart(m, composite, i)
	}
	if parts[path[0]] = insertConstant(m, part, parts[path[0]], path[1:]); parts[path[0]] == 0 {
		return 0
	}
	return m.Intern(grammar.OpConstantComposite, m.Type(composite), parts...)
}

// scalar computes an instruction whose operands and result are single numbers.
func (f *folder) scalar(id ir.ID, operands []uint64) (uint64, bool) {
	m := f.m
	f.values, f.bits, f.result = f.values[:0], append(f.bits[:0], operands...), ir.Zeroed(f.result, 1)
	for i, operand := range f.operands(id) {
		t, _ := f.numeric(m.Type(operand))
		f.values = append(f.values, eval.Value{Type: t, Bits: f.bits[i : i+1]})
	}
	t, _ := f.numeric(m.Type(id))
	ok := eval.Fold(eval.Instruction{Op: m.Op(id), Ext: m.GLSLOp(id)}, t, f.result, f.values...)
	return f.result[0], ok
}
