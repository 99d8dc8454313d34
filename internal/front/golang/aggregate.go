package golang

import (
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// An aggregate is a struct or an array that holds references. The IR has no type for it. In hand it
// is a list of parts, and in memory a root that is split into a variable for each.

// part returns a field or an element of an aggregate, or of the array under a slice of references.
func (f *function) part(v value, i int, pos span) value {
	if v.place != nil {
		return v.place.root.field(i, pos)
	}
	return v.parts[i]
}

// mapParts returns a value for each field or element of a type. That of a blank field is zero.
func mapParts(t *typ, each func(i int, part *typ) value) []value {
	parts := make([]value, max(t.length, len(t.fields)))
	for i := range parts {
		if t.elem != nil {
			parts[i] = each(i, t.elem)
		} else if t.fields[i].t != nil {
			parts[i] = each(i, t.fields[i].t)
		}
	}
	return parts
}

func partName(whole string, t *typ, i int) string {
	if t.kind == kindArray {
		return whole + "[" + strconv.Itoa(i) + "]"
	}
	return whole + "." + t.structure().Field(i).Name()
}

// eachRoot visits the variables that a local variable consists of.
func (f *function) eachRoot(variable value, visit func(*root)) {
	switch {
	case variable.t == nil:
	case variable.holder != nil:
		visit(variable.holder)
	default:
		if visit(variable.place.root); variable.t.isAggregate() {
			mapParts(variable.t, func(i int, _ *typ) value {
				f.eachRoot(f.part(variable, i, nowhere), visit)
				return value{}
			})
		}
	}
}

// hasSplitElements reports whether v is an array or a slice whose elements are separate values.
func (v value) hasSplitElements() bool { return v.t.isAggregate() || v.hasFixedWindow() }

// splitElement indexes an array or a slice of references.
func (f *function) splitElement(v value, index ir.ID, pos span) value {
	w := f.windowOf(v)
	offset, _ := f.m.ConstBits(w.offset)
	length, _ := f.m.ConstBits(w.length)
	constant, known := f.m.ConstBits(index)
	if known && constant < length {
		return f.part(v, int(offset+constant), pos)
	}
	f.require(f.test(grammar.OpULessThan, index, w.length), "index out of range")
	if length == 0 {
		f.panics("index out of range")
		f.requireOpenBlock()
	}
	f.spend(int(length), pos)
	options := make([]value, length)
	for i := range options {
		options[i] = f.settle(f.part(v, int(offset)+i, pos), v.t.elem, pos)
	}
	chosen := f.allocate(f.selectAmong(options, index, pos), "the element", pos)
	f.eachRoot(chosen, func(r *root) {
		r.readOnly = "is one of several that hold references, and is chosen at run time; use a constant index, or range over them"
		r.isCopy, r.mayGoStale = true, v.place != nil && v.place.root.isLocal()
	})
	return chosen
}

// selectAmong returns the settled value at an index that is known only at run time.
func (f *function) selectAmong(options []value, index ir.ID, pos span) value {
	t := options[0].t
	if t.isAggregate() {
		return value{t: t, parts: mapParts(t, func(i int, part *typ) value {
			column := make([]value, len(options))
			for n, option := range options {
				column[n] = f.settle(f.part(option, i, pos), part, pos)
			}
			return f.selectAmong(column, index, pos)
		})}
	}
	first := slices.IndexFunc(options, func(v value) bool { return !v.isNil() })
	if first < 0 {
		return options[0]
	}
	model, present, leaves := f.windowed(options[first]), make([]ir.ID, len(options)), make([][]ir.ID, len(options))
	model.present = 0
	for n, option := range options {
		if present[n], option.present = f.isPresent(option), 0; option.isNil() {
			option = f.mapLeaves(model, func(_, typ ir.ID) ir.ID { return f.m.Null(typ) })
		}
		if option = f.windowed(option); !f.sameShape(model, option) || options[n].isNil() && model.hasFixedWindow() {
			f.refuseChoice("the element", model, nowhere, option, pos)
		}
		leaves[n] = f.appendLeaves(nil, option)
	}
	chosen := f.mapLeaves(model, func(ir.ID, ir.ID) ir.ID {
		column := make([]ir.ID, len(options))
		for n := range column {
			column[n], leaves[n] = leaves[n][0], leaves[n][1:]
		}
		return f.lookUpIn(column, index)
	})
	if id := f.lookUpIn(present, index); id != f.truth(true) {
		chosen.present = id
	}
	return chosen
}

// lookUpIn returns the IR value at an index of a list.
func (f *function) lookUpIn(list []ir.ID, index ir.ID) ir.ID {
	if !slices.ContainsFunc(list, func(id ir.ID) bool { return id != list[0] }) {
		return list[0]
	}
	elem := f.m.Type(list[0])
	array := f.m.Intern(grammar.OpTypeArray, 0, elem, f.m.ConstUint(uint32(len(list))))
	table := f.b.Local(array)
	f.b.Store(table, build.Composite(f.b, array, list...))
	if ir.IsConstant(f.m.Op(index)) { // which is out of range: a panic at run time, not an invalid module
		index = f.m.ConstInt(0)
	}
	return f.b.Load(f.b.Emit(grammar.OpAccessChain, f.m.Pointer(grammar.StorageClassFunction, elem), table, index))
}
