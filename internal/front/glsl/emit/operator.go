package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// operand is a value with its type in GLSL.
type operand struct {
	id  ir.ID
	typ types.Type
}

// part returns one column, element or member. A scalar stands for each column of a matrix.
func (e *Emitter) part(whole operand, n int) operand {
	if whole.typ.IsScalar() {
		return whole
	}
	typ := e.p.PartType(whole.typ, n)
	return operand{e.extract(whole.id, n, typ), typ}
}

// byColumn makes a matrix a column at a time, for the operations that SPIR-V has only on vectors.
func (e *Emitter) byColumn(matrix types.Type, column func(n int, typ types.Type) ir.ID) ir.ID {
	mark := e.gather()
	for n := range matrix.Columns() {
		e.push(column(n, e.p.Types.Element(matrix)))
	}
	return e.composite(matrix, mark)
}

func (e *Emitter) unary(x *expr) ir.ID {
	op, value := program.UnaryOp(x.Op, x.Type.Scalar()), operand{e.value(e.p.Operand(x, 0)), x.Type}
	if e.At = x.Pos; x.Type.IsMatrix() {
		return e.byColumn(x.Type, func(n int, typ types.Type) ir.ID { return e.op(op, typ, e.part(value, n).id) })
	}
	if op == grammar.OpSNegate && !x.Type.Scalar().IsSigned() && x.Type.IsNumeric() { // as in build.Unary
		return e.op(grammar.OpISub, x.Type, e.splatConstant(x.Type, 0), value.id)
	}
	return e.op(op, x.Type, value.id)
}

func (e *Emitter) binary(op token.Kind, result types.Type, x, y operand) ir.ID {
	scalar := x.typ.Scalar()
	switch product := program.ProductOp(op, x.typ, y.typ); {
	case x.typ.IsScalar() && y.typ.IsScalar():
	case op == token.Equal || op == token.NotEqual:
		return e.compare(op, x, y)
	case product != grammar.OpNop:
		return e.op(product, result, x.id, y.id)
	case result.Kind() == types.KindReference:
		address := e.convert(x.id, result, types.Uint64)
		return e.convert(e.op(program.BinaryOp(op, eval.Uint64), types.Uint64, address, y.id), types.Uint64, result)
	case op == token.Mul && x.typ.IsScalar() != y.typ.IsScalar() && (scalar.IsFloat() || result.IsCoopMatrix()):
		return e.scale(result, x, y)
	case result.IsMatrix():
		return e.byColumn(result, func(n int, typ types.Type) ir.ID { return e.binary(op, typ, e.part(x, n), e.part(y, n)) })
	case x.typ.IsScalar():
		x.id = e.splat(result, x.id)
	case y.typ.IsScalar():
		y.id = e.splat(e.p.Types.WithScalar(result, y.typ.Scalar()), y.id)
	}
	return e.op(program.BinaryOp(op, scalar), result, x.id, y.id)
}

func (e *Emitter) scale(result types.Type, x, y operand) ir.ID {
	if x.typ.IsScalar() {
		x, y = y, x
	}
	if result.IsMatrix() || result.IsCoopMatrix() {
		return e.op(grammar.OpMatrixTimesScalar, result, x.id, y.id)
	}
	return e.op(grammar.OpVectorTimesScalar, result, x.id, y.id)
}

// compare applies == or != to values of any type, and gives one bool.
func (e *Emitter) compare(op token.Kind, x, y operand) ir.ID {
	reduce, join := grammar.OpAll, grammar.OpLogicalAnd
	if op == token.NotEqual {
		reduce, join = grammar.OpAny, grammar.OpLogicalOr
	}
	if x.typ.HasArithmetic() && !x.typ.IsMatrix() {
		each := e.op(program.BinaryOp(op, x.typ.Scalar()), e.p.Types.WithScalar(x.typ, eval.Bool), x.id, y.id)
		if x.typ.IsScalar() {
			return each
		}
		return e.op(reduce, types.Bool, each)
	}
	result := e.compare(op, e.part(x, 0), e.part(y, 0))
	for n := 1; n < e.p.PartCount(x.typ) && !e.isTooLong(); n++ {
		result = e.op(join, types.Bool, result, e.compare(op, e.part(x, n), e.part(y, n)))
	}
	return result
}

// convert changes the type of a value's components, or turns an address into another or into its bits.
func (e *Emitter) convert(value ir.ID, from, to types.Type) ir.ID {
	source, target := from.Scalar(), to.Scalar()
	switch {
	case from == to:
		return value
	case !from.HasArithmetic() || !to.HasArithmetic():
		return e.op(addressOp(from, to), to, value)
	case from.IsMatrix():
		return e.byColumn(to, func(n int, typ types.Type) ir.ID {
			column := e.part(operand{value, from}, n)
			return e.convert(column.id, column.typ, typ)
		})
	case source == target:
		return e.reshapeCooperative(value, from, to)
	case source == eval.Bool:
		return e.op(grammar.OpSelect, to, value, e.splatConstant(to, build.One(target)), e.splatConstant(to, 0))
	case target == eval.Bool:
		return e.op(program.BinaryOp(token.NotEqual, source), to, value, e.splatConstant(from, 0))
	}
	op := build.ConvertOpcode(source, target)
	if op == grammar.OpBitcast && from.Kind() == types.KindCoopMatrix { // which alone cannot change the use
		value = e.convert(value, from, e.p.Types.WithScalar(to, source))
	}
	if op != grammar.OpUConvert {
		return e.op(op, to, value)
	}
	wide := e.p.Types.WithScalar(to, unsigned(target))
	if e.specDepth > 0 && e.Version < grammar.V1_4 { // which cannot specialize OpUConvert
		extended := e.op(grammar.OpSConvert, wide, value)
		return e.convert(e.op(grammar.OpBitwiseAnd, wide, extended, e.splatConstant(wide, source.Mask())), wide, to)
	}
	return e.convert(e.op(op, wide, value), wide, to)
}

func (e *Emitter) reshapeCooperative(value ir.ID, from, to types.Type) ir.ID {
	const use = 3
	if from.Kind() == types.KindCoopMatrix && e.p.Types.Generic(from).Params[use] != e.p.Types.Generic(to).Params[use] {
		return e.op(grammar.OpCooperativeMatrixConvertNV, to, value)
	}
	if e.typeOf(from) == e.typeOf(to) {
		return value
	}
	return e.op(grammar.OpBitcast, to, value) // its sizes are the same numbers, named another way
}

func addressOp(from, to types.Type) grammar.Op {
	switch {
	case to == types.AccelerationStructure:
		return grammar.OpConvertUToAccelerationStructureKHR
	case from == types.Uint64:
		return grammar.OpConvertUToPtr
	case to == types.Uint64:
		return grammar.OpConvertPtrToU
	}
	return grammar.OpBitcast
}
