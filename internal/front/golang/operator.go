package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"math"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var operators = [...]build.Operator{
	token.ADD: build.Add, token.SUB: build.Subtract, token.MUL: build.Multiply, token.QUO: build.Divide, token.REM: build.Remainder,
	token.AND: build.And, token.OR: build.Or, token.XOR: build.Xor, token.SHL: build.ShiftLeft, token.SHR: build.ShiftRight,
	token.EQL: build.Equal, token.NEQ: build.NotEqual,
	token.LSS: build.Less, token.LEQ: build.LessEqual, token.GTR: build.Greater, token.GEQ: build.GreaterEqual,
}

// operate emits an operator as SPIR-V defines it.
func (f *function) operate(op token.Token, x, y ir.ID) ir.ID {
	return build.Binary(f.b, operators[op], x, y)
}

// test emits an instruction that gives a bool for each component of its operands.
func (f *function) test(op grammar.Op, operands ...ir.ID) ir.ID {
	return f.b.Emit(op, f.m.Vector(f.m.Bool(), f.m.Components(f.m.Type(operands[0]))), operands...)
}

func (f *function) both(x, y ir.ID) ir.ID {
	switch {
	case f.m.Op(x) == grammar.OpConstantTrue || f.m.Op(y) == grammar.OpConstantFalse:
		return y
	case f.m.Op(y) == grammar.OpConstantTrue || f.m.Op(x) == grammar.OpConstantFalse:
		return x
	}
	return build.Binary(f.b, build.LogicalAnd, x, y)
}

func (f *function) not(x ir.ID) ir.ID {
	if bits, known := f.m.ConstBits(x); known {
		return f.truth(bits == 0)
	}
	return build.Unary(f.b, build.LogicalNot, x)
}

func (f *function) pick(condition, ifTrue, ifFalse ir.ID) ir.ID {
	return build.Select(f.b, condition, ifTrue, ifFalse)
}

func (f *function) unary(e *ast.UnaryExpr) value {
	v := f.expr(e.X)
	if _, isLiteral := ast.Unparen(e.X).(*ast.CompositeLit); isLiteral && e.Op == token.AND {
		v = f.allocate(v, "a literal", spanOf(e))
	}
	var op build.Operator
	switch f.locate(e); e.Op {
	case token.AND:
		return f.address(v, spanOf(e))
	case token.ADD:
		return v
	case token.NOT:
		return value{t: f.typeOf(e), id: f.not(f.load(v))}
	case token.XOR:
		op = build.Complement
	default:
		op = build.Negate
	}
	return value{t: f.typeOf(e), id: build.Unary(f.b, op, f.load(v))}
}

func (f *function) binary(e *ast.BinaryExpr) value {
	x := f.expr(e.X)
	if e.Op != token.EQL && e.Op != token.NEQ {
		return value{t: f.typeOf(e), id: f.arithmetic(e.Op, x, e.Y, e).id}
	}
	y := f.expr(e.Y)
	if f.locate(e); x.t.kind == kindInt || x.t.kind == kindFloat {
		return value{t: f.typeOf(e), id: f.operate(e.Op, f.load(x), f.load(y))}
	}
	id := f.equal(x, y, spanOf(e))
	if e.Op == token.NEQ {
		id = f.not(id)
	}
	return value{t: f.typeOf(e), id: id}
}

// arithmetic applies an operator on numbers, with Go's meaning.
func (f *function) arithmetic(op token.Token, left value, right ast.Expr, whole ast.Node) value {
	if left.t.kind == kindString {
		if op == token.ADD {
			f.fail(spanOf(whole), "joining strings needs allocation; a shader has only constant strings and parts of them")
		}
		return value{id: f.compareStrings(op, left, f.expr(right), spanOf(whole))}
	}
	x := f.load(left)
	if count := f.info.Types[right].Value; count != nil && (op == token.SHL || op == token.SHR) {
		return value{t: left.t, id: f.shiftByConstant(op, x, constant.ToInt(count))}
	}
	y, result := f.load(f.expr(right)), value{t: left.t}
	switch f.locate(whole); {
	case op == token.SHL || op == token.SHR:
		result.id = f.shift(op, x, y)
	case op == token.AND_NOT:
		result.id = f.operate(token.AND, x, f.b.Emit(grammar.OpNot, left.t.id, y))
	case op == token.QUO && f.m.IsSigned(left.t.id):
		result.id = f.quotient(x, y)
	case op == token.REM && f.m.IsSigned(left.t.id): // Vulkan leaves OpSRem undefined for negative operands
		result.id = f.operate(token.SUB, x, f.operate(token.MUL, f.quotient(x, y), y))
	default:
		result.id = f.operate(op, x, y)
	}
	return result
}

