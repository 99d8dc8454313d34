package eval

import "github.com/goshade/goshade/internal/spv/grammar"

// core expands the core instructions that are more than one primitive.
func (e expander) core(op grammar.Op, result Type, dst []uint64, args []Value) bool {
	switch op {
	case grammar.OpAny:
		return e.reduce(grammar.OpLogicalOr, dst, args)
	case grammar.OpAll:
		return e.reduce(grammar.OpLogicalAnd, dst, args)
	case grammar.OpBitcast:
		return len(args) == 1 && e.bitcast(result.Scalar, dst, args[0].Bits[:args[0].Len()])
	case grammar.OpBitFieldInsert:
		return e.insertField(dst, args)
	case grammar.OpVectorExtractDynamic:
		return e.extractDynamic(dst, args)
	case grammar.OpVectorInsertDynamic:
		return e.insertDynamic(dst, args)
	case grammar.OpSDot, grammar.OpUDot, grammar.OpSUDot, grammar.OpSDotAccSat, grammar.OpUDotAccSat, grammar.OpSUDotAccSat:
		return e.as(result.Scalar).integerDot(op, dst, args)
	}
	if !e.scalar.IsFloat() {
		return false
	}
	switch op {
	case grammar.OpFMod:
		return e.formula(2, func(e expander, x, y, _ uint64) uint64 { return e.remainder(grammar.GLSLFloor, x, y) }, dst, args)
	case grammar.OpFRem:
		return e.formula(2, func(e expander, x, y, _ uint64) uint64 { return e.remainder(grammar.GLSLTrunc, x, y) }, dst, args)
	case grammar.OpFmaKHR:
		return e.each(&glsl[grammar.GLSLFma], e.scalar, dst, args)
	case grammar.OpTranspose:
		return len(args) == 1 && transpose(dst, args[0])
	case grammar.OpDot, grammar.OpVectorTimesMatrix:
		return len(args) == 2 && e.product(dst, asRow(args[0]), args[1])
	case grammar.OpMatrixTimesVector, grammar.OpMatrixTimesMatrix:
		return len(args) == 2 && e.product(dst, args[0], args[1])
	case grammar.OpOuterProduct:
		return len(args) == 2 && e.product(dst, args[0], asRow(args[1]))
	}
	return false
}

// remainder follows the formula that Vulkan takes the precision of these instructions from.
func (e expander) remainder(round grammar.ExtOp, x, y uint64) uint64 {
	quotient := e.div(x, y)
	return e.sub(x, e.mul(y, e.ext(round, quotient, quotient)))
}

func (e expander) reduce(op grammar.Op, dst []uint64, args []Value) bool {
	dst[0] = args[0].Bits[0]
	for _, next := range args[0].Bits[1:args[0].Len()] {
		dst[0] = e.op(op, dst[0], next)
	}
	return len(dst) == 1 && len(args) == 1
}

// bitcast splits or joins components. The first is in the lowest bits.
func (e expander) bitcast(to Scalar, dst, src []uint64) bool {
	from := e.scalar
	if len(dst)*to.Bits() != len(src)*from.Bits() {
		return false
	}
	for i := range dst {
		if to.Bits() <= from.Bits() {
			at := i * to.Bits()
			dst[i] = e.part(src[at/from.Bits()], at%from.Bits(), to)
			continue
		}
		parts := to.Bits() / from.Bits()
		dst[i] = src[i*parts]
		for p := 1; p < parts; p++ {
			shifted := e.as(to).op(grammar.OpShiftLeftLogical, src[i*parts+p], e.Constant(uint64(p*from.Bits())))
			dst[i] = e.op(grammar.OpBitwiseOr, dst[i], shifted)
		}
	}
	return true
}

// part returns the bits of whole that start at offset and are as wide as to.
func (e expander) part(whole uint64, offset int, to Scalar) uint64 {
	if to.Bits() == e.scalar.Bits() {
		return whole
	}
	return e.op(grammar.OpBitwiseAnd, e.op(grammar.OpShiftRightLogical, whole, e.Constant(uint64(offset))), e.Constant(to.Mask()))
}

func (e expander) insertField(dst []uint64, args []Value) bool {
	if !fit(args, 4, len(dst)) {
		return false
	}
	offset, count := args[2].Bits[0], args[3].Bits[0]
	mask := e.apply(&fieldMask, offset, count, count)
	for i := range dst {
		dst[i] = e.apply(&blend, mask, e.op(grammar.OpShiftLeftLogical, args[1].at(i), offset), args[0].at(i))
	}
	return true
}

func (e expander) isIndex(index Value, i int) uint64 {
	return e.op(grammar.OpIEqual, index.Bits[0], e.Constant(uint64(i)))
}

func (e expander) extractDynamic(dst []uint64, args []Value) bool {
	if len(args) != 2 || len(dst) != 1 {
		return false
	}
	dst[0] = args[0].Bits[0]
	for i := 1; i < args[0].Len(); i++ {
		dst[0] = e.choose(e.isIndex(args[1], i), args[0].Bits[i], dst[0])
	}
	return true
}

func (e expander) insertDynamic(dst []uint64, args []Value) bool {
	if !fit(args, 3, len(dst)) {
		return false
	}
	for i := range dst {
		dst[i] = e.choose(e.isIndex(args[2], i), args[1].Bits[0], args[0].at(i))
	}
	return true
}

// integerDot works in the result's type. A scalar operand holds four bytes.
func (e expander) integerDot(op grammar.Op, dst []uint64, args []Value) bool {
	accumulates := op >= grammar.OpSDotAccSat
	if len(args) != 2+int(truth(accumulates)) || len(dst) != 1 || args[0].Len() != args[1].Len() {
		return false
	}
	signedLeft := op != grammar.OpUDot && op != grammar.OpUDotAccSat
	signedRight := op == grammar.OpSDot || op == grammar.OpSDotAccSat
	n := args[0].Len()
	if n == 1 {
		n = 4
	}
	sum := e.Constant(0)
	for i := range n {
		sum = e.op(grammar.OpIAdd, sum, e.op(grammar.OpIMul, e.factor(args[0], i, signedLeft), e.factor(args[1], i, signedRight)))
	}
	if accumulates {
		add := grammar.OpUAddSatINTEL
		if signedLeft {
			add = grammar.OpIAddSatINTEL
		}
		sum = e.apply(&intel[add-firstIntel], sum, args[2].Bits[0], sum)
	}
	dst[0] = sum
	return true
}

func (e expander) factor(v Value, i int, signed bool) uint64 {
	from, component := e.as(v.Scalar), v.at(i)
	if v.Len() == 1 {
		from, component = e.as(Uint8), from.part(component, 8*i, Uint8)
	}
	if signed {
		return from.convert(grammar.OpSConvert, e.scalar, component)
	}
	return from.convert(grammar.OpUConvert, e.scalar, component)
}
