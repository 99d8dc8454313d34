package opt

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// folder computes instructions on constants.
type folder struct {
	values []eval.Value
	bits   []uint64
	result []uint64
}

// fold returns the constant that a pure instruction gives, or zero.
func (o *Optimizer) fold(id ir.ID) ir.ID {
	m, operands := o.m, o.operands(id)
	if len(operands) == 0 || !o.isConstant(operands[0]) {
		return 0
	}
	if op := m.Op(id); op >= grammar.OpSDot && op <= grammar.OpSUDotAccSat && !m.Kinds(id)[len(operands)-1].IsID() {
		operands = operands[:len(operands)-1] // the only packed format that there is
	}
	return o.foldOn(eval.Instruction{Op: m.Op(id), Ext: o.glslOp(id)}, m.Type(id), operands...)
}

// foldOn is like folder.fold, but keeps to what the module allows.
func (o *Optimizer) foldOn(in eval.Instruction, typ ir.ID, operands ...ir.ID) ir.ID {
	m := o.m
	for _, operand := range operands {
		if int(operand) >= m.Len() || !o.isConstant(operand) || !o.canCompute(m.Type(operand)) {
			return 0
		}
	}
	if m.Op(typ) != grammar.OpTypeStruct && !o.canCompute(typ) {
		return 0
	}
	return o.walk.folder.fold(m, in, typ, operands)
}

// canCompute reports whether arithmetic on the type is known to give what eval does.
func (o *Optimizer) canCompute(typ ir.ID) bool {
	t, ok := o.numeric(typ)
	return ok && (!o.traits.floatControls || !t.Scalar.IsFloat())
}

// fold returns the constant result of an instruction, or zero if it cannot be computed.
func (f *folder) fold(m *ir.Module, in eval.Instruction, typ ir.ID, operands []ir.ID) ir.ID {
	f.values, f.bits = f.values[:0], f.bits[:0]
	for _, operand := range operands {
		t, ok := eval.TypeOf(m, m.Type(operand))
		start := len(f.bits)
		if !ok || !f.read(m, operand, t.Len()) {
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

// read appends the n components of a constant.
func (f *folder) read(m *ir.Module, id ir.ID, n int) bool {
	if bits, ok := m.ConstBits(id); ok {
		f.bits = append(f.bits, bits)
		return true
	}
	if !ir.IsConstant(m.Op(id)) {
		return false
	}
	parts := int(m.Arg(m.Type(id), 1))
	for i := range parts {
		if !f.read(m, knownPart(m, id, i), n/parts) {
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

// splatBits returns the value of a scalar constant, or that of every component of a vector constant.
func (o *Optimizer) splatBits(id ir.ID) (uint64, bool) {
	m := o.m
	if m.Op(m.Type(id)) != grammar.OpTypeVector {
		return m.ConstBits(id)
	}
	switch m.Op(id) {
	case grammar.OpConstantNull:
		return 0, true
	case grammar.OpConstantComposite, grammar.OpConstantCompositeReplicateEXT:
		bits, ok := m.ConstBits(m.Arg(id, 0))
		for _, part := range m.Args(id)[1:] {
			other, constant := m.ConstBits(part)
			ok = ok && constant && other == bits
		}
		return bits, ok
	}
	return 0, false
}

// insertConstant returns a constant with one part replaced, or zero if a composite on the path has more than limit parts.
func insertConstant(m *ir.Module, part, composite ir.ID, path []ir.Word, limit int) ir.ID {
	if len(path) == 0 {
		return part
	}
	n := partCount(m, m.Type(composite))
	if knownPart(m, composite, 0) == 0 || int(path[0]) >= n || n > limit {
		return 0
	}
	parts := make([]ir.Word, n)
	for i := range parts {
		parts[i] = knownPart(m, composite, i)
	}
	if parts[path[0]] = insertConstant(m, part, parts[path[0]], path[1:], limit); parts[path[0]] == 0 {
		return 0
	}
	return m.Intern(grammar.OpConstantComposite, m.Type(composite), parts...)
}
