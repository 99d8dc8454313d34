package golang

import (
	"go/ast"
	"go/constant"
	"go/token"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// callPredeclared compiles a call of one of Go's built-in functions.
func (f *function) callPredeclared(name string, e *ast.CallExpr) []value {
	var id ir.ID
	switch pos := spanOf(e); name {
	case "len":
		id = f.length(f.measured(e.Args[0]))
	case "cap":
		id = f.windowOf(f.measured(e.Args[0])).capacity
	case "min":
		id = f.extremeOf(token.LSS, f.operands(e.Args), pos)
	case "max":
		id = f.extremeOf(token.GTR, f.operands(e.Args), pos)
	case "copy":
		args := f.operands(e.Args)
		f.locate(e)
		id = f.copySlice(f.fetch(args[0]), f.elementsOf(args[1], pos), pos)
	case "clear":
		slice := f.fetch(f.operands(e.Args)[0])
		f.locate(e)
		f.eachIndex(slice, f.length(slice), func(i ir.ID) { f.store(f.elementInRange(slice, i, pos), f.zero(slice.t.elem), pos) })
		return nil
	case "new":
		return []value{f.newVariable(e)}
	case "make":
		return []value{f.makeSlice(e)}
	case "panic":
		why := "explicit call"
		if text := f.info.Types[e.Args[0]].Value; text != nil && text.Kind() == constant.String {
			why = constant.StringVal(text)
		}
		f.panics(why)
		return nil
	case "append":
		f.typeOf(e)
		f.fail(pos, "append needs allocation, which a device lacks; lengthen a slice of an array with s = s[:len(s)+1], and assign to its last element")
	case "print", "println":
		f.fail(pos, "a shader cannot use %s; write to a buffer, or debug the shader natively", name)
	default:
		if f.operands(e.Args); name == "complex" { // the types say more
			f.typeOf(e)
		}
		f.fail(pos, "a shader cannot use %s", name)
	}
	return []value{{t: f.typeOf(e), id: id}}
}

// measured evaluates the argument of len or cap, for which a pointer to an array may be nil.
func (f *function) measured(e ast.Expr) value {
	v := f.operands([]ast.Expr{e})[0]
	if v.t.kind == kindPointer {
		return value{t: v.t.elem}
	}
	return f.fetch(v)
}

func (f *function) extremeOf(better token.Token, args []value, pos span) ir.ID {
	best := f.settle(args[0], args[0].t, pos)
	for _, arg := range args[1:] {
		if arg = f.settle(arg, best.t, pos); best.t.kind == kindString {
			best.id = f.pick(f.compareStrings(better, arg, best, pos), arg.id, best.id)
		} else {
			best.id = f.extreme(better, best.id, arg.id)
		}
	}
	return best.id
}

func (f *function) newVariable(e *ast.CallExpr) value {
	t := f.typeOf(e).elem
	initial := f.zero(t)
	if !f.info.Types[e.Args[0]].IsType() {
		initial = f.settle(f.operands(e.Args)[0], t, spanOf(e))
	}
	return f.address(f.allocate(initial, "a new "+f.spell(t.source), spanOf(e)), spanOf(e))
}

// makeSlice makes a slice of a new local array, whose length must be known.
func (f *function) makeSlice(e *ast.CallExpr) value {
	t, pos := f.typeOf(e), spanOf(e)
	f.prepare(e.Args[1:]...)
	length, room := f.asInt(f.index(e.Args[1])), f.asInt(f.index(e.Args[len(e.Args)-1]))
	capacity, known := f.m.ConstBits(room)
	if !known {
		f.fail(pos, "make needs allocation unless its capacity is a constant; give it the greatest, as in make(%s, n, 64)", f.spell(t.source))
	}
	array := f.allocate(f.zero(f.arrayOf(t.elem, int64(capacity), pos)), "a new "+f.spell(t.source), pos)
	return f.narrow(value{t: t, place: array.place}, [3]ir.ID{1: length}, pos)
}

// copySlice is copy. Where the two may overlap, it starts from the end that is not overwritten first.
func (f *function) copySlice(to, from value, pos span) ir.ID {
	count := f.lesser(f.length(to), f.length(from))
	switch {
	case to.isNil() || from.isNil():
	case to.hasSplitElements() || from.hasSplitElements():
		var values []value
		f.eachIndex(to, count, func(i ir.ID) { values = append(values, f.settle(f.elementInRange(from, i, pos), to.t.elem, pos)) })
		for i, v := range values {
			f.store(f.elementInRange(to, f.m.ConstInt(int32(i)), pos), v, pos)
		}
	default:
		var backwards ir.ID
		if to.place.root == from.place.root {
			backwards = f.operate(token.GTR, f.windowOf(to).offset, f.windowOf(from).offset)
		}
		f.repeat(count, func(i ir.ID) {
			if backwards != 0 {
				i = f.pick(backwards, f.operate(token.SUB, f.offsetBy(count, grammar.OpISub, f.m.ConstInt(1)), i), i)
			}
			f.store(f.elementInRange(to, i, pos), f.elementInRange(from, i, pos), pos)
		})
	}
	return count
}

func (f *function) lesser(x, y ir.ID) ir.ID {
	a, knownX := f.m.ConstBits(x)
	if b, knownY := f.m.ConstBits(y); knownX && knownY {
		return f.m.ConstInt(int32(min(a, b)))
	}
	return build.Call(f.b, build.Min, x, y)
}

// eachIndex compiles code for the first elements of a slice: as a loop, unless they are references.
func (f *function) eachIndex(slice value, count ir.ID, code func(i ir.ID)) {
	if !slice.hasSplitElements() {
		f.repeat(count, code)
		return
	}
	fixed, known := f.m.ConstBits(count)
	if !known {
		f.fail(f.here(), "the number of elements must be a constant, because they hold references")
	}
	for i := range int32(fixed) {
		code(f.m.ConstInt(i))
	}
}
