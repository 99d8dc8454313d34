package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// debugInfo carries NonSemantic.Shader.DebugInfo through the passes, without changing what they do.
//
// Scopes and lines are taken out of the blocks. Until they are put back, an instruction's position
// is an index into places, and so follows it wherever it is moved or copied. Only DebugDeclare and
// DebugValue stay in the blocks. They keep nothing alive: when an operand goes, OpUndef takes its place.
type debugInfo struct {
	m         *ir.Module
	set, void ir.ID // the import, or zero if the module has no debug information; the instructions' type
	budget    int   // for copies of debug instructions, and for records of inlining

	places      []place
	positions   map[place]diag.Pos
	lines       map[[5]ir.ID]ir.ID // one DebugLine for each list of operands
	definitions map[ir.ID]ir.ID    // by function: its DebugFunctionDefinition
	globals     map[ir.ID]ir.ID    // by global variable: its DebugGlobalVariable
}

// place says where in the source an instruction comes from.
type place struct {
	pos                    diag.Pos // what the instruction had as its position
	line, scope, inlinedAt ir.ID    // a DebugLine, and the operands of a DebugScope
}

// Operands of debug instructions, counted as by Module.Arg.
const (
	debugLocal      = 2 // of DebugDeclare and DebugValue
	debugOperand    = 3 // their variable or value; an expression and indexes follow
	debugLineStart  = 3 // of DebugLine
	debugInlinedIn  = 4 // of DebugInlinedAt: the next one out
	debugGlobalData = 9 // of DebugGlobalVariable: the variable
)

// is reports whether an instruction is one of debug information.
func (d *debugInfo) is(id ir.ID) bool { return d.set != 0 && d.m.IsDebugInfo(id) }

func (d *debugInfo) count(insts []ir.ID) (n int) {
	for i := 0; d.set != 0 && i < len(insts); i++ {
		if d.m.IsDebugInfo(insts[i]) {
			n++
		}
	}
	return n
}

func (d *debugInfo) isOp(id ir.ID, op grammar.ExtOp) bool {
	return d.is(id) && grammar.ExtOp(d.m.Arg(id, 1)) == op
}

func (d *debugInfo) newInst(m *ir.Module, op grammar.ExtOp, args ...ir.Word) ir.ID {
	return m.NewInst(grammar.OpExtInst, d.void, append([]ir.Word{d.set, ir.Word(op)}, args...)...)
}

func (d *debugInfo) placeOf(id ir.ID) place { return d.places[d.m.Pos(id)] }

func (d *debugInfo) setPlace(id ir.ID, p place) {
	pos, known := d.positions[p]
	if !known {
		pos = diag.Pos(len(d.places))
		d.places, d.positions[p] = append(d.places, p), pos
	}
	d.m.SetPos(id, pos)
}

// take starts on a module. The older debug sets, which no shader debugger reads, are dropped.
func (d *debugInfo) take(m *ir.Module) {
	*d = debugInfo{m: m}
	if !slices.ContainsFunc(m.Sections[ir.Imports], func(set ir.ID) bool { return !m.ExtSet(set).IsGLSL() }) {
		return
	}
	dropSets(m, isOldDebugSet)
	first := slices.IndexFunc(m.Sections[ir.Globals], m.IsDebugInfo)
	if first < 0 {
		dropSets(m, IsDebugSet) // with no sources or scopes, what is in the blocks says nothing
		return
	}
	id := m.Sections[ir.Globals][first]
	d.set, d.void, d.budget = m.Arg(id, 0), m.Type(id), baseBudget+4*m.Len()
	d.places, d.positions = []place{{}}, map[place]diag.Pos{{}: 0}
	d.lines, d.definitions, d.globals = map[[5]ir.ID]ir.ID{}, map[ir.ID]ir.ID{}, map[ir.ID]ir.ID{}
	deleteStrays(m, d.is)
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) == grammar.OpVariable { // which may become a local
			d.setPlace(id, place{pos: m.Pos(id)})
		} else if d.isOp(id, grammar.ShaderDebugGlobalVariable) {
			d.globals[m.Arg(id, debugGlobalData)] = id
		}
	}
	for _, f := range m.Functions {
		d.setPlace(f.ID, place{pos: m.Pos(f.ID)})
		for b := range f.Blocks {
			d.takeBlock(f, &f.Blocks[b])
		}
	}
}

