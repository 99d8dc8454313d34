package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// debugValues makes the DebugValue instructions that tell a debugger what a promoted variable holds.
type debugValues struct {
	*debugInfo
	declares map[declared][]ir.ID
}

// declared names a variable in one inlined call. Several calls may know one variable as their parameter.
type declared struct{ variable, inlinedAt ir.ID }

// These bound the debug instructions for one store, and the search for them.
const (
	maxNames     = 4
	maxCallDepth = 16
)

// find lists the declarations of the variables that are chosen for promotion.
func (d *debugValues) find(e *editor) {
	if d.debugInfo, d.declares = &e.debug, nil; d.set == 0 {
		return
	}
	m := e.m
	d.declares = map[declared][]ir.ID{}
	for _, block := range e.f.Blocks {
		for _, id := range block.Insts {
			if !d.declaresChosen(id, &e.variables) {
				continue
			}
			key := declared{m.Arg(id, debugOperand), d.placeOf(id).inlinedAt}
			repeats := func(other ir.ID) bool { return slices.Equal(m.Args(other), m.Args(id)) } // as after unrolling
			if list := d.declares[key]; len(list) < maxNames && !slices.ContainsFunc(list, repeats) {
				d.declares[key] = append(list, id)
			}
		}
	}
}

// declaresChosen reports whether an instruction is the DebugDeclare of a variable that a pass has chosen.
func (d *debugInfo) declaresChosen(id ir.ID, variables *variableScan) bool {
	operand := d.m.Arg(id, debugOperand)
	return d.isOp(id, grammar.ShaderDebugDeclare) && d.m.Op(operand) == grammar.OpVariable && variables.chosen(operand) != nil
}

// appendValues appends a DebugValue for each name that the variable has in the calls
// that are active at an instruction. The path leads to the part that gets the value.
func (d *debugValues) appendValues(list []ir.ID, at, variable, value ir.ID, path []ir.Word) []ir.ID {
	if len(d.declares) == 0 {
		return list
	}
	here := d.placeOf(at)
	for call, depth := here.inlinedAt, 0; ; depth++ {
		for _, declare := range d.declares[declared{variable, call}] {
			id, p := d.withIndexes(declare, grammar.ShaderDebugValue, value, path...), d.placeOf(declare)
			d.setPlace(id, place{here.pos, here.line, p.scope, p.inlinedAt})
			list = append(list, id)
		}
		if call == 0 {
			return list
		}
		if call = d.m.Arg(call, debugInlinedIn); depth == maxCallDepth {
			call = 0
		}
	}
}
