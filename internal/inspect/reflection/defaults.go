package reflection

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (r *reflector) evaluateDefaults() {
	r.defaults = make([][]uint64, r.m.Len())
	for _, id := range r.m.Sections[ir.Globals] {
		t, ok := eval.TypeOf(r.m, r.m.Type(id))
		if !ok {
			continue
		}
		if value := r.evaluate(id, t); len(value) == t.Len() {
			r.defaults[id] = value
		}
		builtIn, ok := r.index.Value(id, grammar.DecorationBuiltIn)
		if ok && grammar.BuiltIn(builtIn) == grammar.BuiltInWorkgroupSize && len(r.defaults[id]) == 3 {
			r.sizeConstant = id
		}
	}
}

// evaluate returns a constant's components. If they cannot be known, their number is wrong.
func (r *reflector) evaluate(id ir.ID, t eval.Type) (value []uint64) {
	m := r.m
	switch m.Op(id) {
	case grammar.OpConstantComposite, grammar.OpSpecConstantComposite:
		for _, part := range m.Args(id)[:min(len(m.Args(id)), t.Len())] {
			value = append(value, r.defaults[part]...)
		}
	case grammar.OpConstantCompositeReplicateEXT, grammar.OpSpecConstantCompositeReplicateEXT:
		return slices.Repeat(r.defaults[m.Arg(id, 0)], t.Len())
	case grammar.OpSpecConstantOp:
		return r.operate(id, t)
	default:
		return eval.Literal(m, id, t.Scalar, t.Len())
	}
	return value
}

func (r *reflector) operate(id ir.ID, t eval.Type) []uint64 {
	m := r.m
	op, args := grammar.Op(m.Arg(id, 0)), m.Args(id)[1:]
	switch op {
	case grammar.OpCompositeExtract:
		return r.extract(args[0], args[1:])
	case grammar.OpCompositeInsert:
		value, part := slices.Clone(r.defaults[args[1]]), r.defaults[args[0]]
		if len(args) != 3 || len(part) != 1 || uint64(args[2]) >= uint64(len(value)) {
			return nil
		}
		value[args[2]] = part[0]
		return value
	case grammar.OpVectorShuffle:
		return eval.Shuffle(r.defaults[args[0]], r.defaults[args[1]], args[2:])
	}
	var operands []eval.Value
	for _, operand := range m.Refs(id) {
		if r.defaults[operand] == nil {
			return nil
		}
		operandType, _ := eval.TypeOf(m, m.Type(operand))
		operands = append(operands, eval.Value{Type: operandType, Bits: r.defaults[operand]})
	}
	value := make([]uint64, t.Len())
	if !eval.Fold(eval.Instruction{Op: op}, t, value, operands...) {
		return nil
	}
	return value
}

// extract goes through arrays and structs by their constituents, which have no defaults as a whole.
func (r *reflector) extract(composite ir.ID, path []ir.Word) []uint64 {
	m := r.m
	for len(path) > 0 && (m.Op(composite) == grammar.OpConstantComposite || m.Op(composite) == grammar.OpSpecConstantComposite) {
		composite, path = m.Arg(composite, int(path[0])), path[1:]
	}
	if len(path) == 0 {
		return r.defaults[composite]
	}
	return eval.Shuffle(r.defaults[composite], nil, path)
}

// extent describes the constant that gives a length.
func (r *reflector) extent(id ir.ID) (e Extent) {
	if len(r.defaults[id]) != 1 {
		r.failf("a length is given by an %v, whose value cannot be worked out", r.m.Op(id))
		return e
	}
	e.Value, e.Specialized = r.defaults[id][0], ir.IsSpecConstant(r.m.Op(id))
	e.SpecID.Value, e.SpecID.Set = r.index.Value(id, grammar.DecorationSpecId)
	return e
}
