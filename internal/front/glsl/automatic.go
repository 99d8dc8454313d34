package glsl

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// stated says which of a variable's numbers its source gives.
type stated struct{ binding, location bool }

// noteStatedNumbers must run before packages relax and emit add the numbers that they choose.
func (f *Frontend) noteStatedNumbers() {
	f.stated = ir.Zeroed(f.stated, len(f.checked.Variables))
	for _, v := range f.checked.Globals {
		f.stated[v.Index] = stated{v.Layout.Has(types.Binding), !f.checked.NeedsLocation(v)}
	}
}

// automaticNumbers returns the Binding and Location decorations that the source does not account for.
func (f *Frontend) automaticNumbers(m *ir.Module) (decorations []ir.ID) {
	index := ir.NewIndex(m)
	for _, v := range f.checked.Globals {
		id := f.emitter.GlobalID(v)
		if id == 0 {
			continue
		}
		given := f.statedFor(v)
		for d := range index.Decorations(id) {
			if d.Kind == grammar.DecorationBinding && !given.binding || d.Kind == grammar.DecorationLocation && !given.location {
				decorations = append(decorations, d.Inst)
			}
		}
	}
	return decorations
}

// statedFor also knows the variables that package relax has added. Of those, only the buffers
// that stand for atomic counters have their number from the source.
func (f *Frontend) statedFor(v *program.Variable) stated {
	if int(v.Index) < len(f.stated) {
		return f.stated[v.Index]
	}
	return stated{binding: v.Storage == types.Buffer}
}
