package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// FreezeSizes turns into ordinary constants the specialization constants that a language needs to know when
// it compiles: those behind the length of an array, and behind a texel offset, a gather's component, a scope
// or a cluster's size. With workgroupSize, so are those behind the size of the workgroup. So are those that have no id.
// It returns those that a host could have set, as they were.
func FreezeSizes(m *ir.Module, workgroupSize bool) []analysis.SpecConstant {
	globals := m.Sections[ir.Globals]
	if !slices.ContainsFunc(globals, func(id ir.ID) bool { return ir.IsSpecConstant(m.Op(id)) }) {
		return nil
	}
	info, needed := analysis.New(m), make([]bool, m.Len())
	anyInst(m, func(id ir.ID) bool {
		markLiteralOperands(m, id, needed)
		return false
	})
	for _, id := range m.Sections[ir.ExecutionModes] {
		for _, operand := range m.Refs(id) {
			needed[operand] = needed[operand] || workgroupSize || m.Op(operand) == grammar.OpSpecConstantOp
		}
	}
	needed[info.WorkgroupSizeConstant()] = workgroupSize
	for _, id := range slices.Backward(globals) {
		if isScalarSpecConstant(m.Op(id)) && !info.Index.Has(id, grammar.DecorationSpecId) {
			needed[id] = true
		}
		if needed[id] || ir.IsType(m.Op(id)) {
			for _, operand := range m.Refs(id) {
				needed[operand] = true
			}
		}
	}
	frozen := slices.DeleteFunc(info.SpecConstants(), func(c analysis.SpecConstant) bool { return !needed[c.ID] })
	if slices.ContainsFunc(globals, func(id ir.ID) bool { return needed[id] && ir.IsSpecConstant(m.Op(id)) }) {
		opt.Freeze(m, func(id ir.ID) bool { return needed[id] })
	}
	return frozen
}

func isScalarSpecConstant(op grammar.Op) bool {
	return op >= grammar.OpSpecConstantTrue && op <= grammar.OpSpecConstant
}

// CheckSpecIDs is for languages in which an id names one value. Constants that share one must then be alike.
func CheckSpecIDs(m *ir.Module) error {
	first := map[ir.Word]ir.ID{}
	for _, mark := range m.Sections[ir.Annotations] {
		if m.Op(mark) != grammar.OpDecorate || grammar.Decoration(m.Arg(mark, 1)) != grammar.DecorationSpecId {
			continue
		}
		id, twin := m.Target(mark), first[m.Arg(mark, 2)]
		if twin == 0 {
			first[m.Arg(mark, 2)] = id
		} else if m.Op(id) != m.Op(twin) || m.Type(id) != m.Type(twin) || !slices.Equal(m.Args(id), m.Args(twin)) {
			return Refuse(m, id, "specialization constants that share an id but differ in type or default", "")
		}
	}
	return nil
}

// SinkSpecConstants leaves only the scalars that a host can set. What is computed from them is computed in
// the functions, where any instruction can be polyfilled. Call FreezeSizes first.
func SinkSpecConstants(m *ir.Module) error {
	isComputed := func(id ir.ID) bool { return ir.IsSpecConstant(m.Op(id)) && !isScalarSpecConstant(m.Op(id)) }
	if !slices.ContainsFunc(m.Sections[ir.Globals], isComputed) {
		return nil
	}
	if err := lower.SinkConstants(m, isComputed); err != nil {
		return asUnsupported(m, err)
	}
	Prune(m, false)
	return nil
}

// markLiteralOperands marks the operands that other languages write as literals.
func markLiteralOperands(m *ir.Module, id ir.ID, needed []bool) {
	args, kinds := m.Operands(id)
	for i, kind := range kinds {
		switch kind {
		case grammar.KindIdScope, grammar.KindIdMemorySemantics:
			needed[args[i]] = true
		case grammar.KindImageOperands:
			operands := ImageOperandsOf(m, id)
			needed[operands.ConstOffset], needed[operands.ConstOffsets] = true, true
		}
	}
	switch op := m.Op(id); {
	case op == grammar.OpImageGather || op == grammar.OpImageSparseGather || op == grammar.OpGroupNonUniformQuadSwap:
		needed[args[2]] = true
	case op >= grammar.OpGroupNonUniformIAdd && op <= grammar.OpGroupNonUniformLogicalXor:
		needed[m.Arg(id, 3)] = true
	}
}
