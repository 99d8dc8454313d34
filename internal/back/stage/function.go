package stage

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Function describes the function that is being printed.
type Function struct {
	*ir.Function

	stage          *Stage
	discardsInLoop map[ir.ID]bool
}

// Function describes one of the module's functions. It may put its blocks in another order.
func (s *Stage) Function(f *ir.Function) Function {
	m := s.Module
	described := Function{Function: f, stage: s}
	discards := func(block ir.Block) bool { return legalize.IsDiscard(m.Op(block.Terminator())) }
	if slices.ContainsFunc(f.Blocks, discards) {
		var tree flow.Tree
		tree.Build(m, f)
		described.discardsInLoop = map[ir.ID]bool{}
		for b, block := range f.Blocks {
			if discards(block) && tree.LoopAt(int32(b)) != flow.None {
				described.discardsInLoop[block.Terminator()] = true
			}
		}
	}
	s.counters.findSteps(m, f)
	return described
}

// MustReturnAfter reports whether a discard may be a loop's only way out. In both APIs a discarded invocation goes on
// as a helper, which elsewhere is welcome, as it keeps its neighbours' derivatives good.
func (f *Function) MustReturnAfter(discard ir.ID) bool { return f.discardsInLoop[discard] }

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
