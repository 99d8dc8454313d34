package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Prune removes the functions and globals that the entry points do not reach, and puts each
// function after those that it calls. It applies pending replacements first, and reinterns last.
//
// Inputs and outputs that an entry point lists stay, because the next stage may name them, and so
// does the workgroup size. With keepUnused, so do all resources and specialization constants.
func Prune(m *ir.Module, keepUnused bool) {
	m.ApplyReplacements()
	p := pruner{m: m, used: make([]bool, m.Len())}
	p.used[0] = true
	p.useFunctions()
	for _, id := range m.Sections[ir.ExecutionModes] {
		p.useOperands(id)
	}
	for _, entry := range analysis.EntryPoints(m) {
		for _, variable := range entry.Interface {
			if class := m.StorageClass(m.Type(variable)); class == grammar.StorageClassInput || class == grammar.StorageClassOutput {
				p.used[variable] = true
			}
		}
	}
	p.useAnnotated(keepUnused)
	p.useGlobals(keepUnused)
	p.sweep()
	m.Reintern()
}

type pruner struct {
	m    *ir.Module
	used []bool
}

func (p *pruner) useOperands(id ir.ID) {
	p.used[id], p.used[p.m.Type(id)] = true, true
	args, kinds := p.m.Operands(id)
	for i, kind := range kinds {
		if kind.IsID() {
			p.used[args[i]] = true
		}
	}
}

func (p *pruner) useFunctions() {
	m := p.m
	if len(m.Functions) > 1 {
		var roots []ir.ID
		for _, entry := range analysis.EntryPoints(m) {
			roots = append(roots, entry.Function)
		}
		m.Functions = callsOf(m).CalleesFirst(roots...)
	}
	for _, f := range m.Functions {
		p.useOperands(f.ID)
		for _, param := range f.Params {
			p.useOperands(param)
		}
		for b := range f.Blocks {
			p.used[f.Blocks[b].Label] = true
			for _, id := range f.Blocks[b].Insts {
				p.useOperands(id)
			}
		}
	}
}

// callsOf returns a call graph without the variables, which is much quicker to make.
func callsOf(m *ir.Module) *analysis.CallGraph {
	calls := new(analysis.CallGraph)
	calls.Begin(m)
	for _, f := range m.Functions {
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				if op := m.Op(id); op != grammar.OpFunctionCall && op <= grammar.OpPtrDiff { // an extension's instruction may take a callback
					continue
				}
				for _, operand := range m.Refs(id) {
					if m.Op(operand) == grammar.OpFunction {
						calls.Use(operand)
					}
				}
			}
		}
		calls.NextFunction()
	}
	return calls
}

func (p *pruner) useAnnotated(keepUnused bool) {
	m := p.m
	for _, id := range m.Sections[ir.Annotations] {
		switch op, kind := m.Op(id), grammar.Decoration(m.Arg(id, 1)); {
		case op == grammar.OpDecorateId || op == grammar.OpMemberDecorateIdEXT:
			p.useOperands(id)
		case op != grammar.OpDecorate:
		case kind == grammar.DecorationSpecId && keepUnused,
			kind == grammar.DecorationBuiltIn && grammar.BuiltIn(m.Arg(id, 2)) == grammar.BuiltInWorkgroupSize:
			p.used[m.Arg(id, 0)] = true
		}
	}
}

// useGlobals follows what the used globals name.
func (p *pruner) useGlobals(keepUnused bool) {
	m := p.m
	var work []ir.ID
	for _, id := range m.Sections[ir.Globals] {
		if keepUnused && m.Op(id) == grammar.OpVariable {
			class := m.StorageClass(m.Type(id))
			p.used[id] = p.used[id] || class != grammar.StorageClassPrivate && class != grammar.StorageClassWorkgroup
		}
		if p.used[id] {
			work = append(work, id)
		}
	}
	use := func(id ir.ID) {
		if !p.used[id] {
			p.used[id], work = true, append(work, id)
		}
	}
	for len(work) > 0 {
		id := work[len(work)-1]
		work = work[:len(work)-1]
		use(m.Type(id))
		for _, operand := range m.Refs(id) {
			use(operand)
		}
	}
}

func (p *pruner) sweep() {
	m := p.m
	unused := func(id ir.ID) bool { return !p.used[id] }
	lostTarget := func(id ir.ID) bool { return !p.used[m.Arg(id, 0)] }
	m.Sections[ir.Names] = slices.DeleteFunc(m.Sections[ir.Names], lostTarget)
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], lostTarget)
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], func(id ir.ID) bool {
		if m.Op(id) == grammar.OpTypeForwardPointer {
			return lostTarget(id)
		}
		return unused(id)
	})
	for _, entry := range analysis.EntryPoints(m) {
		if slices.ContainsFunc(entry.Interface, unused) {
			setInterface(m, entry, slices.DeleteFunc(entry.Interface, unused))
		}
	}
}

// HoldInterface has the entry point name each resource and specialization constant in an instruction
// that does nothing, so that no pass prunes them.
func HoldInterface(m *ir.Module) {
	e := &editor{}
	e.Attach(m)
	e.atStart(entryFunction(m), func() {
		for _, id := range m.Sections[ir.Annotations] {
			if kind := grammar.Decoration(m.Arg(id, 1)); m.Op(id) == grammar.OpDecorate && (kind == grammar.DecorationBinding || kind == grammar.DecorationSpecId) {
				e.Emit(grammar.OpCopyObject, m.Type(m.Arg(id, 0)), m.Arg(id, 0))
			}
		}
	})
}
