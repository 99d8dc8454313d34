package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// How much work may run unconditionally to save a branch, counting a simple instruction as one.
const (
	flattenLimit      = 8
	flattenLimitAsked = 64 // for a selection marked Flatten
	costlyInstruction = 4
)

// flattener turns small selections into selects, and removes arms that only jump.
type flattener struct {
	*editor
	list []ir.ID // the instructions that move to the header
}

// run goes backwards, so that inner selections come first.
func (fl *flattener) run(e *editor) (changed bool) {
	fl.editor = e
	for b := int32(len(fl.f.Blocks)) - 1; b >= 0; b-- {
		switch fl.flow.Nodes[b].Kind {
		case flow.Selection:
			changed = fl.convertToSelects(b) || fl.skipEmptyArm(b, 1) || fl.skipEmptyArm(b, 2) || fl.dropNeedlessMerge(b) || changed
		case flow.Switch:
			changed = fl.skipEmptyArm(b, 1) || changed
		}
	}
	fl.reshaped = fl.reshaped || changed
	return changed
}

func (fl *flattener) convertToSelects(b int32) bool {
	m, header, merge := fl.m, &fl.f.Blocks[b], fl.flow.Nodes[b].Merge
	branch, phis := header.Terminator(), flow.Phis(m, &fl.f.Blocks[merge])
	allowance := flattenLimit
	switch control := grammar.SelectionControl(m.Arg(m.Merge(header), 1)); {
	case control&grammar.SelectionControlDontFlatten != 0 || len(fl.flow.Preds(merge)) != 2:
		return false
	case control&grammar.SelectionControlFlatten != 0:
		allowance = flattenLimitAsked
	}
	if slices.ContainsFunc(phis, func(phi ir.ID) bool { return !fl.canSelect(phi) }) {
		return false
	}
	fl.list = fl.list[:0]
	ifTrue := fl.gatherArm(b, m.Arg(branch, 1), &allowance)
	if ifTrue == 0 || fl.gatherArm(b, m.Arg(branch, 2), &allowance) == 0 {
		return false
	}
	var conditions [5]ir.ID // by number of components
	conditions[1] = m.Arg(branch, 0)
	for _, phi := range phis {
		n, args := m.Components(m.Type(phi)), m.Args(phi)
		if m.Version >= grammar.V1_4 {
			n = 1
		}
		if conditions[n] == 0 {
			c := conditions[1]
			conditions[n] = m.NewInstAt(branch, grammar.OpCompositeConstruct, m.Vector(m.Bool(), n), []ir.Word{c, c, c, c}[:n]...)
			fl.list = append(fl.list, conditions[n])
		}
		yes, no := args[0], args[2]
		if m.Resolve(args[1]) != ifTrue {
			yes, no = no, yes
		}
		m.Define(phi, grammar.OpSelect, m.Type(phi), conditions[n], yes, no)
	}
	header.Insts = fl.concat(header.Insts[:len(header.Insts)-2], fl.list, []ir.ID{branch})
	m.Define(branch, grammar.OpBranch, 0, fl.f.Blocks[merge].Label)
	fl.flow.Nodes[merge].Owner = flow.None
	return true
}

func (fl *flattener) canSelect(phi ir.ID) bool {
	t, ok := fl.numeric(fl.m.Type(phi))
	return ok && t.Cols == 1 && t.Rows <= 4 && !fl.has(phi, pinned)
}

// gatherArm lists the instructions on the way from a label to the header's merge block. It
// returns the label of the last block on that way, or zero if they cannot run unconditionally.
func (fl *flattener) gatherArm(header int32, label ir.ID, allowance *int) ir.ID {
	m, from := fl.m, header
	for b := fl.flow.Index(label); b != fl.flow.Nodes[header].Merge; b = fl.flow.Index(m.Arg(fl.f.Blocks[b].Terminator(), 0)) {
		block := &fl.f.Blocks[b]
		if b <= from || fl.flow.Nodes[b].Owner != flow.None || m.Op(block.Terminator()) != grammar.OpBranch {
			return 0
		}
		for _, id := range block.Insts[:len(block.Insts)-1] {
			if fl.debug.is(id) { // it would be false half the time; the merge block says what holds there
				continue
			}
			if *allowance -= fl.speculationCost(id); *allowance < 0 {
				return 0
			}
			fl.list = append(fl.list, id)
		}
		from = b
	}
	return fl.f.Blocks[from].Label
}

