package eval

import "github.com/goshade/goshade/internal/spv/grammar"

// extended expands the instructions of GLSL.std.450 that are more than one primitive.
func (e expander) extended(op grammar.ExtOp, dst []uint64, args []Value) bool {
	switch {
	case op == grammar.GLSLUClamp:
		return e.formula(3, unsignedClamp, dst, args)
	case op == grammar.GLSLSClamp:
		return e.formula(3, signedClamp, dst, args)
	case op >= grammar.GLSLPackSnorm4x8 && op <= grammar.GLSLUnpackDouble2x32:
		return len(args) == 1 && e.packing(op, dst, args[0].Bits[:args[0].Len()])
	case !e.scalar.IsFloat():
		return false
	}
	switch op {
	case grammar.GLSLFClamp, grammar.GLSLNClamp:
		return e.formula(3, expander.clamp, dst, args)
	case grammar.GLSLFMix:
		return e.formula(3, mix, dst, args)
	case grammar.GLSLSmoothStep:
		return e.formula(3, smoothStep, dst, args)
	case grammar.GLSLLdexp:
		return e.ldexp(dst, args)
	case grammar.GLSLDeterminant:
		if isSquare(args) && len(dst) == 1 {
			dst[0] = e.determinant(args[0])
			return true
		}
	case grammar.GLSLMatrixInverse:
		if isSquare(args) && len(dst) == args[0].Len() {
			e.inverse(dst, args[0])
			return true
		}
	}
	return e.geometric(op, dst, args)
}

func unsignedClamp(e expander, x, low, high uint64) uint64 {
	return e.ext(grammar.GLSLUMin, e.ext(grammar.GLSLUMax, x, low), high)
}

func signedClamp(e expander, x, low, high uint64) uint64 {
	return e.ext(grammar.GLSLSMin, e.ext(grammar.GLSLSMax, x, low), high)
}

func (e expander) clamp(x, low, high uint64) uint64 {
	return e.ext(grammar.GLSLNMin, e.ext(grammar.GLSLNMax, x, low), high)
}

func mix(e expander, x, y, a uint64) uint64 {
	return e.add(e.mul(x, e.sub(e.number(1), a)), e.mul(y, a))
}

func smoothStep(e expander, low, high, x uint64) uint64 {
	t := e.clamp(e.div(e.sub(x, low), e.sub(high, low)), e.number(0), e.number(1))
	return e.mul(e.mul(t, t), e.sub(e.number(3), e.mul(e.number(2), t)))
}

func (e expander) ldexp(dst []uint64, args []Value) bool {
	if !fit(args, 2, len(dst)) {
		return false
	}
	for i := range dst {
		exponent := e.as(args[1].Scalar).convert(grammar.OpSConvert, Int64, args[1].at(i))
		dst[i] = e.apply(&scale, args[0].at(i), exponent, exponent)
	}
	return true
}

func (e expander) geometric(op grammar.ExtOp, dst []uint64, args []Value) bool {
	n := args[0].Len()
	switch {
	case op == grammar.GLSLLength && fit(args, 1, n) && len(dst) == 1:
		dst[0] = e.length(n, args[0].at)
	case op == grammar.GLSLDistance && fit(args, 2, n) && len(dst) == 1:
		dst[0] = e.length(n, func(i int) uint64 { return e.sub(args[0].at(i), args[1].at(i)) })
	case len(dst) != n:
		return false
	case op == grammar.GLSLNormalize && fit(args, 1, n):
		length := e.length(n, args[0].at)
		for i := range dst {
			dst[i] = e.div(args[0].at(i), length)
		}
	case op == grammar.GLSLCross && fit(args, 2, n) && n == 3:
		for i := range dst {
			j, k := (i+1)%3, (i+2)%3
			dst[i] = e.sub(e.mul(args[0].at(j), args[1].at(k)), e.mul(args[1].at(j), args[0].at(k)))
		}
	case op == grammar.GLSLFaceForward && fit(args, 3, n):
		facing := e.op(grammar.OpFOrdLessThan, e.dot(n, args[2], args[1]), e.number(0))
		for i := range dst {
			dst[i] = e.choose(facing, args[0].at(i), e.negate(args[0].at(i)))
		}
	case op == grammar.GLSLReflect && fit(args, 2, n):
		twice := e.mul(e.number(2), e.dot(n, args[1], args[0]))
		for i := range dst {
			dst[i] = e.sub(args[0].at(i), e.mul(twice, args[1].at(i)))
		}
	case op == grammar.GLSLRefract && fit(args, 3, n):
		e.refract(dst, args[0], args[1], e.as(args[2].Scalar).convert(grammar.OpFConvert, e.scalar, args[2].Bits[0]))
	default:
		return false
	}
	return true
}

