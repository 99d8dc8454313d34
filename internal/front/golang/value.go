package golang

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// value is the result of an expression.
//
// Data is either in hand, as id, or still in memory, at a place. For a type that refers, the
// place is what it refers to: the pointee, the array under a slice, or the resource.
type value struct {
	t      *typ
	id     ir.ID
	place  *place
	window *window // of a slice; nil if it is the whole array
}

// window is the part of an array that a slice covers, in int32 values.
type window struct{ offset, length, capacity ir.ID }

// place is a variable or a part of one.
type place struct {
	root *root
	path []step
	t    *typ // as the variable holds it
}

// step selects a member of a struct or a vector or, if index is not zero, an element.
type step struct {
	member int
	index  ir.ID
}

// root is a variable, or a struct that exists only at compile time and whose fields are variables.
type root struct {
	serial   int
	name     string
	pos      token.Pos
	id       ir.ID
	class    grammar.StorageClass
	t        *typ
	readOnly string // why it cannot be changed, if it cannot
	// writeOnly is set for an image that cannot be read.
	writeOnly bool

	field        func(index int, pos token.Pos) value // set for a struct of resources or built-ins
	holdsStorage bool                                 // such a struct has writable fields, which a copy would not share
}

func (c *compiler) newRoot(r root) *root {
	c.rootCount++
	r.serial = c.rootCount
	return &r
}

func (r *root) isLocal() bool { return r.class == grammar.StorageClassFunction }

func (r *root) whole() *place { return &place{root: r, t: r.t} }

func (p *place) then(s step, t *typ) *place { return &place{p.root, append(slices.Clip(p.path), s), t} }

// local returns a new variable, whose contents are undefined.
func (f *function) local(t *typ, name string, pos token.Pos) value {
	r := f.newRoot(root{name: name, pos: pos, class: grammar.StorageClassFunction, t: t})
	if t.id != 0 {
		r.id = f.b.Local(t.id)
	}
	return value{t: t, place: r.whole()}
}

// inMemory returns v if it has a place, and otherwise a copy that has.
func (f *function) inMemory(v value, pos token.Pos) value {
	if v.place != nil {
		return v
	}
	temporary := f.local(v.t, "a temporary value", pos)
	f.write(temporary.place, v)
	return temporary
}

// pointer returns the IR pointer to a place.
func (f *function) pointer(p *place) ir.ID {
	if len(p.path) == 0 {
		return p.root.id
	}
	operands := append(make([]ir.ID, 0, 8), p.root.id)
	for _, s := range p.path {
		if s.index == 0 {
			s.index = f.m.ConstInt(int32(s.member))
		}
		operands = append(operands, s.index)
	}
	return f.b.Emit(grammar.OpAccessChain, f.m.Pointer(p.root.class, p.t.id), operands...)
}

// as returns data in the IR form of the type t, which has the same structure as its own.
func (f *function) as(v value, t *typ) ir.ID {
	switch {
	case t.id == 0:
		return 0
	case v.place != nil && v.place.root.field != nil:
		return f.assemble(t, func(i int, part *typ) ir.ID { return f.as(v.place.root.field(i, 0), part) })
	case needsLoop(v, t):
		result := f.local(t, "", 0)
		f.write(result.place, v)
		return f.load(result)
	case v.place != nil:
		return f.reshape(f.b.Load(f.pointer(v.place)), v.place.t, t)
	}
	return f.reshape(v.id, v.t, t)
}

// unrollLimit is the most scalars in an array that is converted or compared without a loop.
const unrollLimit = 64

func needsLoop(v value, t *typ) bool {
	held := v.t
	if v.place != nil {
		held = v.place.t
	}
	return held.id != t.id && v.t.hasArray && v.t.scalars > unrollLimit
}

func (f *function) load(v value) ir.ID { return f.as(v, v.t) }

// settle converts v to a type that it is assignable to, and reads it now, before memory changes.
func (f *function) settle(v value, t *typ, pos token.Pos) value {
	if !t.refers {
		return value{t: t, id: f.as(v, t)}
	}
	if t.kind == kindStruct && v.place.root.holdsStorage {
		f.fail(pos, "this would copy the buffers that %s holds; use a pointer to it", f.spell(t.source))
	}
	v.t = t
	return v
}

func (f *function) write(p *place, v value) {
	switch target := (value{t: p.t, place: p}); {
	case p.t.id == 0:
	case !needsLoop(v, p.t):
		id := f.as(v, p.t)
		f.b.Store(f.pointer(p), id)
	case p.t.kind == kindArray:
		v = f.inMemory(v, 0)
		f.repeat(f.length(v), func(i ir.ID) { f.write(f.element(target, i, 0).place, f.element(v, i, 0)) })
	default:
		for i, field := range p.t.fields {
			if field.exists() {
				f.write(f.field(target, i, 0).place, f.field(v, i, 0))
			}
		}
	}
}

func (c *compiler) zero(t *typ, pos token.Pos) value {
	switch {
	case t.refers:
		c.refuseToStore(t, pos)
	case t.id == 0:
		return value{t: t}
	case t.kind <= kindFloat:
		return value{t: t, id: c.m.Const(t.id, 0)}
	}
	return value{t: t, id: c.m.Null(t.id)}
}

func (c *compiler) refuseToStore(t *typ, pos token.Pos) {
	c.fail(pos, "%s would store a pointer, a slice or a resource, which a device cannot; "+
		"pass those as parameters, or store an index", c.spell(t.source))
}

// assemble makes a struct or a vector from its fields.
func (f *function) assemble(t *typ, field func(index int, t *typ) ir.ID) ir.ID {
	var parts []ir.ID
	for i, each := range t.fields {
		if each.exists() {
			parts = append(parts, field(i, each.t))
		}
	}
	return build.Composite(f.b, t.id, parts...)
}

// reshape converts between two types that differ only in their names or their layout.
func (f *function) reshape(id ir.ID, from, to *typ) ir.ID {
	if from.id == to.id {
		return id
	}
	fromParts, toParts := from.parts(), to.parts()
	parts := make([]ir.ID, len(toParts))
	for i := range parts {
		parts[i] = f.reshape(build.Part(f.b, id, i), fromParts[i], toParts[i])
	}
	return build.Composite(f.b, to.id, parts...)
}

// dereference returns what v points to or, if it is no pointer, v.
func (f *function) dereference(v value, pos token.Pos) value {
	if v.t.kind != kindPointer {
		return v
	}
	if v.t.elem.kind == kindPointer || v.t.elem.kind == kindSlice {
		f.refuseToStore(v.t, pos)
	}
	return value{t: v.t.elem, place: v.place}
}

func (f *function) address(v value, pos token.Pos) value {
	pointer := f.lookUp(types.NewPointer(v.t.source))
	if v.t.kind == kindPointer || v.t.kind == kindSlice {
		f.refuseToStore(pointer, pos)
	}
	if v.place == nil {
		v = f.inMemory(v, pos)
		v.place.root.readOnly = "is a specialization constant"
	}
	return value{t: pointer, place: v.place}
}

// field selects a field of a struct or a vector, or of one that v points to.
func (f *function) field(v value, index int, pos token.Pos) value {
	v = f.dereference(v, pos)
	own := v.t.fields[index]
	switch {
	case v.place != nil && v.place.root.field != nil:
		return v.place.root.field(index, pos)
	case !own.exists():
		return f.local(own.t, "an empty field", pos)
	case v.place != nil:
		return value{t: own.t, place: v.place.then(step{member: own.member}, v.place.t.fields[index].t)}
	}
	return value{t: own.t, id: build.Part(f.b, v.id, own.member)}
}