// quotient divides signed integers. The least of them over -1 wraps in Go, and is undefined in SPIR-V.
func (f *function) quotient(x, y ir.ID) ir.ID {
	typ := f.m.Type(x)
	minusOne := f.m.Const(typ, math.MaxUint64)
	if y != minusOne && f.m.Op(y) == grammar.OpConstant {
		return f.operate(token.QUO, x, y)
	}
	negates := f.operate(token.EQL, y, minusOne)
	quotient := f.operate(token.QUO, x, f.pick(negates, f.m.Const(typ, 1), y))
	return f.pick(negates, f.b.Emit(grammar.OpSNegate, typ, x), quotient)
}

func (f *function) keepsSign(op token.Token, x ir.ID) bool {
	return op == token.SHR && f.m.IsSigned(f.m.Type(x))
}

func (f *function) shiftByConstant(op token.Token, x ir.ID, count constant.Value) ir.ID {
	last := uint64(f.m.Width(f.m.Type(x)) - 1)
	bits, exact := constant.Uint64Val(count)
	if !exact || bits > last {
		if bits = last; !f.keepsSign(op, x) {
			return f.m.Const(f.m.Type(x), 0)
		}
	}
	return f.operate(op, x, f.m.ConstUint(uint32(bits)))
}

// shift shifts by any count; SPIR-V defines only those below the width.
func (f *function) shift(op token.Token, x, count ir.ID) ir.ID {
	typ, countType := f.m.Type(x), f.m.Type(count)
	if f.m.IsSigned(countType) {
		f.require(f.operate(token.GEQ, count, f.m.Const(countType, 0)), "negative shift amount")
	}
	last := f.m.Const(countType, uint64(f.m.Width(typ)-1))
	inRange := f.operate(token.LEQ, count, last)
	shifted := f.operate(op, x, f.pick(inRange, count, last))
	if f.keepsSign(op, x) {
		return shifted
	}
	return f.pick(inRange, shifted, f.m.Const(typ, 0))
}

// extreme is Go's min, for token.LSS, or max, for token.GTR.
func (f *function) extreme(better token.Token, x, y ir.ID) ir.ID {
	typ := f.m.Type(x)
	if !f.m.IsFloat(typ) {
		return f.pick(f.operate(better, x, y), x, y)
	}
	if better == token.GTR {
		negated := func(id ir.ID) ir.ID { return f.b.Emit(grammar.OpFNegate, typ, id) }
		return negated(f.extreme(token.LSS, negated(x), negated(y)))
	}
	// If neither is less, the union of their bits is what Go wants: NaN if either is, and -0 before 0.
	words := f.m.Vector(f.m.Int(32, false), f.m.Width(typ)/32)
	union := f.operate(token.OR, f.b.Emit(grammar.OpBitcast, words, x), f.b.Emit(grammar.OpBitcast, words, y))
	return f.pick(f.operate(better, x, y), x, f.pick(f.operate(better, y, x), y, f.b.Emit(grammar.OpBitcast, typ, union)))
}

// equal is Go's == on any comparable values.
func (f *function) equal(x, y value, pos span) ir.ID {
	t, all := x.t, f.m.Const(f.m.Bool(), 1)
	switch {
	case t.opaque:
		f.fail(pos, "a shader cannot compare values of type %s", f.spell(t.source))
	case t.isAggregate():
		mapParts(t, func(i int, _ *typ) value {
			all = f.both(all, f.equal(f.part(x, i, pos), f.part(y, i, pos), pos))
			return value{}
		})
	case t.refers:
		return f.sameReference(x, y, pos)
	case t.kind == kindString:
		return f.compareStrings(token.EQL, x, y, pos)
	case t.id == 0:
	case t.kind == kindBool && x.id == all:
		return f.load(y)
	case t.kind == kindBool:
		return f.test(grammar.OpLogicalEqual, f.load(x), f.load(y))
	case t.kind == kindInt || t.kind == kindFloat:
		return f.operate(token.EQL, f.load(x), f.load(y))
	case t.kind == kindVector:
		return f.b.Emit(grammar.OpAll, f.m.Bool(), f.operate(token.EQL, f.load(x), f.as(y, t)))
	case t.kind == kindStruct:
		for i, field := range t.fields {
			if field.exists() {
				all = f.both(all, f.equal(f.field(x, i, pos), f.field(y, i, pos), pos))
			}
		}
	case t.scalars <= unrollLimit:
		for i := range t.length {
			index := f.m.ConstInt(int32(i))
			all = f.both(all, f.equal(f.element(x, index, pos), f.element(y, index, pos), pos))
		}
	default:
		x, y = f.inMemory(x, pos), f.inMemory(y, pos)
		result := f.b.Local(f.m.Bool())
		f.b.Store(result, all)
		f.repeat(f.length(x), func(i ir.ID) {
			f.b.Store(result, f.both(f.b.Load(result), f.equal(f.element(x, i, pos), f.element(y, i, pos), pos)))
		})
		return f.b.Load(result)
	}
	return all
}
