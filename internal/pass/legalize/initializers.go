package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// StoreInitializers takes the initializers from the chosen global variables, and has the entry point store them first.
func StoreInitializers(m *ir.Module, chosen func(variable ir.ID) bool) error {
	var variables []ir.ID
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable && m.Arg(id, 1) != 0 && chosen(id) {
			variables = append(variables, id)
		}
	}
	if len(variables) == 0 {
		return nil
	}
	if model := EntryOf(m).Model; model == grammar.ExecutionModelTessellationControl || model == grammar.ExecutionModelMeshEXT {
		if at := slices.IndexFunc(variables, func(id ir.ID) bool { return isStageVariable(m, id) }); at >= 0 {
			return Refuse(m, variables[at], "an initializer for an output that invocations share", "")
		}
	}
	lower.StoreInitializers(m, variables)
	return nil
}
