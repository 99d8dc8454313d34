package legalize

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Entry describes an entry point.
type Entry struct {
	Inst      ir.ID // the OpEntryPoint
	Model     grammar.ExecutionModel
	Function  ir.ID
	Name      string
	Interface []ir.ID // a copy
}

// EntryOf describes the module's first entry point: after PickEntry, its only one.
func EntryOf(m *ir.Module) Entry { return describeEntry(m, m.Sections[ir.EntryPoints][0]) }

func describeEntry(m *ir.Module, id ir.ID) Entry {
	args := m.Args(id)
	name, variables := ir.ReadText(args[2:])
	return Entry{id, grammar.ExecutionModel(args[0]), args[1], name, slices.Clone(variables)}
}

// SetInterface replaces the variables that the entry point lists.
func (e *Entry) SetInterface(m *ir.Module, variables []ir.ID) {
	head := ir.AppendText([]ir.Word{ir.Word(e.Model), e.Function}, e.Name)
	m.Define(e.Inst, grammar.OpEntryPoint, 0, append(head, variables...)...)
	e.Interface = variables
}

// Stage returns the file suffix of the entry point's stage.
func (e Entry) Stage() string {
	switch model := e.Model; {
	case model <= grammar.ExecutionModelGLCompute:
		return [...]string{"vert", "tesc", "tese", "geom", "frag", "comp"}[model]
	case model >= grammar.ExecutionModelRayGenerationKHR && model <= grammar.ExecutionModelCallableKHR:
		return [...]string{"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"}[model-grammar.ExecutionModelRayGenerationKHR]
	case model == grammar.ExecutionModelTaskEXT, model == grammar.ExecutionModelTaskNV:
		return "task"
	case model == grammar.ExecutionModelMeshEXT, model == grammar.ExecutionModelMeshNV:
		return "mesh"
	}
	return "kernel"
}

// PickEntry removes all entry points but one, with their execution modes. The name may be empty if
// there is just one, and "name:stage", such as "main:frag", tells apart those of one name.
// It also removes decoration groups, line marks and debug instructions. Instructions keep their positions.
func PickEntry(m *ir.Module, name string) error {
	var all []string
	var found []Entry
	for _, id := range m.Sections[ir.EntryPoints] {
		entry := describeEntry(m, id)
		full := entry.Name + ":" + entry.Stage()
		if all = append(all, full); name == "" || name == entry.Name || name == full {
			found = append(found, entry)
		}
	}
	switch {
	case len(all) == 0:
		return errors.New("the module has no entry point")
	case len(found) == 0:
		return fmt.Errorf("the module has no entry point named %q; it has %s", name, strings.Join(all, ", "))
	case len(found) > 1:
		return fmt.Errorf("the module has several entry points; choose one of %s", strings.Join(all, ", "))
	case found[0].Model == grammar.ExecutionModelKernel:
		return Refuse(m, 0, "an OpenCL kernel", "")
	}
	entry := found[0]
	m.Sections[ir.EntryPoints] = append(m.Sections[ir.EntryPoints][:0], entry.Inst)
	m.Sections[ir.ExecutionModes] = slices.DeleteFunc(m.Sections[ir.ExecutionModes], func(id ir.ID) bool { return m.Arg(id, 0) != entry.Function })
	m.Ungroup()
	m.TakeLines()
	opt.DropDebugInfo(m)
	m.Strays = nil
	return nil
}
