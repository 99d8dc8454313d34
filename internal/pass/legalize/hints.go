package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// DropHints removes what a consumer may ignore: assumptions, and such as debugPrintfEXT, which only Vulkan's layers print.
func DropHints(m *ir.Module) {
	if !m.Declares(grammar.CapabilityExpectAssumeKHR) && !slices.ContainsFunc(m.Sections[ir.Imports], func(set ir.ID) bool { return !m.ExtSet(set).IsGLSL() }) {
		return
	}
	isHint := func(id ir.ID) bool {
		if m.Op(id) == grammar.OpExpectKHR {
			m.Define(id, grammar.OpCopyObject, m.Type(id), m.Arg(id, 0))
		}
		return m.Op(id) == grammar.OpAssumeTrueKHR ||
			m.Op(id) == grammar.OpExtInst && !m.ExtSet(m.Arg(id, 0)).IsGLSL() && grammar.IsNonSemantic(m.Text(m.Arg(id, 0), 0))
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, isHint)
		}
	}
}