func (d *debugInfo) takeBlock(f *ir.Function, block *ir.Block) {
	m := d.m
	var leading, code []ir.ID // the passes expect nothing among the phis or variables
	var at place
	for _, id := range block.Insts {
		at.pos = m.Pos(id)
		switch op, isDebug := m.DebugOp(id); {
		case m.Op(id) == grammar.OpPhi || m.Op(id) == grammar.OpVariable:
			d.setPlace(id, at)
			leading = append(leading, id)
		case !isDebug || op == grammar.ShaderDebugDeclare || op == grammar.ShaderDebugValue:
			d.setPlace(id, at)
			code = append(code, id)
		case op == grammar.ShaderDebugScope:
			at.scope, at.inlinedAt = m.Arg(id, 2), m.Arg(id, 3)
		case op == grammar.ShaderDebugNoScope:
			at.scope, at.inlinedAt = 0, 0
		case op == grammar.ShaderDebugNoLine:
			at.line = 0
		case op == grammar.ShaderDebugLine:
			operands := [5]ir.ID(m.Args(id)[2:])
			if d.lines[operands] == 0 {
				d.lines[operands] = id
			}
			at.line = d.lines[operands]
		case op == grammar.ShaderDebugFunctionDefinition:
			d.definitions[f.ID] = id
			d.setPlace(id, at)
			d.setPlace(f.ID, place{d.placeOf(f.ID).pos, at.line, m.Arg(id, 2), 0})
		}
	}
	// A phi is in the scope of the code after it, which is where a new DebugValue for it belongs.
	for _, id := range leading {
		if p, next := d.placeOf(id), d.placeOf(code[0]); p.scope == 0 {
			d.setPlace(id, place{p.pos, next.line, next.scope, next.inlinedAt})
		}
	}
	block.Insts = append(append(block.Insts[:0], leading...), code...)
}

// forget puts OpUndef in the place of those operands of a DebugDeclare or DebugValue that are gone.
func (d *debugInfo) forget(id ir.ID, gone func(operand ir.ID) bool) {
	for n := debugOperand; n < len(d.m.Args(id)); n++ {
		if operand := d.m.Arg(id, n); gone(operand) {
			undef := d.m.Undef(d.m.Type(operand))
			d.m.Args(id)[n] = undef
		}
	}
}

// payForCopy charges for the debug instructions in blocks that are about to be copied.
// Once the budget is spent, the blocks lose them instead.
func (d *debugInfo) payForCopy(blocks []ir.Block) {
	for b := 0; d.set != 0 && b < len(blocks); b++ {
		if d.budget -= d.count(blocks[b].Insts); d.budget < 0 {
			blocks[b].Insts = slices.DeleteFunc(blocks[b].Insts, d.is)
		}
	}
}

// inlined notes that a copy of a callee's body stands for a call.
func (d *debugInfo) inlined(call ir.ID, body []ir.Block) {
	if d.set == 0 {
		return
	}
	site, chains := d.placeOf(call), map[ir.ID]ir.ID{}
	if site.scope != 0 {
		line := d.m.Arg(site.line, debugLineStart)
		if line == 0 {
			line = d.m.ConstUint(0)
		}
		chains[0] = d.newInlinedAt(line, site.scope, site.inlinedAt)
	}
	for _, block := range body {
		for _, id := range block.Insts {
			switch p := d.placeOf(id); {
			case p.scope == 0 || d.budget < 0:
				d.setPlace(id, place{p.pos, site.line, site.scope, site.inlinedAt})
			case site.scope != 0:
				p.inlinedAt = d.extend(p.inlinedAt, chains)
				d.setPlace(id, p)
			}
		}
	}
}

// extend returns a chain of DebugInlinedAt like the given one, but which goes on to chains[0].
func (d *debugInfo) extend(chain ir.ID, chains map[ir.ID]ir.ID) ir.ID {
	var missing []ir.ID
	for at := chain; chains[at] == 0; at = d.m.Arg(at, debugInlinedIn) {
		missing = append(missing, at)
	}
	for _, at := range slices.Backward(missing) {
		chains[at] = d.newInlinedAt(d.m.Arg(at, 2), d.m.Arg(at, 3), chains[d.m.Arg(at, debugInlinedIn)])
	}
	return chains[chain]
}

func (d *debugInfo) newInlinedAt(line, scope, outer ir.ID) ir.ID {
	d.budget--
	if outer == 0 {
		return d.newInst(d.m, grammar.ShaderDebugInlinedAt, line, scope)
	}
	return d.newInst(d.m, grammar.ShaderDebugInlinedAt, line, scope, outer)
}

// withIndexes returns a copy of a DebugDeclare, as op, that is about a part of what it declared.
func (d *debugInfo) withIndexes(declare ir.ID, op grammar.ExtOp, operand ir.ID, path ...ir.Word) ir.ID {
	args := slices.Clone(d.m.Args(declare)[2:])
	args[debugOperand-2] = operand
	for _, index := range path {
		args = append(args, d.m.ConstUint(uint32(index)))
	}
	id := d.newInst(d.m, op, args...)
	d.m.SetPos(id, d.m.Pos(declare))
	return id
}

// declareLocalized returns a DebugDeclare for a local variable of f that stands for a global one, or zero.
func (d *debugInfo) declareLocalized(f *ir.Function, global, local ir.ID) ir.ID {
	m, described := d.m, d.globals[global]
	if described == 0 || d.definitions[f.ID] == 0 {
		return 0
	}
	const isLocal = 1 << 2 // FlagIsLocal
	nameToColumn := slices.Clone(m.Args(described)[2:7])
	variable := d.newInst(m, grammar.ShaderDebugLocalVariable, append(nameToColumn, d.placeOf(f.ID).scope, m.ConstUint(isLocal))...)
	expression := d.newInst(m, grammar.ShaderDebugExpression)
	m.Sections[ir.Globals] = append(m.Sections[ir.Globals], variable, expression)
	declare := d.newInst(m, grammar.ShaderDebugDeclare, variable, local, expression)
	m.SetPos(declare, m.Pos(f.ID))
	return declare
}
