package golang

import (
	"go/types"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// variable is a parameter or a local variable. One that never changes is just its value.
type variable struct {
	value    value
	inMemory bool
}

// declare creates a variable. For a debugger, parameter is its place among the parameters, from one.
func (f *function) declare(object *types.Var, initial value, parameter int) {
	pos := spanOf(object)
	t := f.resolve(object.Type(), pos)
	v := variable{value: f.settle(initial, t, pos)}
	_, changes := f.source.changed[object]
	if changes || t.hasArray && v.value.place == nil && !t.opaque { // an array needs memory to be indexed
		v = variable{f.allocate(v.value, object.Name(), pos), true}
		f.eachRoot(v.value, func(r *root) {
			if r.id != 0 {
				f.m.Name(r.id, r.name)
			}
		})
	} else if f.NameValues && parameter == 0 {
		f.nameValue(v.value.id, object.Name())
	}
	f.variables[object] = v
	f.describeLocal(object.Name(), v.value, pos, parameter)
}

func (f *function) declareZero(object *types.Var) {
	f.declare(object, f.zero(f.resolve(object.Type(), spanOf(object))), 0)
}

func (f *function) read(object *types.Var, pos span) value {
	v, found := f.variables[object]
	switch {
	case object.Kind() == types.PackageVar:
		return f.global(object, pos)
	case !found:
		panic(abandon{}) // its declaration had an error
	}
	return v.value
}

// local returns a new variable, whose contents are undefined.
func (f *function) local(t *typ, name string, pos span) value {
	r := f.newRoot(root{name: name, pos: pos, class: grammar.StorageClassFunction, t: t, born: f.clock})
	switch {
	case t.isAggregate():
		f.spend(t.references, pos)
		parts := mapParts(t, func(i int, part *typ) value { return f.local(part, partName(name, t, i), pos) })
		r.field = func(i int, _ span) value { return parts[i] }
	case t.refers:
		r.cell = &cell{value: value{t: t}, region: f.region, born: f.clock, lastRead: -1}
	case t.id != 0:
		r.id = f.b.Local(t.id)
	}
	return r.whole().contents(t)
}

// allocate returns a new variable that starts as v.
func (f *function) allocate(v value, name string, pos span) value {
	variable := f.local(v.t, name, pos)
	f.assign(variable, v, pos)
	return variable
}

// inMemory returns an array, a slice or a struct that has a place: v itself, or else a copy.
func (f *function) inMemory(v value, pos span) value {
	if v.place != nil || v.isNil() {
		return v
	}
	return f.allocate(v, "a temporary value", pos)
}

// assign sets a variable, or a part of one, that may be changed.
func (f *function) assign(target, v value, pos span) {
	switch {
	case !target.t.refers:
		f.write(target.place, v)
	case target.holder != nil:
		f.repoint(target.holder, f.settle(v, target.t, pos), pos)
	default:
		v = f.settle(v, target.t, pos)
		mapParts(target.t, func(i int, _ *typ) value {
			f.assign(f.part(target, i, pos), f.part(v, i, pos), pos)
			return value{}
		})
	}
}

// store is assign for a target that the source names.
func (f *function) store(target, v value, pos span) {
	switch {
	case target.holder != nil:
		f.requireWritable(target.holder, pos)
	case target.t.refers && (!target.t.isAggregate() || target.place == nil || !target.place.root.isLocal()):
		f.fail(pos, "a resource, or a package-level variable, cannot be replaced; assign to what it holds, or copy it to a variable")
	case target.place == nil:
		f.fail(pos, "a specialization constant, or a part of a package-level variable, cannot be changed; copy it to a variable")
	case !target.t.refers && target.place.root.field != nil:
		f.fail(pos, "the resources cannot be replaced as a whole; assign to each")
	default:
		f.requireWritable(target.place.root, pos)
	}
	f.assign(target, v, pos)
}

func (f *function) requireWritable(r *root, pos span) {
	if r.readOnly != "" {
		f.fail(pos, "cannot change %s: it %s", r.name, r.readOnly)
	}
}

func (f *function) requireReadable(r *root, pos span) {
	if r.writeOnly {
		f.fail(pos, "cannot read %s: it is tagged writeonly", r.name)
	}
}
