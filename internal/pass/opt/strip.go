package opt

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func isOldDebugSet(name string) bool { return name == "DebugInfo" || name == "OpenCL.DebugInfo.100" }

// IsDebugSet reports whether the extended set of that name is for debuggers, in any of its versions.
func IsDebugSet(name string) bool {
	return isOldDebugSet(name) || grammar.FindExtSet(name).IsDebugInfo()
}

// DropDebugInfo removes the extended instructions that describe variables, types and scopes to
// a debugger. The lines that they give become positions, and it reports whether there were any.
func DropDebugInfo(m *ir.Module) (hadLines bool) {
	if m.Locator == nil && slices.ContainsFunc(m.Sections[ir.Imports], func(set ir.ID) bool { return m.ExtSet(set).IsDebugInfo() }) {
		for _, f := range m.Functions {
			for _, block := range f.Blocks {
				hadLines = keepDebugLines(m, block.Insts) || hadLines
			}
		}
	}
	dropSets(m, IsDebugSet)
	return hadLines
}

func keepDebugLines(m *ir.Module, insts []ir.ID) (found bool) {
	var pos diag.Pos
	for _, id := range insts {
		switch op, _ := m.DebugOp(id); {
		case op == grammar.ShaderDebugLine:
			file := m.Arg(m.Arg(id, 2), 2)
			if line, ok := m.ConstBits(m.Arg(id, debugLineStart)); ok && int(file) < m.Len() && m.Op(file) == grammar.OpString {
				pos, found = diag.Pos(m.NewInst(grammar.OpLine, 0, file, ir.Word(line), 0)), true
			}
		case op == grammar.ShaderDebugNoLine:
			pos = 0
		case pos != 0:
			m.SetPos(id, pos)
		}
	}
	return found
}

// dropSets removes the imports of the chosen extended sets with their instructions, and the
// non-semantic instructions of other sets that refer to those.
func dropSets(m *ir.Module, chosen func(name string) bool) {
	var gone []bool
	for _, set := range m.Sections[ir.Imports] {
		if chosen(m.Text(set, 0)) {
			if gone == nil {
				gone = make([]bool, m.Len())
			}
			gone[set] = true
		}
	}
	if gone == nil {
		return
	}
	for id := range m.All() {
		if op := m.Op(id); op == grammar.OpExtInst || op == grammar.OpExtInstWithForwardRefsKHR {
			for _, operand := range m.Refs(id) {
				gone[id] = gone[id] || gone[operand]
			}
		}
	}
	isGone := func(id ir.ID) bool { return gone[id] }
	for _, section := range [...]ir.Section{ir.Imports, ir.Globals} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], isGone)
	}
	for _, section := range [...]ir.Section{ir.Names, ir.Annotations} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool { return gone[m.Target(id)] })
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, isGone)
		}
	}
	deleteStrays(m, isGone)
	if !slices.ContainsFunc(m.Sections[ir.Imports], func(set ir.ID) bool { return grammar.IsNonSemantic(m.Text(set, 0)) }) {
		dropExtensions(m, "SPV_KHR_non_semantic_info", "SPV_KHR_relaxed_extended_instruction")
	}
	m.Reintern()
}

func deleteStrays(m *ir.Module, chosen func(ir.ID) bool) {
	for before, strays := range m.Strays {
		if m.Strays[before] = slices.DeleteFunc(strays, chosen); len(m.Strays[before]) == 0 {
			delete(m.Strays, before)
		}
	}
}

func dropExtensions(m *ir.Module, names ...string) {
	m.Sections[ir.Extensions] = slices.DeleteFunc(m.Sections[ir.Extensions], func(id ir.ID) bool {
		return m.Op(id) == grammar.OpExtension && slices.Contains(names, m.Text(id, 0))
	})
}

// strip removes source text and debug information.
func strip(m *ir.Module) {
	dropSets(m, IsDebugSet)
	m.Sections[ir.Processes] = nil
	m.Sections[ir.Sources] = slices.DeleteFunc(m.Sections[ir.Sources], func(id ir.ID) bool { return m.Op(id) != grammar.OpString })
	names := m.Sections[ir.Names]
	m.Sections[ir.Names] = nil
	used := make([]bool, m.Len())
	for id := range m.All() {
		for _, ref := range m.Refs(id) {
			used[ref] = true
		}
	}
	// Strings that code uses, as printf does, stay.
	m.Sections[ir.Names], m.Sections[ir.Sources] = names, slices.DeleteFunc(m.Sections[ir.Sources], func(id ir.ID) bool { return !used[id] })
}

// stripNonSemantic removes what is there for other tools than the driver.
func stripNonSemantic(m *ir.Module) {
	m.Ungroup()
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		at := 1
		if strings.HasPrefix(m.Op(id).String(), "OpMember") {
			at = 2
		}
		kind := grammar.Decoration(m.Arg(id, at))
		return kind == grammar.DecorationUserSemantic || kind == grammar.DecorationUserTypeGOOGLE || kind == grammar.DecorationCounterBuffer
	})
	dropExtensions(m, "SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_user_type", "SPV_KHR_non_semantic_info")
	if !slices.ContainsFunc(m.Sections[ir.Annotations], func(id ir.ID) bool { return strings.HasSuffix(m.Op(id).String(), "String") }) {
		dropExtensions(m, "SPV_GOOGLE_decorate_string")
	}
	dropSets(m, grammar.IsNonSemantic)
	m.Reintern()
}
