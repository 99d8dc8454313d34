package legalize

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// builtInInputs finds a module's built-in input variables, and adds those that a pass needs.
type builtInInputs struct {
	e         *editor
	variables map[grammar.BuiltIn]ir.ID
}

func (e *editor) builtInInputs() builtInInputs {
	b := builtInInputs{e, map[grammar.BuiltIn]ir.ID{}}
	for _, id := range e.Sections[ir.Globals] {
		if builtIn, found := e.index.Value(id, grammar.DecorationBuiltIn); found && e.StorageClass(e.Type(id)) == grammar.StorageClassInput {
			b.variables[grammar.BuiltIn(builtIn)] = id
		}
	}
	return b
}

// load has an editor, which may be building another function, read a built-in as a value of the type.
func (b builtInInputs) load(e *editor, builtIn grammar.BuiltIn, typ ir.ID) ir.ID {
	if b.variables[builtIn] == 0 {
		id := b.e.global(grammar.StorageClassInput, typ, "gl_"+builtIn.String())
		b.e.Decorate(id, grammar.DecorationBuiltIn, ir.Word(builtIn))
		if b.e.IsInt(typ) && EntryOf(b.e.Module).Model == grammar.ExecutionModelFragment {
			b.e.Decorate(id, grammar.DecorationFlat)
		}
		b.variables[builtIn] = id
	}
	return e.Bitcast(typ, e.Load(b.variables[builtIn]))
}
