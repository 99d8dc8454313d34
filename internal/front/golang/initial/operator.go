package initial

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"unicode/utf8"
)

func isFloat(t *types.Basic) bool { return t.Info()&types.IsFloat != 0 }

func isSigned(t *types.Basic) bool {
	return t.Info()&(types.IsInteger|types.IsUnsigned) == types.IsInteger
}

func isString(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// wrap cuts an integer to the width that its type has on a 64-bit host, and extends it again.
func wrap(bits uint64, t *types.Basic) Value {
	unused := 0
	switch t.Kind() {
	case types.Int8, types.Uint8:
		unused = 56
	case types.Int16, types.Uint16:
		unused = 48
	case types.Int32, types.Uint32:
		unused = 32
	}
	if isSigned(t) {
		return Value{Bits: uint64(int64(bits<<unused) >> unused)}
	}
	return Value{Bits: bits << unused >> unused}
}

// rounded returns a float of the type. For the four arithmetic operators, rounding to float64 first changes nothing.
func rounded(x float64, t *types.Basic) Value {
	if t.Kind() == types.Float32 {
		x = float64(float32(x))
	}
	return Float(x)
}

func (f *frame) unary(e *ast.UnaryExpr) Value {
	switch e.Op {
	case token.AND:
		return Value{Target: f.place(e.X)}
	case token.ARROW:
		f.unsupported(e)
	}
	switch x, t := f.place(e.X), f.basicOf(e); {
	case e.Op == token.NOT:
		return boolean(x.Bits == 0)
	case e.Op == token.XOR:
		return wrap(^x.Bits, t)
	case e.Op == token.ADD:
		return *x
	case isFloat(t):
		return Float(-x.Float())
	default:
		return wrap(-x.Bits, t)
	}
}

func (f *frame) binary(e *ast.BinaryExpr) Value {
	if e.Op != token.EQL && e.Op != token.NEQ {
		return f.operate(e.Op, f.basicOf(e.X), *f.place(e.X), e.Y)
	}
	t := f.typeOf(e.X)
	if other := f.typeOf(e.Y); f.Info.Types[e.X].IsNil() || types.IsInterface(other) {
		t = other
	}
	return boolean(f.equal(t, f.place(e.X), f.place(e.Y)) == (e.Op == token.EQL))
}

func (f *frame) operate(op token.Token, t *types.Basic, x Value, right ast.Expr) Value {
	if op != token.SHL && op != token.SHR {
		return f.arithmetic(op, t, x, *f.place(right))
	}
	var count uint64
	if exact := f.Info.Types[right].Value; exact != nil { // which may be untyped, or written as a float
		f.requireHostValue(right)
		count, _ = constant.Uint64Val(constant.ToInt(exact))
	} else {
		count = f.place(right).Bits
		f.require(int64(count) >= 0 || !isSigned(f.basicOf(right)), "negative shift amount")
	}
	switch {
	case op == token.SHL:
		return wrap(x.Bits<<count, t)
	case isSigned(t):
		return Value{Bits: uint64(int64(x.Bits) >> count)}
	}
	return Value{Bits: x.Bits >> count}
}

func (f *frame) arithmetic(op token.Token, t *types.Basic, x, y Value) Value {
	switch compares := op.Precedence() == token.LSS.Precedence(); {
	case isString(t) && compares:
		f.spend(len(x.Text) / 64)
		return compare(op, x.Text, y.Text)
	case isString(t):
		f.spend((len(x.Text) + len(y.Text)) / 8)
		return Value{Text: x.Text + y.Text}
	case isFloat(t) && compares:
		return compare(op, x.Float(), y.Float())
	case isFloat(t):
		return rounded(calculate(op, x.Float(), y.Float()), t)
	case isSigned(t) && compares:
		return compare(op, int64(x.Bits), int64(y.Bits))
	case compares:
		return compare(op, x.Bits, y.Bits)
	}
	if f.require(y.Bits != 0 || op != token.QUO && op != token.REM, "integer divide by zero"); isSigned(t) {
		return wrap(uint64(calculateIntegers(op, int64(x.Bits), int64(y.Bits))), t)
	}
	return wrap(calculateIntegers(op, x.Bits, y.Bits), t)
}

func compare[T cmp.Ordered](op token.Token, x, y T) Value {
	switch op {
	case token.LSS:
		return boolean(x < y)
	case token.LEQ:
		return boolean(x <= y)
	case token.GTR:
		return boolean(x > y)
	case token.GEQ:
		return boolean(x >= y)
	}
	return boolean(x == y)
}

func calculate[T int64 | uint64 | float64](op token.Token, x, y T) T {
	switch op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	}
	return x / y
}

