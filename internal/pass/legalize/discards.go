package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// IsDiscard reports whether an opcode ends a fragment's invocation. A demote does not.
func IsDiscard(op grammar.Op) bool {
	return op == grammar.OpKill || op == grammar.OpTerminateInvocation
}

// InlineDiscards is for languages whose discard only demotes, so that a return must follow it. Where the
// discard may be the only way out of a caller's loop, that return has to leave the caller too. Such calls are
// rare, so it has the optimizer inline them all. Callees must stand before their callers.
func InlineDiscards(m *ir.Module) {
	if !slices.ContainsFunc(m.Functions, func(f *ir.Function) bool {
		return slices.ContainsFunc(f.Blocks, func(block ir.Block) bool { return IsDiscard(m.Op(block.Terminator())) })
	}) {
		return
	}
	discards := map[ir.ID]bool{}
	for _, f := range m.Functions {
		loops, callsDiscard := false, false
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				op := m.Op(id)
				loops = loops || op == grammar.OpLoopMerge
				callsDiscard = callsDiscard || op == grammar.OpFunctionCall && discards[m.Arg(id, 0)]
				if IsDiscard(op) || callsDiscard {
					discards[f.ID] = true
				}
			}
		}
		if loops && callsDiscard {
			opt.Apply(m, opt.Inline)
			Prune(m, false)
			return
		}
	}
}
