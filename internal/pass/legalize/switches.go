package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// RemoveSwitches replaces each chosen switch by a loop that runs once, so that
// break keeps its meaning and nothing nests more deeply for having many cases:
//
//	for (;;) { if (x == 1) { a; break; } if (x == 2 || x == 3) { b; break; } c; break; }
func RemoveSwitches(m *ir.Module, chosen func(branch ir.ID) bool) {
	isChosen := func(block ir.Block) bool {
		return m.Op(block.Terminator()) == grammar.OpSwitch && chosen(block.Terminator())
	}
	hasChosen := func(f *ir.Function) bool { return slices.ContainsFunc(f.Blocks, isChosen) }
	if !slices.ContainsFunc(m.Functions, hasChosen) {
		return
	}
	RemoveFallThrough(m)
	j := caseJoiner{e: edit(m)}
	j.flow.Copied = j.e.copyDecorations
	for _, f := range m.Functions {
		if !hasChosen(f) {
			continue
		}
		j.flow.Build(m, f)
		j.flow.SpillPhis(m, f, func(b int32) bool {
			return slices.ContainsFunc(j.flow.Preds(b), func(pred int32) bool { return isChosen(f.Blocks[pred]) })
		})
		j.added = nil
		for b := range f.Blocks {
			if isChosen(f.Blocks[b]) {
				j.replaceSwitch(&f.Blocks[b])
			}
		}
		f.Blocks = append(f.Blocks, j.added...)
		j.flow.Legalize(m, f) // a continue in a case now leaves two loops
	}
	j.e.finish()
}

func (j *caseJoiner) replaceSwitch(header *ir.Block) {
	e := j.e
	branch, merge := header.Terminator(), e.Arg(e.Merge(header), 0)
	e.At = e.Pos(branch)
	end := func(label ir.ID) { j.added = append(j.added, ir.Block{Label: label, Insts: e.Take()}) }
	loop, test, latch := e.NewLabel(), e.NewLabel(), e.NewLabel()
	e.Emit(grammar.OpLoopMerge, 0, merge, latch, 0)
	e.Emit(grammar.OpBranch, 0, test)
	end(loop)
	e.Emit(grammar.OpBranch, 0, loop)
	end(latch)

	selector, fallback := e.Arg(branch, 0), e.Arg(branch, 1)
	var targets []ir.ID
	values := map[ir.ID][]ir.ID{}
	for i, label := range e.Refs(branch) {
		if i > 1 && label != fallback {
			if values[label] == nil {
				targets = append(targets, label)
			}
			values[label] = append(values[label], j.caseValue(branch, i))
		}
	}
	for _, target := range targets {
		condition, next := e.Test(grammar.OpIEqual, selector, values[target][0]), e.NewLabel()
		for _, value := range values[target][1:] {
			condition = e.Test(grammar.OpLogicalOr, condition, e.Test(grammar.OpIEqual, selector, value))
		}
		e.Emit(grammar.OpSelectionMerge, 0, next, 0)
		e.Emit(grammar.OpBranchConditional, 0, condition, target, next)
		end(test)
		test = next
	}
	e.Emit(grammar.OpBranch, 0, fallback)
	end(test)
	e.Define(branch, grammar.OpBranch, 0, loop)
	header.Insts = append(header.Insts[:flow.BodyEnd(e.Module, header)], branch)
}
