package legalize

import (
	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/spv/ir"
)

// BuffersToWords declares buffers as arrays of words over the same bytes, for a layout that a language cannot state.
func BuffersToWords(m *ir.Module, variables []ir.ID) error {
	if len(variables) == 0 {
		return nil
	}
	groups := make([][]ir.ID, len(variables))
	for i := range variables {
		groups[i] = variables[i : i+1]
	}
	if err := lower.ToWords(m, groups); err != nil {
		return asUnsupported(m, err)
	}
	edit(m).finish()
	return nil
}
