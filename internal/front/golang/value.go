package golang

import (
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// value is the result of an expression.
//
// Data is either in hand, as id, or still in memory, at a place. For a pointer, a slice or a
// resource, the place is what it refers to; one with no place is nil. See also reference.go.
type value struct {
	t      *typ
	id     ir.ID
	place  *place
	window *window // of a slice; nil if it is the whole array

	code    *callee // of a function
	parts   []value // of an aggregate that is in hand, or bound to a function
	present ir.ID   // of a reference that may be nil or not: true if it is not
	holder  *root   // of a reference that is still in its variable; nothing else but t is set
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

// root is a variable: one of the IR or, if it is split, one that exists only at compile time.
type root struct {
	serial int
	name   string
	pos    span
	id     ir.ID
	class  grammar.StorageClass
	t      *typ
	born   int // when a local one was made, by the clock of regions

	readOnly  string // why it cannot be changed, if it cannot
	writeOnly bool
	isUniform bool // it is a uniform buffer
	// isCopy is set if it only stands for what Go has at some other address.
	// It mayGoStale if that can change afterwards, so nothing may point to it.
	isCopy, mayGoStale bool

	cell         *cell                           // set if it holds one reference
	field        func(index int, pos span) value // set for an aggregate, and a struct of resources or built-ins
	holdsStorage bool                            // such a struct has writable fields, which a copy would not share
}

func (c *compiler) newRoot(r root) *root {
	c.serials++
	r.serial = c.serials
	return &r
}

func (r *root) isLocal() bool { return r.class == grammar.StorageClassFunction }

// isShared reports whether other invocations may write to the variable.
func (r *root) isShared() bool {
	switch r.class {
	case grammar.StorageClassFunction, grammar.StorageClassPrivate, grammar.StorageClassInput, grammar.StorageClassPushConstant:
		return false
	}
	return !r.isUniform
}

func (r *root) isSplit() bool { return r.cell != nil || r.field != nil }

func (r *root) whole() *place { return &place{root: r, t: r.t} }

func (p *place) then(s step, t *typ) *place { return &place{p.root, append(slices.Clip(p.path), s), t} }

// contents returns the value of type t that is at a place, without reading it yet.
func (p *place) contents(t *typ) value {
	if p.root.cell != nil {
		return value{t: t, holder: p.root}
	}
	return value{t: t, place: p}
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
		return f.assemble(t, func(i int, part *typ) ir.ID { return f.as(v.place.root.field(i, nowhere), part) })
	case needsLoop(v, t):
		result := f.local(t, "", nowhere)
		f.write(result.place, v)
		return f.load(result)
	case v.place != nil:
		f.requireReadable(v.place.root, f.here())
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
func (f *function) settle(v value, t *typ, pos span) value {
	switch {
	case !t.refers:
		return value{t: t, id: f.as(v, t)}
	case !t.isAggregate():
		v = f.fetch(v)
	case v.place != nil && v.place.root.holdsStorage:
		f.fail(pos, "this would copy the buffers that %s holds; use a pointer to it", f.spell(t.source))
	case v.place != nil && v.place.root.isLocal() || v.place == nil && v.t != t: // others never change, so they can be shared
		f.spend(t.references, pos)
		return value{t: t, parts: mapParts(t, func(i int, part *typ) value { return f.settle(f.part(v, i, pos), part, pos) })}
	}
	v.t = t
	return v
}

func (f *function) settleAll(values []value, pos span) []value {
	settled := make([]value, len(values))
	for i, v := range values {
		settled[i] = f.settle(v, v.t, pos)
	}
	return settled
}

func (f *function) write(p *place, v value) {
	switch target := (value{t: p.t, place: p}); {
	case p.t.id == 0:
	case !needsLoop(v, p.t):
		id := f.as(v, p.t)
		f.b.Store(f.pointer(p), id)
	case p.t.kind == kindArray:
		v = f.inMemory(v, nowhere)
		f.repeat(f.length(v), func(i ir.ID) { f.write(f.element(target, i, nowhere).place, f.element(v, i, nowhere)) })
	default:
		for i, field := range p.t.fields {
			if field.exists() {
				f.write(f.field(target, i, nowhere).place, f.field(v, i, nowhere))
			}
		}
	}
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
func (f *function) dereference(v value, pos span) value {
	if v = f.fetch(v); v.t.kind != kindPointer {
		return v
	}
	f.requirePresent(v, pos)
	return v.place.contents(v.t.elem)
}

func (f *function) address(v value, pos span) value {
	if v.holder == nil && (v.place == nil || v.t.kind == kindPointer || v.t.kind == kindSlice) {
		v = f.allocate(v, "this value", pos)
		f.eachRoot(v, func(r *root) {
			r.readOnly, r.isCopy = "is a specialization constant, a resource or a part of a package-level variable", true
		})
	}
	if v.holder != nil {
		v.place = v.holder.whole()
	}
	if r := v.place.root; r.mayGoStale {
		f.fail(pos, "cannot point into %s: it %s", r.name, r.readOnly)
	}
	return value{t: f.lookUp(types.NewPointer(v.t.source)), place: v.place}
}

// field selects a field of a struct or a vector, or of one that v points to.
func (f *function) field(v value, index int, pos span) value {
	if v = f.fetch(f.dereference(v, pos)); v.t.opaque {
		f.requirePresent(v, pos)
	}
	own := v.t.fields[index]
	switch {
	case v.t.refers || v.place != nil && v.place.root.field != nil:
		return f.part(v, index, pos)
	case !own.exists():
		return f.local(own.t, "an empty field", pos)
	case v.place != nil:
		return value{t: own.t, place: v.place.then(step{member: own.member}, v.place.t.fields[index].t)}
	}
	return value{t: own.t, id: build.Part(f.b, v.id, own.member)}
}