func (fl *flattener) speculationCost(id ir.ID) int {
	const never = flattenLimitAsked + 1
	m := fl.m
	switch op := m.Op(id); {
	case ir.IsChain(op) && fl.isFixedInput(id), op == grammar.OpLoad && fl.isPlainAccess(id) && fl.isFixedInput(m.Arg(id, 0)):
		return 1
	case fl.effectOf(id) != pure:
		return never
	case op == grammar.OpExtInst || op >= grammar.OpMatrixTimesScalar && op <= grammar.OpOuterProduct:
		return costlyInstruction
	}
	if t := m.Op(m.Type(id)); t == grammar.OpTypeCooperativeMatrixKHR || t == grammar.OpTypeCooperativeMatrixNV {
		return never
	}
	return 1
}

// isFixedInput reports whether a load from the pointer is safe anywhere. One from a buffer is
// not: the branch may be what keeps it in range, or away from a descriptor that is not bound.
func (fl *flattener) isFixedInput(pointer ir.ID) bool {
	m := fl.m
	if m.StorageClass(m.Type(pointer)) != grammar.StorageClassInput || fl.spaceOf(pointer) != readOnly {
		return false
	}
	if !ir.IsChain(m.Op(pointer)) {
		return m.Op(pointer) == grammar.OpVariable
	}
	base := m.Arg(pointer, 0)
	index, constant := m.ConstBits(m.Arg(pointer, 1))
	typ := m.Pointee(m.Type(base))
	return m.Op(base) == grammar.OpVariable && len(m.Args(pointer)) == 2 && constant &&
		m.Op(typ) != grammar.OpTypeArray && index < uint64(fl.m.PartCount(typ))
}

// skipEmptyArm makes one operand of a header's branch go straight to where its empty block leads.
func (fl *flattener) skipEmptyArm(b int32, operand int) bool {
	m, t, branch := fl.m, &fl.flow, fl.f.Blocks[b].Terminator()
	arm := t.Index(m.Arg(branch, operand))
	onward := fl.f.Blocks[arm].Terminator()
	if m.Op(onward) != grammar.OpBranch || t.Nodes[arm].Idom != b || t.Nodes[arm].Owner != flow.None || len(t.Preds(arm)) != 1 ||
		fl.size(fl.f.Blocks[arm:arm+1]) != 2 {
		return false
	}
	label := m.Arg(onward, 0)
	target := t.Index(label)
	if owner := t.Nodes[target].Owner; target < b || owner == flow.None || owner != b && t.Nodes[b].Kind == flow.Switch ||
		slices.Contains(t.Succs(b), target) {
		return false
	}
	for i, old := range m.Refs(branch) {
		if old == fl.f.Blocks[arm].Label {
			m.Args(branch)[i] = label
		}
	}
	m.Replace(fl.f.Blocks[arm].Label, fl.f.Blocks[b].Label) // in phis
	fl.dropNeedlessMerge(b)
	return true
}

// dropNeedlessMerge removes the construct around a conditional break or continue of a loop.
func (fl *flattener) dropNeedlessMerge(b int32) bool {
	m, t, block := fl.m, &fl.flow, &fl.f.Blocks[b]
	n, branch := &t.Nodes[b], block.Terminator()
	if n.Kind != flow.Selection || n.Loop == flow.None {
		return false
	}
	exit, stay := t.Index(m.Arg(branch, 1)), t.Index(m.Arg(branch, 2))
	if exit == n.Merge {
		exit, stay = stay, exit
	}
	if stay != n.Merge || t.Nodes[exit].Owner != n.Loop {
		return false
	}
	block.Insts = append(block.Insts[:len(block.Insts)-2], branch)
	return true
}
