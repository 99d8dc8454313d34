package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// RemoveFallThrough leaves no case of a switch that runs on into the next. Cases that did become one, in which
// each part but the last is guarded by a test of the selector, so no code is repeated:
//
//	case 1: a; case 2: b; case 3: c    becomes    case 1, 2, 3: if (x == 1) a; if (x == 1 || x == 2) b; c
func RemoveFallThrough(m *ir.Module) {
	var j caseJoiner
	for _, f := range m.Functions {
		if !hasSwitch(m, f) {
			continue
		}
		j.flow.Build(m, f)
		runs := j.findRuns(m, f)
		if len(runs) == 0 {
			continue
		}
		if j.e == nil {
			j.e = edit(m)
		}
		joined := make([]bool, len(f.Blocks))
		for _, run := range runs {
			for _, b := range run {
				joined[b] = true
			}
		}
		j.flow.SpillPhis(m, f, func(b int32) bool { return joined[b] })
		j.joinAll(f, runs)
		j.flow.Build(m, f) // to put the new blocks in order
	}
	if j.e != nil {
		j.e.finish()
	}
}

func hasSwitch(m *ir.Module, f *ir.Function) bool {
	return slices.ContainsFunc(f.Blocks, func(block ir.Block) bool { return m.Op(block.Terminator()) == grammar.OpSwitch })
}

type caseJoiner struct {
	e      *editor
	flow   flow.Rewriter
	guards map[ir.ID]ir.ID // by the label of a case: where a branch that enters it must go instead
	added  []ir.Block
}

// findRuns returns each sequence of cases that fall into one another, by their first blocks.
func (j *caseJoiner) findRuns(m *ir.Module, f *ir.Function) (runs [][]int32) {
	t := &j.flow.Tree
	for header := range int32(len(f.Blocks)) {
		if m.Op(f.Blocks[header].Terminator()) != grammar.OpSwitch {
			continue
		}
		cases := slices.DeleteFunc(slices.Sorted(slices.Values(t.Succs(header))), func(b int32) bool {
			return t.Nodes[b].Idom != header || t.Nodes[b].Owner != flow.None
		})
		next, entered := map[int32]int32{}, map[int32]bool{}
		for _, b := range cases {
			for _, from := range t.Preds(b) {
				if at, _ := slices.BinarySearch(cases, from+1); at > 0 && !t.Dominates(b, from) {
					next[cases[at-1]], entered[b] = b, true
				}
			}
		}
		for _, b := range cases {
			if next[b] != 0 && !entered[b] {
				var run []int32
				for ; b != 0; b = next[b] {
					run = append(run, b)
				}
				runs = append(runs, run)
			}
		}
	}
	return runs
}

func (j *caseJoiner) joinAll(f *ir.Function, runs [][]int32) {
	e := j.e
	j.added = nil
	for len(runs) > 0 {
		header := j.flow.Nodes[runs[0][0]].Idom
		branch := f.Blocks[header].Terminator()
		e.At, j.guards = e.Pos(branch), map[ir.ID]ir.ID{}
		literals := map[ir.ID][]ir.ID{}
		for i, label := range e.Refs(branch) {
			if i > 1 {
				literals[label] = append(literals[label], j.caseValue(branch, i))
			}
		}
		for ; len(runs) > 0 && j.flow.Nodes[runs[0][0]].Idom == header; runs = runs[1:] {
			j.join(f, branch, runs[0], literals)
		}
		for i, label := range e.Refs(branch) {
			if guard := j.guards[label]; guard != 0 {
				e.Args(branch)[i] = guard
			}
		}
	}
	f.Blocks = append(f.Blocks, j.added...)
}

// caseValue returns as a constant the literal before one of a switch's labels.
func (j *caseJoiner) caseValue(branch ir.ID, label int) ir.ID {
	e := j.e
	typ, bits := e.Type(e.Arg(branch, 0)), uint64(e.Arg(branch, label-1))
	if e.Width(typ) > 32 {
		bits = bits<<32 | uint64(e.Arg(branch, label-2))
	}
	return e.Const(typ, bits)
}

// join makes one case of a run. A part runs if one before it did, or if the selector picks it. The default is
// picked when no later part is.
func (j *caseJoiner) join(f *ir.Function, branch ir.ID, run []int32, literals map[ir.ID][]ir.ID) {
	e := j.e
	labelOf := func(i int) ir.ID { return f.Blocks[run[i]].Label }
	fold := func(sum ir.ID, op, compare grammar.Op, values []ir.ID) ir.ID {
		for _, value := range values {
			if test := e.Test(compare, e.Arg(branch, 0), value); sum == 0 {
				sum = test
			} else {
				sum = e.Test(op, sum, test)
			}
		}
		return sum
	}
	last := len(run) - 1
	conditions := make([]ir.ID, last)
	sum, i := ir.ID(0), 0
	for ; i < last && labelOf(i) != e.Arg(branch, 1); i++ {
		sum = fold(sum, grammar.OpLogicalOr, grammar.OpIEqual, literals[labelOf(i)])
		conditions[i] = sum
	}
	sum = 0
	for later := last; later > i; later-- {
		sum = fold(sum, grammar.OpLogicalAnd, grammar.OpINotEqual, literals[labelOf(later)])
		conditions[later-1] = sum
	}

	first := e.NewLabel()
	guard := first
	for i, condition := range conditions {
		next := e.NewLabel()
		e.Emit(grammar.OpSelectionMerge, 0, next, 0)
		e.Emit(grammar.OpBranchConditional, 0, condition, labelOf(i), next)
		j.added = append(j.added, ir.Block{Label: guard, Insts: e.Take()})
		for _, from := range j.flow.Preds(run[i+1]) {
			if j.flow.Dominates(run[i], from) {
				e.retarget(f.Blocks[from].Terminator(), labelOf(i+1), next)
			}
		}
		j.guards[labelOf(i)], guard = first, next
	}
	e.Emit(grammar.OpBranch, 0, labelOf(last))
	j.added = append(j.added, ir.Block{Label: guard, Insts: e.Take()})
	j.guards[labelOf(last)] = first
}

func (e *editor) retarget(branch, old, label ir.ID) {
	for i, operand := range e.Refs(branch) {
		if operand == old {
			e.Args(branch)[i] = label
		}
	}
}
