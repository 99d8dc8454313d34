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

// HasDiscard reports whether one of a function's own blocks ends the invocation.
func HasDiscard(m *ir.Module, f *ir.Function) bool {
	return slices.ContainsFunc(f.Blocks, func(block ir.Block) bool { return IsDiscard(m.Op(block.Terminator())) })
}

// InlineDiscards is for languages whose discard only demotes, so that a return must follow it. Where a loop can run
// after the call, it may rely on the discard to end, so that return has to leave the caller too. Such calls are
// rare, so it has the optimizer inline them all. Callees must stand before their callers.
func InlineDiscards(m *ir.Module) {
	callees := m.Functions[:len(m.Functions)-1]
	if slices.ContainsFunc(callees, func(f *ir.Function) bool { return HasDiscard(m, f) }) && effectsAfter(m, IsDiscard).loop != 0 {
		opt.Apply(m, opt.Inline)
		Prune(m, false)
	}
}
