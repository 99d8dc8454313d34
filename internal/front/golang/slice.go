package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// index evaluates an index or a bound to 32 bits. One that is out of range stays so.
func (f *function) index(e ast.Expr) ir.ID {
	if constant := f.info.Types[e].Value; constant != nil {
		return f.constant(constant, f.basic(types.Int), spanOf(e)).id
	}
	id := f.load(f.expr(e))
	if typ := f.m.Type(id); f.m.Width(typ) == 64 {
		f.require(f.test(grammar.OpULessThan, id, f.m.Const(typ, 1<<31)), "index out of range")
	}
	return f.convert(id, f.m.Int(32, f.m.IsSigned(f.m.Type(id))))
}

func (f *function) asInt(id ir.ID) ir.ID { return f.convert(id, f.m.Int(32, true)) }

// element indexes an array, a matrix or a slice. Interpreters check the bounds of a whole array
// themselves, so only a window needs a check here.
func (f *function) element(v value, index ir.ID, pos span) value {
	if v.window != nil && !v.hasSplitElements() {
		f.require(f.test(grammar.OpULessThan, index, v.window.length), "index out of range")
	}
	return f.elementInRange(v, index, pos)
}

func (f *function) elementInRange(v value, index ir.ID, pos span) value {
	if constant, known := f.m.ConstBits(index); known && v.place == nil && v.id != 0 && constant < uint64(v.t.length) {
		return value{t: v.t.elem, id: build.Part(f.b, v.id, int(constant))}
	}
	if v.hasSplitElements() || v.isNil() && v.t.elem.refers {
		return f.splitElement(v, index, pos)
	}
	if v = f.inMemory(v, pos); v.isNil() || v.place.t.id == 0 {
		f.require(f.test(grammar.OpULessThan, index, f.length(v)), "index out of range")
		return f.local(v.t.elem, "an empty element", pos)
	}
	array := v.place.t
	if v.window != nil {
		index = f.offsetBy(v.window.offset, grammar.OpIAdd, index)
	}
	if constant, known := f.m.ConstBits(index); known && constant >= min(uint64(array.length), 1<<31) {
		index = f.b.Emit(grammar.OpCopyObject, f.m.Type(index), index) // a panic at run time, not an invalid module
	}
	return value{t: v.t.elem, place: v.place.then(step{index: index}, array.elem)}
}

// offsetBy adds to or subtracts from an int32, and leaves out what is known.
func (f *function) offsetBy(x ir.ID, op grammar.Op, y ir.ID) ir.ID {
	a, knownX := f.m.ConstBits(x)
	b, knownY := f.m.ConstBits(y)
	switch {
	case knownY && b == 0:
		return x
	case knownX && a == 0 && op == grammar.OpIAdd:
		return f.asInt(y)
	case knownX && knownY && op == grammar.OpIAdd:
		return f.m.ConstInt(int32(a + b))
	case knownX && knownY:
		return f.m.ConstInt(int32(a - b))
	}
	return f.b.Emit(op, f.m.Type(x), x, y)
}

// length returns len(v) for an array, a matrix, a string or a slice.
func (f *function) length(v value) ir.ID {
	switch {
	case v.t.kind == kindString:
		return build.Part(f.b, f.load(v), 1)
	case v.t.kind != kindSlice || v.isNil():
		return f.m.ConstInt(int32(v.t.length))
	case v.window != nil:
		return v.window.length
	case v.place.t.length != unsized:
		return f.m.ConstInt(int32(v.place.t.length))
	}
	return f.asInt(f.b.Emit(grammar.OpArrayLength, f.m.Int(32, false), v.place.root.id, 0))
}

// windowOf returns the window of a slice or an array, even if that is all of it.
func (f *function) windowOf(v value) *window {
	if v.window != nil {
		return v.window
	}
	length := f.length(v)
	return &window{f.m.ConstInt(0), length, length}
}

// windowed gives each slice in a settled value the form that any other slice of its array can take.
func (f *function) windowed(v value) value {
	if v.t != nil && v.t.kind == kindSlice && !v.isNil() {
		v.window = f.windowOf(v)
	}
	v.parts = slices.Clone(v.parts)
	for i, part := range v.parts {
		f.spend(1, f.here())
		v.parts[i] = f.windowed(part)
	}
	return v
}

func (f *function) slice(e *ast.SliceExpr) value {
	f.prepare(e.X, e.Low, e.High, e.Max)
	t, pos := f.typeOf(e), spanOf(e)
	v := f.elementsOf(f.expr(e.X), pos)
	if v.t.kind != kindSlice {
		v = value{t: t, place: f.address(v, pos).place}
	}
	var bounds [3]ir.ID
	for i, bound := range [...]ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			bounds[i] = f.asInt(f.index(bound))
		}
	}
	f.locate(e)
	if v = f.narrow(v, bounds, pos); t.kind == kindString {
		return value{t: t, id: build.Composite(f.b, t.id, v.window.offset, v.window.length)}
	}
	v.t = t
	return v
}

// narrow returns v[low:high:max]. A bound that is left out is zero.
func (f *function) narrow(v value, given [3]ir.ID, pos span) value {
	if given == [3]ir.ID{} {
		return v
	}
	old := f.windowOf(v)
	bounds := [...]ir.ID{cmp.Or(given[0], f.m.ConstInt(0)), cmp.Or(given[1], old.length), cmp.Or(given[2], old.capacity), old.capacity}
	inOrder := f.truth(true)
	for i, bound := range bounds[:3] {
		inOrder = f.both(inOrder, f.atMost(bound, bounds[i+1]))
	}
	if v.hasFixedWindow() && (inOrder != f.truth(true) || slices.ContainsFunc(bounds[:], func(id ir.ID) bool { return !ir.IsConstant(f.m.Op(id)) })) {
		f.fail(pos, "the bounds must be constants within the slice, because its elements hold references")
	}
	if f.require(inOrder, "slice bounds out of range"); !v.isNil() {
		v.window = &window{
			offset:   f.offsetBy(old.offset, grammar.OpIAdd, bounds[0]),
			length:   f.offsetBy(bounds[1], grammar.OpISub, bounds[0]),
			capacity: f.offsetBy(bounds[2], grammar.OpISub, bounds[0]),
		}
	}
	return v
}

// atMost compares two lengths, of which a negative one counts as too great.
func (f *function) atMost(x, y ir.ID) ir.ID {
	a, knownX := f.m.ConstBits(x)
	if b, knownY := f.m.ConstBits(y); x == y || knownX && (a == 0 || knownY) {
		return f.truth(a <= b)
	}
	return f.test(grammar.OpULessThanEqual, x, y)
}

// arrayFromSlice is the conversion [N]T(s).
func (f *function) arrayFromSlice(v value, t *typ, pos span) value {
	length := f.m.ConstInt(int32(t.length))
	if f.require(f.atMost(length, f.length(v)), "slice too short for the array"); t.refers {
		return f.compose(t, func(i int, _ *typ) value { return f.elementInRange(v, f.m.ConstInt(int32(i)), pos) }, pos)
	}
	array := f.local(t, "", pos)
	f.repeat(length, func(i ir.ID) { f.write(f.element(array, i, pos).place, f.elementInRange(v, i, pos)) })
	return value{t: t, id: f.load(array)}
}
