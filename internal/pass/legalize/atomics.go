package legalize

import (
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Declaration is a member of a struct type or, with ir.NoMember, a variable.
type Declaration struct {
	Owner  ir.ID
	Member int
}

// AtomicDeclarations returns the declarations, of numbers or arrays of them, that atomic instructions work on.
// It also lists the instructions that work on a component of a vector instead.
func AtomicDeclarations(m *ir.Module) (declarations map[Declaration]bool, onComponents []ir.ID) {
	declarations = map[Declaration]bool{}
	anyInst(m, func(id ir.ID) bool {
		if m.Op(id).Info().Class != grammar.ClassAtomic {
			return false
		}
		root, indexes := offsets.Path(m, m.Arg(id, 0))
		nearest, typ := Declaration{root, ir.NoMember}, m.Pointee(m.Type(root))
		for _, index := range indexes {
			n, _ := m.ConstBits(index)
			switch m.Op(typ) {
			case grammar.OpTypeStruct:
				nearest = Declaration{typ, int(n)}
			case grammar.OpTypeVector:
				onComponents = append(onComponents, id)
				return false
			}
			typ = m.Element(typ, int(n))
		}
		declarations[nearest] = true
		return false
	})
	return declarations, onComponents
}
