package golang

import (
	"go/token"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A reference is a value of a type that refers. Its shape, which is the root and the members on
// its path, is known at compile time. Its leaves, the indexes and the window, are known only at
// run time: they are what is passed to a function, returned, or kept in a variable.

// mapLeaves returns the reference with each leaf replaced.
func (v value) mapLeaves(replace func(ir.ID) ir.ID) value {
	v.place = &place{v.place.root, slices.Clone(v.place.path), v.place.t}
	for i, s := range v.place.path {
		if s.index != 0 {
			v.place.path[i].index = replace(s.index)
		}
	}
	if w := v.window; w != nil {
		v.window = &window{replace(w.offset), replace(w.length), replace(w.capacity)}
	}
	return v
}

// appendLeaves appends the IR values that carry v: its data, or its leaves as int32.
func (f *function) appendLeaves(leaves []ir.ID, v value) []ir.ID {
	if v.t.refers {
		v.mapLeaves(func(leaf ir.ID) ir.ID {
			leaves = append(leaves, f.asInt(leaf))
			return leaf
		})
	} else if v.t.id != 0 {
		leaves = append(leaves, f.load(v))
	}
	return leaves
}

// fromLeaves is the reverse of appendLeaves: it returns a value like model, made of what next gives.
func (c *compiler) fromLeaves(model value, next func(typ ir.ID) ir.ID) value {
	switch {
	case model.t.refers:
		return model.mapLeaves(func(ir.ID) ir.ID { return next(c.m.Int(32, true)) })
	case model.t.id == 0:
		return value{t: model.t}
	}
	return value{t: model.t, id: next(model.t.id)}
}

// appendPath appends a spelling of the reference's shape, without its root.
func (v value) appendPath(key []byte) []byte {
	for _, s := range v.place.path {
		if key = append(key, '.'); s.index == 0 {
			key = strconv.AppendInt(key, int64(s.member), 10)
		}
	}
	if v.window != nil {
		key = append(key, ':')
	}
	return key
}

func sameShape(a, b value) bool {
	return a.place.root == b.place.root && string(a.appendPath(nil)) == string(b.appendPath(nil))
}

// refuseChoice reports a reference that is one thing or another, depending on the path taken.
func (f *function) refuseChoice(what string, old value, oldPos token.Pos, v value, pos token.Pos) {
	other := v.place.root.name
	if old.place.root == v.place.root {
		other = "another part of it"
	}
	f.failWith([]note{{oldPos, "it refers to " + old.place.root.name + " here"}}, pos,
		"%s would refer to %s or to %s, and a device cannot choose between pointers at run time; "+
			"choose between values or indexes instead", what, old.place.root.name, other)
}

// samePointer compares two pointers.
func (f *function) samePointer(a, b value) ir.ID {
	if !sameShape(a, b) {
		return f.m.Const(f.m.Bool(), 0)
	}
	same, others := f.m.Const(f.m.Bool(), 1), f.appendLeaves(nil, b)
	for i, leaf := range f.appendLeaves(nil, a) {
		same = f.both(same, f.test(grammar.OpIEqual, leaf, others[i]))
	}
	return same
}