func (e expander) dot(n int, a, b Value) uint64 {
	sum := e.mul(a.at(0), b.at(0))
	for i := 1; i < n; i++ {
		sum = e.add(sum, e.mul(a.at(i), b.at(i)))
	}
	return sum
}

func (e expander) length(n int, component func(int) uint64) uint64 {
	x := component(0)
	if n == 1 {
		return e.ext(grammar.GLSLFAbs, x, x)
	}
	sum := e.mul(x, x)
	for i := 1; i < n; i++ {
		x = component(i)
		sum = e.add(sum, e.mul(x, x))
	}
	return e.sqrt(sum)
}

func (e expander) refract(dst []uint64, incident, normal Value, eta uint64) {
	zero, one, cosine := e.number(0), e.number(1), e.dot(len(dst), normal, incident)
	k := e.sub(one, e.mul(e.mul(eta, eta), e.sub(one, e.mul(cosine, cosine))))
	reflected, bend := e.op(grammar.OpFOrdLessThan, k, zero), e.add(e.mul(eta, cosine), e.sqrt(k))
	for i := range dst {
		dst[i] = e.choose(reflected, zero, e.sub(e.mul(eta, incident.at(i)), e.mul(bend, normal.at(i))))
	}
}

// packings gives the type of the fields in the word that each instruction makes or reads.
var packings = [...]Scalar{
	grammar.GLSLPackSnorm4x8: Int8, grammar.GLSLUnpackSnorm4x8: Int8,
	grammar.GLSLPackUnorm4x8: Uint8, grammar.GLSLUnpackUnorm4x8: Uint8,
	grammar.GLSLPackSnorm2x16: Int16, grammar.GLSLUnpackSnorm2x16: Int16,
	grammar.GLSLPackUnorm2x16: Uint16, grammar.GLSLUnpackUnorm2x16: Uint16,
	grammar.GLSLPackHalf2x16: Float16, grammar.GLSLUnpackHalf2x16: Float16,
}

func (e expander) packing(op grammar.ExtOp, dst, src []uint64) bool {
	switch op {
	case grammar.GLSLPackDouble2x32:
		return e.bitcast(Float64, dst, src)
	case grammar.GLSLUnpackDouble2x32:
		return e.bitcast(Uint32, dst, src)
	}
	field := packings[op]
	if op > grammar.GLSLPackDouble2x32 {
		if !e.bitcast(field, dst, src) {
			return false
		}
		for i := range dst {
			dst[i] = e.as(Float32).unpack(field, dst[i])
		}
		return true
	}
	var fields [4]uint64
	if len(src) > len(fields) {
		return false
	}
	for i, x := range src {
		fields[i] = e.pack(field, x)
	}
	return e.as(field).bitcast(Uint32, dst, fields[:len(src)])
}

// fullScale returns the field value that stands for one.
func fullScale(field Scalar) float64 { return float64(field.Mask() >> truth(field.IsSigned())) }

func (e expander) pack(field Scalar, x uint64) uint64 {
	if field == Float16 {
		return e.Apply(Kernel{&packHalf, e.scalar, field}, x, x, x)
	}
	low, convert := 0.0, grammar.OpConvertFToU
	if field.IsSigned() {
		low, convert = -1, grammar.OpConvertFToS
	}
	x = e.choose(e.op(grammar.OpIsNan, x, x), e.number(0), x)
	x = e.mul(e.clamp(x, e.number(low), e.number(1)), e.number(fullScale(field)))
	return e.convert(convert, field, e.ext(grammar.GLSLRoundEven, x, x))
}

func (e expander) unpack(field Scalar, x uint64) uint64 {
	if field == Float16 {
		return e.Apply(Kernel{&unpackHalf, field, e.scalar}, x, x, x)
	}
	convert := grammar.OpConvertUToF
	if field.IsSigned() {
		convert = grammar.OpConvertSToF
	}
	x = e.div(e.as(field).convert(convert, e.scalar, x), e.number(fullScale(field)))
	return e.ext(grammar.GLSLNMax, x, e.number(-1))
}
