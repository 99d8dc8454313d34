package adjust

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// DropSamplers removes every separate sampler. The front end has made each texture a
// combined one, so samplers are still loaded and passed to functions, but never used.
func DropSamplers(m *ir.Module) {
	dropped := make([]bool, m.Len())
	isDropped := func(id ir.ID) bool { return int(id) < len(dropped) && dropped[id] }
	for id := range m.All() {
		switch dropped[id] = dropped[m.Type(id)]; m.Op(id) {
		case grammar.OpTypeSampler:
			dropped[id] = true
		case grammar.OpTypePointer, grammar.OpTypeArray, grammar.OpTypeRuntimeArray, grammar.OpTypeFunction:
			for _, part := range m.Refs(id) {
				dropped[id] = dropped[id] || dropped[part]
			}
		}
	}
	without := func(id ir.ID, from int) []ir.Word {
		args := slices.Clone(m.Args(id))
		return args[:from+len(slices.DeleteFunc(args[from:], isDropped))]
	}
	for _, f := range m.Functions {
		if signature := m.Arg(f.ID, 1); isDropped(signature) {
			m.Define(f.ID, grammar.OpFunction, m.Type(f.ID), m.Arg(f.ID, 0), m.Intern(grammar.OpTypeFunction, 0, without(signature, 0)...))
		}
		f.Params = slices.DeleteFunc(f.Params, isDropped)
		for b := range f.Blocks {
			f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, isDropped)
			for _, id := range f.Blocks[b].Insts {
				if m.Op(id) == grammar.OpFunctionCall {
					m.Define(id, grammar.OpFunctionCall, m.Type(id), without(id, 0)...)
				}
			}
		}
	}
	for _, entry := range m.Sections[ir.EntryPoints] {
		_, variables := ir.ReadText(m.Args(entry)[2:])
		m.Define(entry, grammar.OpEntryPoint, 0, without(entry, len(m.Args(entry))-len(variables))...)
	}
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool { return isDropped(m.Arg(id, 0)) })
	}
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], isDropped)
	m.Reintern()
}
