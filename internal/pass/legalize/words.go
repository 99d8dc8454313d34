package legalize

import (
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/ir"
)

// BuffersToWords declares buffers as arrays of words over the same bytes, for a layout that a language cannot state.
func BuffersToWords(m *ir.Module, variables []ir.ID) error {
	groups := make([][]ir.ID, len(variables))
	for i := range variables {
		groups[i] = variables[i : i+1]
	}
	return ViewsToWords(m, groups)
}

// ViewsToWords is BuffersToWords for groups of variables that share a binding. Each group becomes its first variable.
func ViewsToWords(m *ir.Module, groups [][]ir.ID) error {
	if len(groups) == 0 {
		return nil
	}
	if err := lower.ToWords(m, groups); err != nil {
		return asUnsupported(m, err)
	}
	edit(m).finish()
	return nil
}
