package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// EntryOf describes the module's first entry point: after PickEntry, its only one.
func EntryOf(m *ir.Module) analysis.EntryPoint { return analysis.EntryPoints(m)[0] }

// setInterface replaces the variables that an entry point lists.
func setInterface(m *ir.Module, e analysis.EntryPoint, variables []ir.ID) {
	head := ir.AppendText([]ir.Word{ir.Word(e.Model), e.Function}, e.Name)
	m.Define(e.Inst, grammar.OpEntryPoint, 0, append(head, variables...)...)
}

// PickEntry removes all entry points but the one that analysis.FindEntryPoint finds, with their execution modes.
// It also removes decoration groups, line marks and debug instructions. Instructions keep their positions.
// No OpCopyMemory is left, and no long chain of copies of a pointer or a resource.
func PickEntry(m *ir.Module, name string) error {
	entry, err := analysis.FindEntryPoint(m, name)
	if err != nil {
		return err
	}
	if entry.Model == grammar.ExecutionModelKernel {
		return Refuse(m, 0, "an OpenCL kernel", "")
	}
	m.Sections[ir.EntryPoints] = append(m.Sections[ir.EntryPoints][:0], entry.Inst)
	m.Sections[ir.ExecutionModes] = slices.DeleteFunc(m.Sections[ir.ExecutionModes], func(id ir.ID) bool { return m.Arg(id, 0) != entry.Function })
	m.Ungroup()
	m.TakeLines()
	opt.DropDebugInfo(m)
	m.Strays = nil
	if copiesMemory := shortenCopies(m); copiesMemory {
		expandMemoryCopies(m)
	}
	return nil
}
