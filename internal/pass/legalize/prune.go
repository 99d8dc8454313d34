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
//
// It returns, by ID, whether the functions name it.
func Prune(m *ir.Module, keepUnused bool) (inCode []bool) {
	m.ApplyReplacements()
	p := pruner{m: m, used: ir.Zeroed[bool](nil, m.Len())}
	p.used[0] = true
	p.useFunctions()
	inCode = slices.Clone(p.used)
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
	return inCode
}

type pruner struct {
	m         *ir.Module
	used      []bool
	unreached map[ir.ID]*ir.Function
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
	p.unreached = make(map[ir.ID]*ir.Function, len(m.Functions))
	for _, f := range m.Functions {
		p.unreached[f.ID] = f
	}
	m.Functions = make([]*ir.Function, 0, len(m.Functions))
	for _, entry := range analysis.EntryPoints(m) {
		p.reach(entry.Function)
	}
}

// reach lists a function, the first time, after those that it calls.
func (p *pruner) reach(function ir.ID) {
	m, f, used := p.m, p.unreached[function], p.used
	if f == nil {
		return
	}
	delete(p.unreached, function)
	p.useOperands(f.ID)
	for _, param := range f.Params {
		p.useOperands(param)
	}
	for b := range f.Blocks {
		used[f.Blocks[b].Label] = true
		for _, id := range f.Blocks[b].Insts {
			used[id], used[m.Type(id)] = true, true
			op := m.Op(id)
			mayCall := op == grammar.OpFunctionCall || op > grammar.OpPtrDiff // an extension's instruction may take a callback
			args, kinds := m.Operands(id)
			for i, operand := range args {
				if !kinds[i].IsID() {
					continue
				}
				if used[operand] = true; mayCall && m.Op(operand) == grammar.OpFunction {
					p.reach(operand)
				}
			}
		}
	}
	m.Functions = append(m.Functions, f)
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
