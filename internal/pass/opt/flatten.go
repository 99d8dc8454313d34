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

// flattenBranches turns small selections into selects, and removes arms that only jump.
// It goes backwards, so that inner selections come first.
func (o *Optimizer) flattenBranches() (changed bool) {
	for b := int32(len(o.f.Blocks)) - 1; b >= 0; b-- {
		switch o.flow.Nodes[b].Kind {
		case flow.Selection:
			changed = o.convertToSelects(b) || o.skipEmptyArm(b, 1) || o.skipEmptyArm(b, 2) || o.dropNeedlessMerge(b) || changed
		case flow.Switch:
			changed = o.skipEmptyArm(b, 1) || changed
		}
	}
	o.reshaped = o.reshaped || changed
	return changed
}

func (o *Optimizer) convertToSelects(b int32) bool {
	m, header, merge := o.m, &o.f.Blocks[b], o.flow.Nodes[b].Merge
	branch, phis := header.Terminator(), flow.Phis(m, &o.f.Blocks[merge])
	allowance := flattenLimit
	switch control := grammar.SelectionControl(m.Arg(m.Merge(header), 1)); {
	case control&grammar.SelectionControlDontFlatten != 0 || len(o.flow.Preds(merge)) != 2:
		return false
	case control&grammar.SelectionControlFlatten != 0:
		allowance = flattenLimitAsked
	}
	if slices.ContainsFunc(phis, func(phi ir.ID) bool { return !o.canSelect(phi) }) {
		return false
	}
	o.list = o.list[:0]
	ifTrue := o.gatherArm(b, m.Arg(branch, 1), &allowance)
	if ifTrue == 0 || o.gatherArm(b, m.Arg(branch, 2), &allowance) == 0 {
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
			conditions[n] = o.inst(branch, grammar.OpCompositeConstruct, m.Vector(m.Bool(), n), []ir.Word{c, c, c, c}[:n]...)
			o.list = append(o.list, conditions[n])
		}
		yes, no := args[0], args[2]
		if m.Resolve(args[1]) != ifTrue {
			yes, no = no, yes
		}
		m.Define(phi, grammar.OpSelect, m.Type(phi), conditions[n], yes, no)
	}
	header.Insts = o.concat(header.Insts[:len(header.Insts)-2], o.list, []ir.ID{branch})
	m.Define(branch, grammar.OpBranch, 0, o.f.Blocks[merge].Label)
	o.flow.Nodes[merge].Owner = flow.None
	return true
}

func (o *Optimizer) canSelect(phi ir.ID) bool {
	t, ok := o.numeric(o.m.Type(phi))
	return ok && t.Cols == 1 && t.Rows <= 4 && !o.has(phi, pinned)
}

// gatherArm lists the instructions on the way from a label to the header's merge block. It
// returns the label of the last block on that way, or zero if they cannot run unconditionally.
func (o *Optimizer) gatherArm(header int32, label ir.ID, allowance *int) ir.ID {
	m, from := o.m, header
	for b := o.flow.Index(label); b != o.flow.Nodes[header].Merge; b = o.flow.Index(m.Arg(o.f.Blocks[b].Terminator(), 0)) {
		block := &o.f.Blocks[b]
		if b <= from || o.flow.Nodes[b].Owner != flow.None || m.Op(block.Terminator()) != grammar.OpBranch {
			return 0
		}
		for _, id := range block.Insts[:len(block.Insts)-1] {
			if *allowance -= o.speculationCost(id); *allowance < 0 {
				return 0
			}
			o.list = append(o.list, id)
		}
		from = b
	}
	return o.f.Blocks[from].Label
}

func (o *Optimizer) speculationCost(id ir.ID) int {
	const never = flattenLimitAsked + 1
	m := o.m
	switch op := m.Op(id); {
	case isChain(op) && o.isFixedInput(id), op == grammar.OpLoad && o.isPlainAccess(id) && o.isFixedInput(m.Arg(id, 0)):
		return 1
	case o.effectOf(id) != pure:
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
func (o *Optimizer) isFixedInput(pointer ir.ID) bool {
	m := o.m
	if m.StorageClass(m.Type(pointer)) != grammar.StorageClassInput || o.spaceOf(pointer) != readOnly {
		return false
	}
	if !isChain(m.Op(pointer)) {
		return m.Op(pointer) == grammar.OpVariable
	}
	base := m.Arg(pointer, 0)
	index, constant := m.ConstBits(m.Arg(pointer, 1))
	typ := m.Pointee(m.Type(base))
	return m.Op(base) == grammar.OpVariable && len(m.Args(pointer)) == 2 && constant &&
		m.Op(typ) != grammar.OpTypeArray && index < uint64(partCount(o.m, typ))
}

// skipEmptyArm makes one operand of a header's branch go straight to where its empty block leads.
func (o *Optimizer) skipEmptyArm(b int32, operand int) bool {
	m, t, branch := o.m, &o.flow, o.f.Blocks[b].Terminator()
	arm := t.Index(m.Arg(branch, operand))
	insts := o.f.Blocks[arm].Insts
	if len(insts) != 1 || m.Op(insts[0]) != grammar.OpBranch || t.Nodes[arm].Idom != b || t.Nodes[arm].Owner != flow.None || len(t.Preds(arm)) != 1 {
		return false
	}
	label := m.Arg(insts[0], 0)
	target := t.Index(label)
	if owner := t.Nodes[target].Owner; target < b || owner == flow.None || owner != b && t.Nodes[b].Kind == flow.Switch ||
		slices.Contains(t.Succs(b), target) {
		return false
	}
	for i, old := range m.Refs(branch) {
		if old == o.f.Blocks[arm].Label {
			m.Args(branch)[i] = label
		}
	}
	m.Replace(o.f.Blocks[arm].Label, o.f.Blocks[b].Label) // in phis
	o.dropNeedlessMerge(b)
	return true
}

// dropNeedlessMerge removes the construct around a conditional break or continue of a loop.
func (o *Optimizer) dropNeedlessMerge(b int32) bool {
	m, t, block := o.m, &o.flow, &o.f.Blocks[b]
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
