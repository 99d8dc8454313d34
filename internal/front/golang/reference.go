package golang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/ir"
)

// A reference is a value of a type that refers: a pointer, a slice, a function, a resource, or a
// struct or an array that holds those. Its shape is known at compile time: which variables and
// which of their members it refers to, and which function it calls. Its leaves are known only at
// run time: indexes, windows, data, and whether it is nil. They are what is passed to an IR
// function or kept in a variable.

// isNil reports whether a reference that is in hand is sure to be nil.
func (v value) isNil() bool {
	return v.t.refers && !v.t.isAggregate() && v.place == nil && v.code == nil && v.holder == nil
}

// hasFixedWindow reports whether a slice's bounds are part of its shape, as they are if its elements are references.
func (v value) hasFixedWindow() bool { return v.place != nil && v.place.root.field != nil }

// mapLeaves returns a copy of a settled value with each leaf replaced. The function is given the type
// that the leaf is carried in.
func (c *compiler) mapLeaves(v value, replace func(leaf, typ ir.ID) ir.ID) value {
	if v.t == nil || !v.t.refers {
		if v.t != nil && v.t.id != 0 {
			v.id = replace(v.id, v.t.id)
		}
		return v
	}
	index := func(leaf ir.ID) ir.ID { return replace(leaf, c.m.Int(32, true)) }
	if v.present != 0 {
		v.present = replace(v.present, c.m.Bool())
	}
	if v.place != nil {
		v.place = &place{v.place.root, slices.Clone(v.place.path), v.place.t}
		for i, s := range v.place.path {
			if s.index != 0 {
				v.place.path[i].index = index(s.index)
			}
		}
	}
	if w := v.window; w != nil && !v.hasFixedWindow() {
		v.window = &window{index(w.offset), index(w.length), index(w.capacity)}
	}
	v.parts = slices.Clone(v.parts)
	for i, part := range v.parts {
		c.spend(1, nowhere)
		v.parts[i] = c.mapLeaves(part, replace)
	}
	return v
}

// appendLeaves appends the IR values that carry a settled value.
func (f *function) appendLeaves(leaves []ir.ID, v value) []ir.ID {
	f.mapLeaves(v, func(leaf, typ ir.ID) ir.ID {
		leaves = append(leaves, f.convert(leaf, typ))
		return leaf
	})
	return leaves
}

// eachPlace visits the places that a settled value refers to.
func (v value) eachPlace(visit func(*place)) {
	if v.place != nil {
		visit(v.place)
	}
	for _, part := range v.parts {
		part.eachPlace(visit)
	}
}

// appendShape appends a spelling of a settled value's shape.
func (c *compiler) appendShape(key []byte, v value, appendRoot func([]byte, *root) []byte) []byte {
	if v.t == nil || !v.t.refers {
		return key
	}
	if key = append(key, '('); v.present != 0 {
		key = append(key, '?')
	}
	if v.code != nil {
		key = strconv.AppendInt(append(key, 'f'), int64(v.code.serial), 10)
	}
	if v.place != nil {
		key = appendRoot(key, v.place.root)
		for _, s := range v.place.path {
			if key = append(key, '.'); s.index == 0 {
				key = strconv.AppendInt(key, int64(s.member), 10)
			}
		}
	}
	if v.window != nil {
		if key = append(key, ':'); v.hasFixedWindow() {
			key = fmt.Append(key, *v.window)
		}
	}
	for _, part := range v.parts {
		key = c.appendShape(append(key, ','), part, appendRoot)
	}
	return append(key, ')')
}

func appendSerial(key []byte, r *root) []byte { return strconv.AppendInt(key, int64(r.serial), 10) }

// sameShape reports whether two references differ only in their leaves, and in whether they may be nil.
func (c *compiler) sameShape(a, b value) bool {
	a.present, b.present = 0, 0
	return bytes.Equal(c.appendShape(nil, a, appendSerial), c.appendShape(nil, b, appendSerial))
}

// refuseChoice reports a reference that is one thing or another, depending on the path taken.
func (f *function) refuseChoice(what string, old value, oldPos span, v value, pos span) {
	if old.code != nil {
		other := v.code.name
		if v.code == old.code {
			other = "the same with other variables"
		}
		f.failWith([]note{{oldPos, "it is " + old.code.name + " here"}}, pos,
			"%s would be %s or %s, and a device cannot choose a function value at run time; "+
				"call each in its own branch of an if or a switch, or pass the choice to one function as a number", what, old.code.name, other)
	}
	other := v.place.root.name
	if old.place.root == v.place.root {
		other = "another part of it"
	}
	f.failWith([]note{{oldPos, "it refers to " + old.place.root.name + " here"}}, pos,
		"%s would refer to %s or to %s, and a device cannot choose between pointers at run time; "+
			"choose between values or indexes instead", what, old.place.root.name, other)
}

// isPresent returns whether a reference that is in hand is not nil.
func (c *compiler) isPresent(v value) ir.ID { return cmp.Or(v.present, c.truth(!v.isNil())) }

// requirePresent compiles the check before a use of a pointer, a function or a resource.
func (f *function) requirePresent(v value, pos span) {
	if v.isNil() {
		f.fail(pos, "this %s is nil here; give it something to refer to, or test it first", f.spell(v.t.source))
	}
	f.require(f.isPresent(v), "nil pointer dereference")
}

// sameReference compares two pointers, or any reference with nil.
func (f *function) sameReference(a, b value, pos span) ir.ID {
	if a, b = f.fetch(a), f.fetch(b); a.isNil() {
		return f.not(f.isPresent(b))
	} else if b.isNil() {
		return f.not(f.isPresent(a))
	}
	if a.place.root.isCopy || b.place.root.isCopy {
		f.fail(pos, "a shader cannot compare pointers to what it holds only a copy of; compare indexes or values")
	}
	hasA, hasB := f.isPresent(a), f.isPresent(b)
	same := f.truth(f.sameShape(a, b))
	if a.present, b.present = 0, 0; same == f.truth(true) {
		others := f.appendLeaves(nil, b)
		for i, leaf := range f.appendLeaves(nil, a) {
			same = f.both(same, f.operate(token.EQL, leaf, others[i]))
		}
	}
	if hasA == f.truth(true) {
		return f.both(hasB, same)
	}
	return f.pick(hasA, f.both(hasB, same), f.not(hasB))
}
