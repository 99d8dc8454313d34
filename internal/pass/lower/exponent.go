package lower

import "github.com/goshade/goshade/internal/spv/grammar"

// These work on the 32-bit word that holds a float's exponent, so that they need no integers
// of another width: a half goes by way of a float, and doubles go one at a time.

// format describes that word.
type format struct {
	shift int    // of the exponent
	bias  uint64 // and the exponent's field is all ones at 2*bias + 1
}

func formatOf(v value) format {
	if v.width() == 64 {
		return format{20, 1023}
	}
	return format{23, 127}
}

func (v value) words() value {
	return v.e.value(v.e.GLSL(grammar.GLSLUnpackDouble2x32, v.e.Vector(v.e.uint32(), 2), v.id))
}

func (v value) topWord() value {
	if v.width() == 64 {
		return v.words().part(1)
	}
	return v.convert(grammar.OpBitcast, v.e.uint32())
}

func (v value) withTopWord(word value) value {
	if v.width() == 64 {
		return v.e.value(v.e.GLSL(grammar.GLSLPackDouble2x32, v.typ(), v.e.vector(v.words().part(0), word).id))
	}
	return word.as(v.typ())
}

// byWidth applies a formula for floats and single doubles, which maps a number and an
// exponent to another such pair.
func byWidth(x, exponent value, formula func(x, exponent value) (value, value)) (value, value) {
	e := x.e
	switch x.width() {
	case 16:
		y, n := formula(x.convert(grammar.OpFConvert, e.float32()), exponent)
		return y.convert(grammar.OpFConvert, e.Scalar(x.typ())), n
	case 32:
		return formula(x, exponent)
	}
	ys, ns := make([]value, e.Components(x.typ())), make([]value, e.Components(x.typ()))
	for i := range ys {
		ys[i], ns[i] = formula(x.part(i), exponent.part(i))
	}
	return e.vector(ys...), e.vector(ns...)
}

func ldexp(_ *expander, args []value) value {
	exponent := args[1]
	if exponent.width() > 32 {
		exponent = exponent.glsl(grammar.GLSLSClamp, bits(1<<64-1<<16), bits(1<<16))
	}
	scaled, _ := byWidth(args[0], exponent.resize(grammar.OpSConvert, 32), scale)
	return scaled
}

// scale multiplies by two powers of two, since one alone could be out of range.
func scale(x, exponent value) (value, value) {
	f := formatOf(x)
	exponent = exponent.glsl(grammar.GLSLSClamp, bits(2-2*f.bias), bits(2*f.bias))
	half := exponent.sar(1)
	for _, step := range [...]value{exponent.sub(half), half} {
		x = x.exactly(grammar.OpFMul, x.like(number(0)).withTopWord(step.add(bits(f.bias)).shl(f.shift)))
	}
	return x, exponent
}

func decompose(x, _ value) (significand, exponent value) {
	const lift = 64 // makes any subnormal normal
	f := formatOf(x)
	mask := (2*f.bias + 1) << f.shift
	tiny := x.topWord().and(bits(mask)).isZero()
	x = x.unless(tiny, x.exactly(grammar.OpFMul, number(1<<lift)))

	word := x.topWord()
	field := word.and(bits(mask))
	zero := field.isZero()
	exponent = field.shr(f.shift).sub(field.like(bits(f.bias-1)).unless(tiny, bits(f.bias-1+lift)))
	significand = x.withTopWord(word.xor(field).or(bits((f.bias - 1) << f.shift)))
	return significand.unless(zero, x), exponent.unless(zero, bits(0))
}

func frexp(e *expander, x value) (significand, exponent value) {
	return byWidth(x, e.value(e.Splat(e.Shaped(e.uint32(), x.id), 0)), decompose)
}

func frexpToStruct(e *expander, args []value) value { return e.pair(frexp(e, args[0])) }

func frexpToPointer(e *expander, args []value) value {
	significand, exponent := frexp(e, args[0])
	if typ := e.Pointee(args[1].typ()); typ != 0 { // an untyped pointer takes it as it is
		exponent = exponent.fit(typ)
	}
	e.Store(args[1].id, exponent.id)
	return significand
}
