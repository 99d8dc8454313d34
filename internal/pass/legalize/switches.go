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
	j := caseJoiner{editor: edit(m)}
	j.flow.Copied = j.copyDecorations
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
	j.finish()
}

func (j *caseJoiner) replaceSwitch(header *ir.Block) {
	branch, merge := header.Terminator(), j.Arg(j.Merge(header), 0)
	j.At = j.Pos(branch)
	end := func(label ir.ID) { j.added = append(j.added, ir.Block{Label: label, Insts: j.Take()}) }
	loop, test, latch := j.NewLabel(), j.NewLabel(), j.NewLabel()
	j.Emit(grammar.OpLoopMerge, 0, merge, latch, 0)
	j.Emit(grammar.OpBranch, 0, test)
	end(loop)
	j.Emit(grammar.OpBranch, 0, loop)
	end(latch)

	selector, fallback := j.Arg(branch, 0), j.Arg(branch, 1)
	var targets []ir.ID
	values := map[ir.ID][]ir.ID{}
	for i, label := range j.Refs(branch) {
		if i > 1 && label != fallback {
			if values[label] == nil {
				targets = append(targets, label)
			}
			values[label] = append(values[label], j.caseValue(branch, i))
		}
	}
	for _, target := range targets {
		condition, next := j.test(grammar.OpIEqual, selector, values[target][0]), j.NewLabel()
		for _, value := range values[target][1:] {
			condition = j.test(grammar.OpLogicalOr, condition, j.test(grammar.OpIEqual, selector, value))
		}
		j.Emit(grammar.OpSelectionMerge, 0, next, 0)
		j.Emit(grammar.OpBranchConditional, 0, condition, target, next)
		end(test)
		test = next
	}
	j.Emit(grammar.OpBranch, 0, fallback)
	end(test)
	j.Define(branch, grammar.OpBranch, 0, loop)
	header.Insts = append(header.Insts[:flow.BodyEnd(j.Module, header)], branch)
}
