package opt

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// From NonSemantic.Shader.DebugInfo.100.
const (
	shaderDebugInfo = "NonSemantic.Shader.DebugInfo."
	debugLine       = 103
	debugNoLine     = 104
)

// DropDebugInfo removes the extended instructions that describe variables, types and scopes to
// a debugger, since the passes would falsify them. The lines that they give become positions,
// and it reports whether there were any.
func DropDebugInfo(m *ir.Module) (hadLines bool) {
	for i := len(m.Sections[ir.Imports]) - 1; i >= 0; i-- {
		set := m.Sections[ir.Imports][i]
		if known := m.ExtSet(set); known != nil && known.Name == grammar.SetGLSL {
			continue
		}
		name := m.Text(set, 0)
		if strings.HasPrefix(name, shaderDebugInfo) && m.Locator == nil {
			hadLines = keepDebugLines(m, set) || hadLines
		}
		if strings.HasPrefix(name, shaderDebugInfo) || name == "DebugInfo" || name == "OpenCL.DebugInfo.100" {
			dropSet(m, set)
			m.Sections[ir.Imports] = slices.Delete(m.Sections[ir.Imports], i, i+1)
		}
	}
	return hadLines
}

func isOfSet(m *ir.Module, id, set ir.ID) bool {
	return (m.Op(id) == grammar.OpExtInst || m.Op(id) == grammar.OpExtInstWithForwardRefsKHR) && m.Arg(id, 0) == set
}

func keepDebugLines(m *ir.Module, set ir.ID) (found bool) {
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			var pos diag.Pos
			for _, id := range block.Insts {
				switch ours := isOfSet(m, id, set); {
				case ours && m.Arg(id, 1) == debugLine:
					file := m.Arg(m.Arg(id, 2), 2)
					if line, ok := m.ConstBits(m.Arg(id, 3)); ok && m.Op(file) == grammar.OpString {
						pos, found = diag.Pos(m.NewInst(grammar.OpLine, 0, file, ir.Word(line), 0)), true
					}
				case ours && m.Arg(id, 1) == debugNoLine:
					pos = 0
				case pos != 0:
					m.SetPos(id, pos)
				}
			}
		}
	}
	return found
}

func dropSet(m *ir.Module, set ir.ID) {
	ours := func(id ir.ID) bool { return isOfSet(m, id, set) }
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], ours)
	m.Sections[ir.Names] = slices.DeleteFunc(m.Sections[ir.Names], func(id ir.ID) bool { return m.Arg(id, 0) == set || ours(m.Arg(id, 0)) })
	for _, f := range m.Functions {
		for b := range f.Blocks {
			f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, ours)
		}
	}
	for before, strays := range m.Strays {
		if m.Strays[before] = slices.DeleteFunc(strays, ours); len(m.Strays[before]) == 0 {
			delete(m.Strays, before)
		}
	}
}

// strip removes names and source text. Strings that code uses, as printf does, stay.
func strip(m *ir.Module) {
	sources := m.Sections[ir.Sources]
	m.Sections[ir.Names], m.Sections[ir.Processes], m.Sections[ir.Sources] = nil, nil, nil
	used := make([]bool, m.Len())
	for id := range m.All() {
		for _, ref := range m.Refs(id) {
			used[ref] = true
		}
	}
	m.Sections[ir.Sources] = slices.DeleteFunc(sources, func(id ir.ID) bool { return !used[id] })
}
