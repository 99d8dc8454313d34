package legalize

import (
	"slices"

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
	for _, id := range m.Sections[ir.EntryPoints] {
		for _, variable := range describeEntry(m, id).Interface {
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

// useFunctions walks the call graph, and lists the functions in postorder.
func (p *pruner) useFunctions() {
	m := p.m
	waiting := make(map[ir.ID]*ir.Function, len(m.Functions))
	for _, f := range m.Functions {
		waiting[f.ID] = f
	}
	type visit struct {
		function ir.ID
		finished *ir.Function // set for the step that follows its callees
	}
	var stack []visit
	for _, id := range m.Sections[ir.EntryPoints] {
		stack = append(stack, visit{function: m.Arg(id, 1)})
	}
	m.Functions = m.Functions[:0]
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if top.finished != nil {
			m.Functions = append(m.Functions, top.finished)
		} else if f := waiting[top.function]; f != nil {
			delete(waiting, f.ID)
			stack = append(stack, visit{finished: f})
			first := len(stack)
			p.useBody(f, func(callee ir.ID) { stack = append(stack, visit{function: callee}) })
			slices.Reverse(stack[first:])
		}
	}
}

func (p *pruner) useBody(f *ir.Function, call func(ir.ID)) {
	m := p.m
	p.useOperands(f.ID)
	for _, param := range f.Params {
		p.useOperands(param)
	}
	for b := range f.Blocks {
		p.used[f.Blocks[b].Label] = true
		for _, id := range f.Blocks[b].Insts {
			p.useOperands(id)
			if op := m.Op(id); op == grammar.OpFunctionCall {
				call(m.Arg(id, 0))
			} else if op > grammar.OpPtrDiff { // extensions' instructions may take a callback
				for _, operand := range m.Refs(id) {
					if m.Op(operand) == grammar.OpFunction {
						call(operand)
					}
				}
			}
		}
	}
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
	for _, id := range m.Sections[ir.EntryPoints] {
		if entry := describeEntry(m, id); slices.ContainsFunc(entry.Interface, unused) {
			entry.SetInterface(m, slices.DeleteFunc(entry.Interface, unused))
		}
	}
}
