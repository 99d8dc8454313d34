package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// MergeFences folds each memory barrier into a control barrier that no shared access parts it from, which
// gains its semantics and the wider of their scopes. Scopes and semantics must have been frozen.
func MergeFences(m *ir.Module) {
	isBarrier := func(id ir.ID) bool {
		return m.Op(id) == grammar.OpMemoryBarrier || m.Op(id) == grammar.OpControlBarrier
	}
	if !anyInst(m, isBarrier) {
		return
	}
	m.Reintern()
	for _, f := range m.Functions {
		for b := range f.Blocks {
			insts := f.Blocks[b].Insts
			for start := 0; start < len(insts); start++ {
				end := start
				for isBarrier(insts[end]) || isOwnWork(m, insts[end]) { // a terminator ends it
					end++
				}
				mergeRun(m, insts[start:end])
				start = end
			}
			f.Blocks[b].Insts = slices.DeleteFunc(insts, func(id ir.ID) bool { return id == 0 })
		}
	}
}

// isOwnWork reports whether an instruction only computes, or uses memory that no other invocation sees.
func isOwnWork(m *ir.Module, id ir.ID) bool {
	switch op := m.Op(id); op.Info().Class {
	case grammar.ClassArithmetic, grammar.ClassBit, grammar.ClassComposite, grammar.ClassConversion, grammar.ClassRelationalAndLogical:
		return true
	default:
		if op != grammar.OpLoad && op != grammar.OpStore {
			return op == grammar.OpAccessChain
		}
		class := m.StorageClass(m.Type(m.Arg(id, 0)))
		return class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate || class == grammar.StorageClassInput
	}
}

// mergeRun sets to zero the fences that it has merged.
func mergeRun(m *ir.Module, barriers []ir.ID) {
	at := slices.IndexFunc(barriers, func(id ir.ID) bool { return m.Op(id) == grammar.OpControlBarrier })
	if at < 0 {
		return
	}
	control := barriers[at]
	for i, fence := range barriers {
		if m.Op(fence) != grammar.OpMemoryBarrier {
			continue
		}
		own, _ := m.ConstBits(m.Arg(control, 2))
		added, _ := m.ConstBits(m.Arg(fence, 1))
		scope := m.Arg(control, 1)
		if breadth(m, m.Arg(fence, 0)) > breadth(m, scope) {
			scope = m.Arg(fence, 0)
		}
		semantics := m.ConstUint(uint32((own|added)&^uint64(orderings)) | uint32(grammar.MemorySemanticsAcquireRelease))
		m.Define(control, grammar.OpControlBarrier, 0, m.Arg(control, 0), scope, semantics)
		barriers[i] = 0
	}
}

// breadth orders scopes by how many invocations they hold.
func breadth(m *ir.Module, scope ir.ID) int {
	value, _ := m.ConstBits(scope)
	return slices.Index([]grammar.Scope{
		grammar.ScopeInvocation, grammar.ScopeSubgroup, grammar.ScopeWorkgroup, grammar.ScopeQueueFamily, grammar.ScopeDevice, grammar.ScopeCrossDevice,
	}, grammar.Scope(value))
}
