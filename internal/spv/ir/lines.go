package ir

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// TakeLines removes every OpLine and OpNoLine, and reports whether there was one.
// Instructions keep their positions, from which PutLines makes the marks again.
func (m *Module) TakeLines() (found bool) {
	take := func(list []ID) []ID {
		for _, id := range list {
			if IsLine(m.Op(id)) {
				found = true
				return slices.DeleteFunc(list, func(id ID) bool { return IsLine(m.Op(id)) })
			}
		}
		return list
	}
	m.Sections[Globals] = take(m.Sections[Globals])
	for _, f := range m.Functions {
		for i := range f.Blocks {
			f.Blocks[i].Insts = take(f.Blocks[i].Insts)
		}
	}
	for before, strays := range m.Strays {
		if m.Strays[before] = take(strays); len(m.Strays[before]) == 0 {
			delete(m.Strays, before)
		}
	}
	if len(m.Strays) == 0 {
		m.Strays = nil
	}
	return found
}

// PutLines marks each change of source line among the global variables and in function
// bodies. The module must have no marks yet.
func (m *Module) PutLines() {
	w := lineWriter{m: m}
	globals := w.mark(m.Sections[Globals], true)
	if w.current != (lineMark{}) {
		globals = append(globals, m.NewInst(grammar.OpNoLine, 0))
	}
	m.Sections[Globals] = globals
	for _, f := range m.Functions {
		for i := range f.Blocks {
			w.current = lineMark{} // a mark ends with its block
			f.Blocks[i].Insts = w.mark(f.Blocks[i].Insts, false)
		}
	}
}

// lineMark holds the operands of an OpLine: a file, a line and a column. Zero is no line.
type lineMark [3]Word

type lineWriter struct {
	m       *Module
	current lineMark
	file    string // the last file named, and its OpString
	fileID  ID
}

func (w *lineWriter) mark(list []ID, onlyVariables bool) []ID {
	m := w.m
	marked := make([]ID, 0, len(list)+len(list)/2)
	afterMerge := false // nothing may part a merge instruction from its branch
	for _, id := range list {
		op, want := m.Op(id), lineMark{}
		if !onlyVariables || op == grammar.OpVariable {
			want = w.markOf(m.Pos(id))
		}
		switch {
		case afterMerge || want == w.current:
		case want == lineMark{}:
			marked = append(marked, m.NewInst(grammar.OpNoLine, 0))
		default:
			marked = append(marked, m.NewInst(grammar.OpLine, 0, want[:]...))
		}
		marked, w.current = append(marked, id), want
		afterMerge = op == grammar.OpSelectionMerge || op == grammar.OpLoopMerge
	}
	return marked
}

func (w *lineWriter) markOf(pos diag.Pos) lineMark {
	m := w.m
	if pos == 0 {
		return lineMark{}
	}
	if m.Locator == nil {
		if line := ID(pos); int(line) < m.Len() && m.Op(line) == grammar.OpLine {
			return lineMark(m.Args(line))
		}
		return lineMark{}
	}
	place := m.Locator.Locate(pos)
	if place.Line == 0 {
		return lineMark{}
	}
	if w.fileID == 0 || place.File != w.file {
		w.file, w.fileID = place.File, m.String(place.File)
	}
	return lineMark{w.fileID, Word(place.Line)} // no column, or every instruction would need a mark
}