func calculateIntegers[T int64 | uint64](op token.Token, x, y T) T {
	switch op {
	case token.REM:
		return x % y
	case token.AND:
		return x & y
	case token.OR:
		return x | y
	case token.XOR:
		return x ^ y
	case token.AND_NOT:
		return x &^ y
	}
	return calculate(op, x, y)
}

func (f *frame) equal(t types.Type, x, y *Value) bool {
	f.spend(1)
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if t.Info()&types.IsComplex == 0 {
			return f.arithmetic(token.EQL, t, *known(x), *known(y)).Bits != 0
		}
	case *types.Pointer:
		return known(x).Target == known(y).Target
	case *types.Slice, *types.Signature: // one of which is nil
		return x.isNil() && y.isNil()
	case *types.Array:
		return all(len(x.Parts), func(i int) bool { return f.equal(t.Elem(), &x.Parts[i], &y.Parts[i]) })
	case *types.Struct:
		return all(len(x.Parts), func(i int) bool {
			return t.Field(i).Name() == "_" || f.equal(t.Field(i).Type(), &x.Parts[i], &y.Parts[i])
		})
	}
	f.unsupported(f.at)
	return false
}

func all(count int, holds func(i int) bool) bool {
	for i := range count {
		if !holds(i) {
			return false
		}
	}
	return true
}

// convert is the conversion of a value that nothing else holds.
func (f *frame) convert(v Value, from, to types.Type, e *ast.CallExpr) Value {
	source, _ := from.Underlying().(*types.Basic)
	slice, fromSlice := from.Underlying().(*types.Slice)
	switch target := to.Underlying().(type) {
	case *types.Basic:
		switch {
		case isString(f.basicOf(e)) && fromSlice:
			return f.textOf(v.Parts, slice.Elem())
		case isString(target) && !isString(from):
			return f.textOf([]Value{v}, types.Typ[types.Rune])
		case target.Info()&types.IsNumeric != 0:
			return convertNumber(v, f.basicOf(e.Args[0]), target)
		}
	case *types.Slice:
		if source != nil && isString(source) {
			return Value{Parts: f.elementsOfText(v.Text, target.Elem())}
		}
	case *types.Array:
		if fromSlice {
			f.require(int64(len(v.Parts)) >= target.Len(), "slice too short for the array")
			return f.load(new(Composite(v.Parts[:target.Len()])))
		}
	case *types.Pointer:
		if fromSlice || source != nil && source.Kind() == types.UnsafePointer {
			f.unsupported(e)
		}
	}
	return v
}

func convertNumber(v Value, from, to *types.Basic) Value {
	switch {
	case isFloat(from) && isFloat(to):
		return rounded(v.Float(), to)
	case isFloat(from) && v.Float() >= 1<<63:
		return wrap(uint64(v.Float()), to)
	case isFloat(from):
		return wrap(uint64(int64(v.Float())), to)
	case !isFloat(to):
		return wrap(v.Bits, to)
	case isSigned(from):
		return nearestFloat(int64(v.Bits), to)
	}
	return nearestFloat(v.Bits, to)
}

func nearestFloat[T int64 | uint64](n T, to *types.Basic) Value {
	if to.Kind() == types.Float32 {
		return Float(float64(float32(n)))
	}
	return Float(float64(n))
}

func isByte(t types.Type) bool { return t.Underlying().(*types.Basic).Kind() == types.Uint8 }

func (f *frame) textOf(elements []Value, t types.Type) Value {
	var text []byte
	f.spend(len(elements))
	for i := range elements {
		if code := known(&elements[i]).Bits; isByte(t) {
			text = append(text, byte(code))
		} else {
			text = utf8.AppendRune(text, rune(min(code, utf8.MaxRune+1)))
		}
	}
	return Value{Text: string(text)}
}

func (f *frame) elementsOfText(text string, t types.Type) []Value {
	elements := f.allocate(0, len(text))
	if !isByte(t) {
		for _, r := range text {
			elements = append(elements, integer(int(r)))
		}
		return slices.Clip(elements)
	}
	for i := range len(text) {
		elements = append(elements, integer(int(text[i])))
	}
	return elements
}
