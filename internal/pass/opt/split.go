package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	// maxParts is the largest struct or array that is taken apart, or kept as a value while
	// its parts are stored to. A driver does better with a larger one in memory.
	maxParts = 128
	// maxSplitLevels bounds one run of the pass on nested types.
	maxSplitLevels = 8
)

// splitVariables replaces struct and array variables by one variable for each part.
func (o *Optimizer) splitVariables() (changed bool) {
	for range maxSplitLevels {
		list, found := o.scanVariables(), false
		o.variables.parts = o.variables.parts[:0]
		for i := range list {
			if v := &list[i]; o.shouldSplit(v) {
				o.makeParts(v)
				found = true
			}
		}
		if !found {
			break
		}
		for b := range o.f.Blocks {
			o.splitAccesses(&o.f.Blocks[b])
		}
		o.resolveAll()
		changed, o.variables.scanned = true, false
	}
	return changed
}

// shouldSplit passes over what promotion handles as well in one piece.
func (o *Optimizer) shouldSplit(v *variable) bool {
	if op := o.m.Op(v.typ); op != grammar.OpTypeStruct && op != grammar.OpTypeArray || v.escapes || v.dynamicFirst {
		return false
	}
	n, initial := partCount(o.m, v.typ), o.m.Arg(v.id, 1)
	copiedInAndOut := v.wholeLoads > 0 && v.wholeStores > 0 && n > 4
	return n > 0 && n <= maxParts && (v.dynamic || v.partStores > 0 && !copiedInAndOut) &&
		!o.has(v.id, pinned) && (initial == 0 || knownPart(o.m, initial, 0) != 0) &&
		o.spend(n*int(1+2*v.wholeLoads+2*v.wholeStores))
}

func (o *Optimizer) makeParts(v *variable) {
	parts := &o.variables.parts
	v.chosen, v.parts = true, len(*parts)
	for i := range partCount(o.m, v.typ) {
		initial := make([]ir.ID, 0, 1)
		if part := knownPart(o.m, o.m.Arg(v.id, 1), i); part != 0 && !o.isUndef(part) {
			initial = append(initial, part)
		}
		*parts = append(*parts, o.newVariable(v.id, o.m.Element(v.typ, i), initial...))
	}
}

func (o *Optimizer) partsOf(v *variable) []ir.ID {
	return o.variables.parts[v.parts:][:partCount(o.m, v.typ)]
}

func (o *Optimizer) splitAccesses(block *ir.Block) {
	m, list := o.m, o.list[:0]
	for _, id := range block.Insts {
		if v := o.variables.chosen(id); v != nil && v.id == id {
			list = append(list, o.partsOf(v)...)
			continue
		}
		switch v := o.variableOf(id); {
		case v == nil || m.Arg(id, 0) != v.id:
			list = append(list, id)
		case m.Op(id) == grammar.OpLoad:
			start := len(list)
			for i, part := range o.partsOf(v) {
				list = append(list, o.inst(id, grammar.OpLoad, m.Element(v.typ, i), part))
			}
			m.Define(id, grammar.OpCompositeConstruct, v.typ, list[start:]...)
			list = append(list, id)
		case m.Op(id) == grammar.OpStore:
			for i, part := range o.partsOf(v) {
				value := o.inst(id, grammar.OpCompositeExtract, m.Element(v.typ, i), m.Arg(id, 1), ir.Word(i))
				list = append(list, value, o.inst(id, grammar.OpStore, 0, part, value))
			}
		default:
			list = o.splitChain(list, id, v)
		}
	}
	o.setInsts(block, list)
	o.list = list
}

func (o *Optimizer) splitChain(list []ir.ID, chain ir.ID, v *variable) []ir.ID {
	m, args := o.m, o.m.Args(chain)
	index, _ := m.ConstBits(args[1])
	if args[1] = o.partsOf(v)[index]; len(args) == 2 {
		m.Replace(chain, args[1])
		return list
	}
	m.Define(chain, m.Op(chain), m.Type(chain), args[1:]...)
	return append(list, chain)
}

// resolveAll applies the pending replacements to the function.
func (o *Optimizer) resolveAll() {
	for b := range o.f.Blocks {
		for _, id := range o.f.Blocks[b].Insts {
			o.m.ResolveOperands(id)
		}
	}
}
