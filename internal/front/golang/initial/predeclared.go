package initial

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
)

// callPredeclared calls one of Go's built-in functions.
func (f *frame) callPredeclared(name string, e *ast.CallExpr) []Value {
	f.prepare(e.Args...)
	var result Value
	switch name {
	case "len", "cap":
		result = integer(f.measure(e.Args[0], name == "cap"))
	case "min", "max":
		result = f.extreme(f.basicOf(e), f.read(e.Args), name == "min")
	case "new":
		if f.Info.Types[e.Args[0]].IsType() {
			result.Target = new(f.zero(f.typeOf(e.Args[0])))
		} else {
			result.Target = &f.read(e.Args)[0]
		}
	case "make":
		sizes := f.read(e.Args[1:])
		elem := f.elemOf(e)
		length, capacity := sizes[0].Bits, sizes[len(sizes)-1].Bits
		f.require(length <= capacity && int64(capacity) >= 0, "the length or the capacity is out of range")
		result.Parts = f.zeros(elem, int(min(capacity, maxSteps)))[:length]
	case "append":
		result = f.appendTo(e)
	case "copy":
		to := f.elements(e.Args[0])
		from := f.copyOfElements(e.Args[1], len(to))
		for i := range from {
			f.store(&to[i], from[i])
		}
		result = integer(len(from))
	case "clear":
		elements := f.elements(e.Args[0])
		for i, zero := range f.zeros(f.elemOf(e.Args[0]), len(elements)) {
			f.store(&elements[i], zero)
		}
	case "panic":
		f.stop(e, "this panics")
	default:
		f.unsupported(e)
	}
	return []Value{result}
}

func (f *frame) elemOf(e ast.Expr) types.Type {
	slice, ok := f.typeOf(e).Underlying().(*types.Slice)
	if !ok {
		f.stop(e, "maps and channels are not made at compile time")
	}
	return slice.Elem()
}

func (f *frame) measure(e ast.Expr, capacity bool) int {
	switch {
	case isString(f.typeOf(e)):
		return len(f.place(e).Text)
	case capacity:
		return cap(f.elements(e))
	}
	return len(f.elements(e))
}

func (f *frame) extreme(t *types.Basic, args []Value, least bool) Value {
	best := args[0]
	for _, arg := range args[1:] {
		switch {
		case isFloat(t) && least:
			best = Float(min(best.Float(), arg.Float()))
		case isFloat(t):
			best = Float(max(best.Float(), arg.Float()))
		case (f.arithmetic(token.LSS, t, arg, best).Bits != 0) == least:
			best = arg
		}
	}
	return best
}

// copyOfElements returns at most that many elements of a slice, or bytes of a string.
func (f *frame) copyOfElements(e ast.Expr, most int) []Value {
	from := f.place(e)
	if from.Text != "" {
		return f.elementsOfText(from.Text[:min(most, len(from.Text))], types.Typ[types.Uint8])
	}
	return f.load(new(Composite(from.Parts[:min(most, len(from.Parts))]))).Parts
}

func (f *frame) appendTo(e *ast.CallExpr) Value {
	var slice Value
	var more []Value
	if e.Ellipsis.IsValid() {
		slice, more = *f.place(e.Args[0]), f.copyOfElements(e.Args[1], math.MaxInt)
	} else {
		args := f.read(e.Args)
		slice, more = args[0], args[1:]
	}
	old := len(slice.Parts)
	if old+len(more) > cap(slice.Parts) {
		grown := f.zeros(f.elemOf(e), max(old+len(more), 2*cap(slice.Parts)))
		copy(grown, f.load(new(Composite(slice.Parts))).Parts)
		slice = Value{Parts: grown, grown: true}
	}
	slice.Parts = slice.Parts[:old+len(more)]
	for i, v := range more {
		f.store(&slice.Parts[old+i], v)
	}
	return slice
}
