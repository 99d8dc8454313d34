package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A reference or a pointer is never a value of the module, since SPIR-V could not pass it to a
// function. It is a place: a variable and a path, which become an access chain at each use.

// place is a part of a variable.
type place struct {
	root       int32
	first, end int32 // its path in memory.steps
}

// root is a variable.
type root struct {
	variable ir.ID
	global   syntax.ID // zero for a local one
	typ      types.Type
	view     view
	raw      bool // it is a uniform buffer that is declared as words
}

// isWrapped reports whether the variable is a buffer whose contents are the one member of its block.
func (r *root) isWrapped() bool { return r.view != plain && r.typ.Kind() != types.Struct }

// step chooses a part: by an index that has yet to be clamped or, if that is zero, by a number.
type step struct {
	index  ir.ID
	number uint32
}

type sharedVariable struct {
	id     ir.ID
	seenBy grammar.MemorySemantics
}

type memory struct {
	// These three belong to the function that is being made.
	roots  []root
	steps  []step
	places []place

	shared     []sharedVariable        // the buffers and textures that are both read and written
	barriers   grammar.MemorySemantics // what the module's barriers name
	firstIndex ir.ID                   // the low bound of every index
}

func (m *memory) reset() { m.shared, m.barriers, m.firstIndex = m.shared[:0], 0, 0 }

func (m *memory) beginFunction() { m.roots, m.steps, m.places = m.roots[:0], m.steps[:0], m.places[:0] }

func (m *memory) addRoot(r root) int32 {
	m.roots = append(m.roots, r)
	return int32(len(m.roots) - 1)
}

func (m *memory) path(p place) []step { return m.steps[p.first:p.end] }

func (m *memory) extend(p place, s step) place {
	if end := int32(len(m.steps)); p.end != end {
		m.steps, p.first = append(m.steps, m.path(p)...), end
	}
	m.steps = append(m.steps, s)
	p.end = int32(len(m.steps))
	return p
}

func (e *Emitter) bindPlace(decl syntax.ID, p place) {
	e.bound[decl], e.memory.places = ir.ID(len(e.memory.places)), append(e.memory.places, p)
}

// whole returns the place of a variable that the host does not see.
func (e *Emitter) whole(variable ir.ID, t types.Type) place {
	return place{root: e.memory.addRoot(root{variable: variable, typ: t})}
}

// place evaluates a reference, a pointer or a handle.
func (e *Emitter) place(id syntax.ID) place {
	switch n := e.Node(id); n.Kind {
	case syntax.Ident:
		if e.Node(n.B).Flags&syntax.Global != 0 {
			return e.global(n.B)
		}
		return e.memory.places[e.bound[n.B]]
	case syntax.Select:
		return e.memory.extend(e.place(n.A), step{number: e.Info(id).Index})
	case syntax.Index:
		base := e.place(n.A)
		return e.memory.extend(base, e.step(id))
	default:
		return e.place(n.A)
	}
}

// step evaluates the index of an index expression.
func (e *Emitter) step(id syntax.ID) step {
	if subscript := e.Node(id).B; e.Info(subscript).Phase != program.Const {
		return step{index: e.value(subscript)}
	}
	return step{number: e.Info(id).Index}
}
