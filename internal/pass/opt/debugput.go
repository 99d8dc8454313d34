package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// debugWriter puts debug information back into the module, or a clone of it, once its code is final.
type debugWriter struct {
	*debugInfo
	mod    *module
	out    *ir.Module
	inUse  func(ir.ID) bool // by the code
	listed map[ir.ID]bool   // the DebugInlinedAt that are among the globals
}

// put undoes take. Debug information then names only the variables and types that are in use
// without it, so that it changes neither a module's interface nor its capabilities.
func (d *debugInfo) put(mod *module, out *ir.Module, inUse func(ir.ID) bool) {
	w := debugWriter{d, mod, out, inUse, map[ir.ID]bool{}}
	w.mendGlobals()
	for _, f := range out.Functions {
		if inUse(f.ID) {
			w.function(f)
		}
	}
}

func (w *debugWriter) mendGlobals() {
	m, none := w.out, ir.ID(0)
	globals := make([]ir.ID, 0, len(m.Sections[ir.Globals])+1)
	for _, id := range m.Sections[ir.Globals] {
		op, isDebug := m.DebugOp(id)
		switch data := m.Arg(id, debugGlobalData); {
		case m.Op(id) == grammar.OpVariable:
			m.SetPos(id, w.places[m.Pos(id)].pos)
		case !isDebug:
		case op == grammar.ShaderDebugInlinedAt:
			w.listed[id] = true
		case op == grammar.ShaderDebugGlobalVariable && !m.IsDebugInfo(data) && !w.inUse(data) && !w.canShow(data):
			if none == 0 {
				none = w.newInst(m, grammar.ShaderDebugInfoNone)
				globals = append(globals, none)
			}
			m.Args(id)[debugGlobalData] = none
		}
		globals = append(globals, id)
	}
	m.Sections[ir.Globals] = globals
}

// canShow reports whether a value is data, of a type that needs no capability which the code does not.
func (w *debugWriter) canShow(value ir.ID) bool {
	m, typ := w.out, w.out.Type(value)
	isPlain := (m.Width(typ) == 32 || m.IsBool(typ)) && m.Components(typ) <= 4 && m.Op(typ) != grammar.OpTypeVectorIdEXT
	isNarrow := m.Width(typ) == 8 || m.Width(typ) == 16 // a constant or OpUndef of these needs more than a load does
	return w.mod.isData(typ) && (w.inUse(typ) && (!isNarrow || w.inUse(value)) || isPlain)
}

// stillHolds reports whether a DebugDeclare or DebugValue has something to say.
func (w *debugWriter) stillHolds(id ir.ID) bool {
	m, operand := w.out, w.out.Arg(id, debugOperand)
	if slices.ContainsFunc(m.Args(id)[debugOperand+1:], func(index ir.ID) bool { return m.Op(index) == grammar.OpUndef }) {
		return false
	}
	if op := m.Op(operand); op == grammar.OpFunctionParameter || op == grammar.OpVariable && !w.mod.has(operand, global) {
		return true
	}
	m.Args(id)[1] = ir.Word(grammar.ShaderDebugValue) // a parameter that was declared may have become its argument
	return w.canShow(operand)
}

func (w *debugWriter) function(f *ir.Function) {
	for b := range f.Blocks {
		insts := f.Blocks[b].Insts
		if definition := w.definitions[f.ID]; b == 0 && definition != 0 {
			first := slices.IndexFunc(insts, func(id ir.ID) bool { return w.out.Op(id) != grammar.OpVariable })
			insts = slices.Insert(slices.Clip(insts), first, definition)
		}
		f.Blocks[b].Insts = w.block(insts)
	}
	w.out.SetPos(f.ID, w.places[w.out.Pos(f.ID)].pos)
}

// block returns the instructions with a mark at each change of scope or line.
func (w *debugWriter) block(insts []ir.ID) []ir.ID {
	m, marked := w.out, make([]ir.ID, 0, 2*len(insts))
	var current place
	afterMerge := false // nothing may part a merge instruction from its branch
	for _, id := range insts {
		if op, isDebug := m.DebugOp(id); isDebug && op != grammar.ShaderDebugFunctionDefinition && !w.stillHolds(id) {
			continue
		}
		op, at, first := m.Op(id), w.places[m.Pos(id)], len(marked)
		if op != grammar.OpPhi && op != grammar.OpVariable && !afterMerge {
			if at.scope != current.scope || at.inlinedAt != current.inlinedAt {
				marked = append(marked, w.scopeMark(at))
			}
			if at.line != current.line {
				marked = append(marked, w.lineMark(at))
			}
			current = at
		}
		marked, afterMerge = append(marked, id), op == grammar.OpSelectionMerge || op == grammar.OpLoopMerge
		for _, id := range marked[first:] {
			m.SetPos(id, at.pos)
		}
	}
	return marked
}

func (w *debugWriter) lineMark(at place) ir.ID {
	if at.line == 0 {
		return w.newInst(w.out, grammar.ShaderDebugNoLine)
	}
	return w.out.Copy(w.out, at.line)
}

func (w *debugWriter) scopeMark(at place) ir.ID {
	m := w.out
	switch {
	case at.scope == 0:
		return w.newInst(m, grammar.ShaderDebugNoScope)
	case at.inlinedAt == 0:
		return w.newInst(m, grammar.ShaderDebugScope, at.scope)
	}
	first := len(m.Sections[ir.Globals])
	for link := at.inlinedAt; link != 0 && !w.listed[link]; link = m.Arg(link, debugInlinedIn) {
		w.listed[link], m.Sections[ir.Globals] = true, append(m.Sections[ir.Globals], link)
	}
	slices.Reverse(m.Sections[ir.Globals][first:])
	return w.newInst(m, grammar.ShaderDebugScope, at.scope, at.inlinedAt)
}
