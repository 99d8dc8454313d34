package adjust

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// MoveSet puts the resources of one descriptor set into another.
func MoveSet(m *ir.Module, from, to uint32) {
	for _, id := range m.Sections[ir.Annotations] {
		if m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationDescriptorSet && m.Arg(id, 2) == ir.Word(from) {
			m.Args(id)[2] = ir.Word(to)
		}
	}
}

// TrimInterfaces takes the variables that an entry point does not use out of its interface.
func TrimInterfaces(m *ir.Module) {
	var calls analysis.CallGraph
	calls.Build(m)
	for _, entry := range analysis.EntryPoints(m) {
		calls.Reach(entry.Function)
		args := slices.Clone(m.Args(entry.Inst))
		first := len(args) - len(entry.Interface)
		used := slices.DeleteFunc(args[first:], func(id ir.ID) bool { return !calls.Reached(id) })
		m.Define(entry.Inst, grammar.OpEntryPoint, 0, args[:first+len(used)]...)
	}
}
