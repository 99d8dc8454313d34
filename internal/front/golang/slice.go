package golang

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// index evaluates an index or a bound to 32 bits. One that is out of range stays so.
func (f *function) index(e ast.Expr) ir.ID {
	if constant := f.info.Types[e].Value; constant != nil {
		return f.constant(constant, f.basic(types.Int), e.Pos()).id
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
func (f *function) element(v value, index ir.ID, pos token.Pos) value {
	if v.window != nil {
		f.require(f.test(grammar.OpULessThan, index, v.window.length), "index out of range")
	}
	return f.elementInRange(v, index, pos)
}

func (f *function) elementInRange(v value, index ir.ID, pos token.Pos) value {
	if constant, known := f.m.ConstBits(index); known && v.place == nil && v.id != 0 && constant < uint64(v.t.length) {
		return value{t: v.t.elem, id: build.Part(f.b, v.id, int(constant))}
	}
	v = f.inMemory(v, pos)
	array := v.place.t
	if array.id == 0 {
		if v.t.elem.refers {
			f.refuseToStore(v.t, pos)
		}
		f.require(f.test(grammar.OpULessThan, index, f.length(v)), "index out of range")
		return f.local(v.t.elem, "an empty element", pos)
	}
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

// length returns len(v) for an array, a matrix or a slice.
func (f *function) length(v value) ir.ID {
	switch {
	case v.t.kind != kindSlice:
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

// windowed gives a slice the form that any other slice of its array can take.
func (f *function) windowed(v value) value {
	if v.t.kind == kindSlice {
		v.window = f.windowOf(v)
	}
	return v
}

func (f *function) slice(e *ast.SliceExpr) value {
	f.prepare(e.X, e.Low, e.High, e.Max)
	v := f.inMemory(f.dereference(f.expr(e.X), e.Pos()), e.Pos())
	result := value{t: f.typeOf(e), place: v.place, window: v.window}
	if e.Low == nil && e.High == nil {
		return result
	}
	old := f.windowOf(v)
	bounds := [...]ir.ID{f.m.ConstInt(0), old.length, old.capacity, old.capacity}
	for i, bound := range [...]ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			bounds[i] = f.asInt(f.index(bound))
		}
	}
	f.at(e)
	inOrder := f.m.Const(f.m.Bool(), 1)
	for i, bound := range bounds[:3] {
		if bound != bounds[i+1] && bound != f.m.ConstInt(0) {
			inOrder = f.both(inOrder, f.test(grammar.OpULessThanEqual, bound, bounds[i+1]))
		}
	}
	f.require(inOrder, "slice bounds out of range")
	low := bounds[0]
	result.window = &window{
		offset:   f.offsetBy(old.offset, grammar.OpIAdd, low),
		length:   f.offsetBy(bounds[1], grammar.OpISub, low),
		capacity: f.offsetBy(bounds[2], grammar.OpISub, low),
	}
	return result
}

// arrayFromSlice is the conversion [N]T(s).
func (f *function) arrayFromSlice(v value, t *typ, pos token.Pos) value {
	length := f.m.ConstInt(int32(t.length))
	f.require(f.test(grammar.OpULessThanEqual, length, f.length(v)), "slice too short for the array")
	array := f.local(t, "", pos)
	f.repeat(length, func(i ir.ID) { f.write(f.element(array, i, pos).place, f.elementInRange(v, i, pos)) })
	return value{t: t, id: f.load(array)}
}
