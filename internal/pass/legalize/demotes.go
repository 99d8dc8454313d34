package legalize

import (
	"cmp"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// NeedsDerivatives reports whether an instruction looks at neighbouring fragments.
func NeedsDerivatives(op grammar.Op) bool {
	switch op {
	case grammar.OpImageSampleImplicitLod, grammar.OpImageSampleDrefImplicitLod, grammar.OpImageSampleProjImplicitLod,
		grammar.OpImageSampleProjDrefImplicitLod, grammar.OpImageSparseSampleImplicitLod, grammar.OpImageSparseSampleDrefImplicitLod,
		grammar.OpImageQueryLod:
		return true
	}
	return op >= grammar.OpDPdx && op <= grammar.OpFwidthCoarse
}

// DeferDemotes is for languages whose discard may end the invocation, which spoils its neighbours' derivatives. If one
// can follow a demote, each demote only sets a flag, and the entry point discards as it returns. Otherwise a discard
// is as good as a demote, and they stay. Callees must stand before their callers.
func DeferDemotes(m *ir.Module) error {
	if !m.Declares(grammar.CapabilityDemoteToHelperInvocation) {
		return nil
	}
	switch after := effectsAfter(m, func(op grammar.Op) bool { return op == grammar.OpDemoteToHelperInvocation }); {
	case after.derivative == 0:
		return nil
	case after.write != 0:
		return Refuse(m, after.write, "a write to a buffer or an image that follows a demote, if a derivative does too", "Vulkan's glsl")
	}
	e := edit(m)
	flag := e.global(grammar.StorageClassPrivate, e.Bool(), "demoted")
	e.Define(flag, grammar.OpVariable, e.Type(flag), e.Arg(flag, 0), e.Const(e.Bool(), 0))
	isHelper := e.builtInInputs().variables[grammar.BuiltInHelperInvocation]
	e.rewrite(func(id ir.ID) bool {
		switch op := e.Op(id); {
		case op == grammar.OpDemoteToHelperInvocation:
			e.Define(id, grammar.OpStore, 0, flag, e.Const(e.Bool(), 1))
		case op == grammar.OpIsHelperInvocationEXT, op == grammar.OpLoad && e.Arg(id, 0) == isHelper:
			e.Define(id, grammar.OpLogicalOr, e.Bool(), e.Emit(op, e.Bool(), e.Args(id)...), e.Load(flag))
		}
		return true
	})
	discard := e.helper("discard_if_demoted", 0, e.Void(), nil, func(h *editor, _ []ir.ID) ir.ID {
		demoted, then, merge := h.Load(flag), h.NewLabel(), h.NewLabel()
		h.Emit(grammar.OpSelectionMerge, 0, merge, 0)
		h.Emit(grammar.OpBranchConditional, 0, demoted, then, merge)
		h.Start(then)
		h.Emit(grammar.OpKill, 0)
		h.Start(merge)
		return 0
	})
	e.beforeReturns(entryFunction(m), func() { e.call(discard) })
	e.finish()
	return nil
}

// effects names an instruction of each kind in some code, or zero.
type effects struct{ demote, derivative, write, loop ir.ID }

func (e effects) with(other effects) effects {
	return effects{cmp.Or(e.demote, other.demote), cmp.Or(e.derivative, other.derivative), cmp.Or(e.write, other.write), cmp.Or(e.loop, other.loop)}
}

// effectsAfter returns the effects of the code that can run after an instruction that demotes, or a call that leads to one.
func effectsAfter(m *ir.Module, demotes func(grammar.Op) bool) (after effects) {
	var cfg ir.CFG
	functions := map[ir.ID]effects{}
	for _, f := range m.Functions {
		var all effects
		var work []int32
		follows := make([]bool, len(f.Blocks))
		// walk reads a block, and queues its successors if an invocation may be demoted at its end.
		walk := func(b int32, demoted bool) {
			for _, id := range f.Blocks[b].Insts {
				own := effectsOf(m, id, functions)
				if demotes(m.Op(id)) {
					own.demote = id
				}
				if all = all.with(own); demoted {
					after = after.with(own)
				}
				demoted = demoted || own.demote != 0
			}
			for _, next := range cfg.Succs(b) {
				if demoted && !follows[next] {
					follows[next], work = true, append(work, next)
				}
			}
		}
		cfg.Build(m, f)
		for b := range int32(len(f.Blocks)) {
			walk(b, false)
		}
		for i := 0; i < len(work); i++ {
			walk(work[i], true)
		}
		functions[f.ID] = all
	}
	return after
}

func effectsOf(m *ir.Module, id ir.ID, functions map[ir.ID]effects) effects {
	switch op := m.Op(id); {
	case op == grammar.OpFunctionCall:
		return functions[m.Arg(id, 0)]
	case op == grammar.OpLoopMerge:
		return effects{loop: id}
	case NeedsDerivatives(op):
		return effects{derivative: id}
	case op == grammar.OpImageWrite, IsAtomic(op) && op != grammar.OpAtomicLoad,
		op == grammar.OpStore && IsBufferClass(m.StorageClass(m.Type(m.Arg(id, 0)))):
		return effects{write: id}
	}
	return effects{}
}
