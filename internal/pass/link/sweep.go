package link

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// marker finds what the entry points, or a library's exports, can reach.
type marker struct {
	*linker
	live      []bool
	functions map[ir.ID]*ir.Function
	work      []ir.ID
}

func (k *marker) mark(ids ...ir.ID) {
	for _, id := range ids {
		if !k.live[id] {
			k.live[id], k.work = true, append(k.work, id)
		}
	}
}

func (k *marker) visit(id ir.ID) {
	k.mark(k.m.Type(id))
	k.mark(k.m.Strays[id]...)
	for _, operand := range k.m.Refs(id) {
		k.mark(operand)
	}
	for d := range k.index.Decorations(id) {
		k.mark(d.Inst)
	}
	if k.m.Op(id) != grammar.OpFunction || k.functions[id] == nil {
		return
	}
	f := k.functions[id]
	k.mark(f.Params...)
	k.mark(f.End)
	for _, block := range f.Blocks {
		k.mark(block.Label)
		k.mark(block.Insts...)
	}
}

func (k *marker) finish() {
	for len(k.work) > 0 {
		id := k.work[len(k.work)-1]
		k.work = k.work[:len(k.work)-1]
		k.visit(id)
	}
}

// markDescriptions marks the debug information that no function names, if what it describes is live.
// So describing a library's unused resource does not bring it into the interface.
func (k *marker) markDescriptions() {
	const function, variable = 2, 9 // operands of DebugEntryPoint and of DebugGlobalVariable
	m, source := k.m, ir.ID(0)
	for _, id := range m.Sections[ir.Globals] {
		switch op, _ := m.DebugOp(id); op {
		case grammar.ShaderDebugGlobalVariable:
			if data := m.Arg(id, variable); k.live[data] || m.IsDebugInfo(data) || ir.IsConstant(m.Op(data)) && k.live[m.Type(data)] {
				k.mark(id)
			}
		case grammar.ShaderDebugEntryPoint:
			if k.live[m.Arg(id, function)] {
				k.mark(id)
			}
		case grammar.ShaderDebugBuildIdentifier, grammar.ShaderDebugStoragePath, grammar.ShaderDebugMacroDef, grammar.ShaderDebugMacroUndef:
			k.mark(id)
		}
	}
	k.finish()
	for _, id := range m.Sections[ir.Globals] {
		if op, _ := m.DebugOp(id); op == grammar.ShaderDebugSource {
			source = id
		} else if op == grammar.ShaderDebugSourceContinued && k.live[source] {
			k.mark(id)
		}
	}
	k.finish()
}

// isRoot reports whether a global matters even if nothing uses it.
func (k *marker) isRoot(id ir.ID) bool {
	op := k.m.Op(id)
	if ir.IsConstant(op) || ir.IsSpecConstant(op) {
		return k.index.Has(id, grammar.DecorationBuiltIn)
	}
	if k.m.IsDebugInfo(id) {
		return false // see markDescriptions
	}
	return op == grammar.OpExtInst || op == grammar.OpExtInstWithForwardRefsKHR || ir.IsLine(op)
}

// sweep removes what cannot be reached, and returns what can, by ID.
func (l *linker) sweep(symbols []symbol) []bool {
	m := l.m
	k := marker{linker: l, live: make([]bool, m.Len()), functions: map[ir.ID]*ir.Function{}}
	for _, f := range m.Functions {
		k.functions[f.ID] = f
	}
	k.mark(0) // for the strays at the end
	k.mark(m.Sections[ir.EntryPoints]...)
	k.mark(m.Sections[ir.ExecutionModes]...)
	for _, id := range m.Sections[ir.Globals] {
		if k.isRoot(id) {
			k.mark(id)
		}
	}
	for _, s := range symbols {
		if l.Library && s.defines() && !s.superseded && !l.isDependency(s.id) {
			k.mark(s.id)
		}
	}
	k.finish()
	k.markDescriptions()
	k.removeDead()
	return k.live
}

func (k *marker) removeDead() {
	m := k.m
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations, ir.Globals} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool {
			if section != ir.Globals || m.Op(id) == grammar.OpTypeForwardPointer {
				id = m.Arg(id, 0)
			}
			return !k.live[id]
		})
	}
	m.Functions = slices.DeleteFunc(m.Functions, func(f *ir.Function) bool { return !k.live[f.ID] })
	// SPIR-V wants declarations before definitions.
	slices.SortStableFunc(m.Functions, func(a, b *ir.Function) int { return min(len(a.Blocks), 1) - min(len(b.Blocks), 1) })
}
