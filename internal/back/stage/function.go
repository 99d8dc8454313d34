package stage

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Function describes the function that is being printed.
type Function struct {
	*ir.Function

	stage     *Stage
	returning map[ir.ID]bool // the discards that a return must follow
}

// Function describes one of the module's functions, after its callees. It may put its blocks in another order.
func (s *Stage) Function(f *ir.Function) Function {
	m := s.Module
	described := Function{Function: f, stage: s}
	var tree flow.Tree
	if legalize.HasDiscard(m, f) {
		tree.Build(m, f)
		described.returning = map[ir.ID]bool{}
	}
	if s.counters.findSteps(m, f); s.spins == nil {
		return described
	}
	spins := false
	for b, block := range slices.Backward(f.Blocks) {
		if end := block.Terminator(); legalize.IsDiscard(m.Op(end)) {
			described.returning[end] = spins || tree.LoopAt(int32(b)) != flow.None
		}
		spins = spins || slices.ContainsFunc(block.Insts, s.maySpin)
	}
	s.spins[f.ID] = spins
	return described
}

// maySpin reports whether an instruction of the current function starts a loop, or calls one, that some values may keep going.
func (s *Stage) maySpin(id ir.ID) bool {
	m := s.Module
	if m.Op(id) == grammar.OpFunctionCall {
		return s.spins[m.Arg(id, 0)]
	}
	if m.Op(id) != grammar.OpLoopMerge {
		return false
	}
	bound, isCounted := s.counters.bounds[id]
	return !isCounted || !s.isFixed(bound)
}

// isFixed reports whether a value is a constant, or is at a fixed place in a uniform buffer or the push constants.
func (s *Stage) isFixed(id ir.ID) bool {
	m := s.Module
	if m.Op(id) != grammar.OpLoad {
		return ir.IsConstant(m.Op(id)) || ir.IsSpecConstant(m.Op(id))
	}
	root, indexes := offsets.Path(m, m.Arg(id, 0))
	class := m.StorageClass(m.Type(root))
	return (class == grammar.StorageClassPushConstant || class == grammar.StorageClassUniform && !s.Info.IsStorage(m.Type(root))) &&
		!slices.ContainsFunc(indexes, func(index ir.ID) bool { return !ir.IsConstant(m.Op(index)) })
}

// MustReturnAfter reports whether a loop may rely on a discard to end. In both APIs a discarded invocation goes on
// as a helper, which elsewhere is welcome, as it keeps its neighbours' derivatives good.
func (f *Function) MustReturnAfter(discard ir.ID) bool { return f.returning[discard] }

// MayOverflow reports whether an instruction is arithmetic on scalar integers that may wrap round. The compilers that
// descend from clang assume that signed arithmetic never does, so it must be written as unsigned.
func (f *Function) MayOverflow(id ir.ID) bool {
	m := f.stage.Module
	switch m.Op(id) {
	case grammar.OpIAdd, grammar.OpISub, grammar.OpIMul, grammar.OpSNegate:
		return m.Components(m.Type(id)) == 1 && !f.stage.counters.isBounded(id) && !f.stage.Info.Index.Has(id, grammar.DecorationNoSignedWrap)
	}
	return false
}
