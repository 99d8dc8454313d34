package hlsl

import (
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// refuseEndlessLoops refuses a loop that nothing leaves, as both compilers do.
func refuseEndlessLoops(m *ir.Module) error {
	var cfg ir.CFG
	for _, f := range m.Functions {
		if testsEveryLoop(m, f) {
			continue
		}
		cfg.Build(m, f)
		isTaken := func(from, to int32) bool {
			branch := f.Blocks[from].Terminator()
			if m.Op(branch) != grammar.OpBranchConditional {
				return true
			}
			holds, known := m.ConstBits(m.Arg(branch, 0))
			return !known || m.Arg(branch, 2-int(holds)) == f.Blocks[to].Label
		}
		var exits []int32
		for b := range int32(len(f.Blocks)) {
			if len(cfg.Succs(b)) == 0 {
				exits = append(exits, b)
			}
		}
		reached := flood(len(f.Blocks), []int32{0}, cfg.Succs, isTaken)
		ends := flood(len(f.Blocks), exits, cfg.Preds, func(to, from int32) bool { return isTaken(from, to) })
		for b := range f.Blocks {
			if merge := m.Merge(&f.Blocks[b]); reached[b] && !ends[b] && m.Op(merge) == grammar.OpLoopMerge {
				return legalize.Refuse(m, merge, "a loop that never ends", "")
			}
		}
	}
	return nil
}

// testsEveryLoop reports whether each loop starts with a test that may end it.
func testsEveryLoop(m *ir.Module, f *ir.Function) bool {
	for b := range f.Blocks {
		if m.Op(m.Merge(&f.Blocks[b])) != grammar.OpLoopMerge {
			continue
		}
		if test := flow.ExitTest(m, f, b); test == nil || ir.IsConstant(m.Op(m.Arg(test.Terminator(), 0))) {
			return false
		}
	}
	return true
}

// flood marks the nodes that open edges lead to from those in the work list.
func flood(nodes int, work []int32, next func(int32) []int32, isOpen func(from, to int32) bool) []bool {
	marked := make([]bool, nodes)
	for _, node := range work {
		marked[node] = true
	}
	for i := 0; i < len(work); i++ {
		for _, node := range next(work[i]) {
			if !marked[node] && isOpen(work[i], node) {
				marked[node], work = true, append(work, node)
			}
		}
	}
	return marked
}
