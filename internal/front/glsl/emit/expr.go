package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// value evaluates an expression. Operands are evaluated from left to right.
func (e *Emitter) value(x *expr) ir.ID {
	if x.Kind == program.Constant || x.IsSpec() && x.Kind != program.Length {
		return e.constantOf(x)
	}
	first := ir.ID(e.Len())
	id := e.compute(x)
	if id < first { // an earlier value under another name, which its other users may need in full precision
		return id
	}
	return e.relax(id, x)
}

func (e *Emitter) compute(x *expr) ir.ID {
	switch x.Kind {
	case program.Var:
		switch state, v := &e.variables[x.Ref], e.p.Variables[x.Ref]; {
		case state.isValue && !v.Flags.Has(types.NonUniform):
			return state.id
		case e.knownValue(state) != 0:
			return state.known
		}
		return e.read(x)
	case program.Member, program.Index, program.Swizzle:
		return e.read(x)
	case program.Unary:
		return e.unary(x)
	case program.Binary:
		left, right := e.p.Operand(x, 0), e.p.Operand(x, 1)
		a, b := e.value(left), e.value(right)
		e.At = x.Pos
		return e.binary(x.Op, x.Type, operand{a, left.Type}, operand{b, right.Type})
	case program.Logical:
		return e.logical(x)
	case program.Conditional:
		return e.conditional(x)
	case program.Sequence:
		e.evaluate(e.p.Operand(x, 0))
		return e.value(e.p.Operand(x, 1))
	case program.Assign, program.PostAssign:
		return e.assign(x)
	case program.Convert:
		from := e.p.Operand(x, 0)
		return e.convert(e.value(from), from.Type, x.Type)
	case program.Construct:
		return e.construct(x)
	case program.Zero:
		return e.zero(x.Type)
	case program.Call:
		return e.call(x)
	case program.BuiltinCall:
		return e.callBuiltin(x)
	case program.Length:
		return e.length(e.p.Operand(x, 0), x.Type)
	case program.NonUniform:
		return e.markNonUniform(e.value(e.p.Operand(x, 0)))
	case program.String:
		return e.String(e.p.Strings[x.Ref])
	default:
		return e.instanceOf(e.p.Functions[x.Ref], nil)
	}
}

func (e *Emitter) read(x *expr) ir.ID {
	var p place
	e.locate(x, &p)
	e.At = x.Pos
	return e.load(&p)
}

// evaluate evaluates an expression for its effects alone.
func (e *Emitter) evaluate(x *expr) {
	switch {
	case x.IsConstantOrSpec():
	case x.Kind == program.NonUniform:
		e.evaluate(e.p.Operand(x, 0))
	case x.Kind == program.Sequence:
		e.evaluate(e.p.Operand(x, 0))
		e.evaluate(e.p.Operand(x, 1))
	case x.Kind != program.Var && !x.IsAccess():
		e.value(x)
	case e.isDropped(x.Type):
		e.evaluateIndexes(x)
	default:
		var p place
		e.locate(x, &p)
	}
}

// evaluateIndexes is evaluate for a variable, or a part of one, that must not be declared.
func (e *Emitter) evaluateIndexes(x *expr) {
	switch {
	case x.Traits&program.Effects == 0:
	case x.IsAccess():
		if e.evaluateIndexes(e.p.Operand(x, 0)); x.Kind == program.Index {
			e.evaluate(e.p.Operand(x, 1))
		}
	default:
		e.evaluate(x)
	}
}

func (e *Emitter) assign(x *expr) ir.ID {
	var p place
	e.locate(e.p.Operand(x, 0), &p)
	right := e.p.Operand(x, 1)
	value := e.value(right)
	if e.At = x.Pos; x.Op == token.Assign {
		e.store(&p, value)
		return value
	}
	old := e.load(&p)
	value = e.relax(e.binary(x.Op, p.result(), operand{old, p.result()}, operand{value, right.Type}), x)
	if e.store(&p, value); x.Kind == program.PostAssign {
		return old
	}
	return value
}

func (e *Emitter) length(of *expr, typ types.Type) ir.ID {
	var count ir.ID
	counted := types.Scalar(unsigned(typ.Scalar()))
	switch of.Type.Kind() {
	case types.KindCoopMatrix:
		count = e.op(grammar.OpCooperativeMatrixLengthKHR, types.Uint, e.typeOf(of.Type))
	case types.KindCoopMatrixNV:
		count = e.op(grammar.OpCooperativeMatrixLengthNV, types.Uint, e.typeOf(of.Type))
	default:
		var block place
		if e.locate(e.p.Operand(of, 0), &block); block.typ.Kind() == types.KindReference {
			e.errorf("an array behind a reference has no length()")
			return e.Undef(e.typeOf(typ))
		}
		count = e.Emit(grammar.OpArrayLength, e.typeOf(counted), e.pointer(&block), ir.Word(of.Ref))
	}
	return e.convert(count, counted, typ)
}

// isCheap reports whether an expression may be evaluated although the shader would skip it:
// it is small, has no effect, and reads nothing that could be unset or in another's hands.
func (e *Emitter) isCheap(x *expr, budget int) bool {
	switch {
	case x.IsConstantOrSpec():
		return true
	case x.Kind == program.Var:
		v := e.p.Variables[x.Ref]
		return e.variables[x.Ref].isValue || (v.Storage == types.Input || v.Storage == types.Uniform) && !v.Type.IsArray()
	case budget == 0 || x.Kind == program.Binary && (x.Op == token.Div || x.Op == token.Rem):
		return false
	case x.Kind == program.Member && e.p.Operand(x, 0).Type.Kind() == types.KindReference:
		return false
	case x.Kind == program.Member || x.Kind == program.Swizzle:
		budget++
	case x.Kind != program.Unary && x.Kind != program.Binary && x.Kind != program.Logical && x.Kind != program.Convert:
		return false
	}
	for i := range int(x.Count) {
		if !e.isCheap(e.p.Operand(x, i), budget-1) {
			return false
		}
	}
	return true
}

const cheapDepth = 2

func (e *Emitter) logical(x *expr) ir.ID {
	left, right := e.value(e.p.Operand(x, 0)), e.p.Operand(x, 1)
	if e.isCheap(right, cheapDepth) {
		return e.op(program.BinaryOp(x.Op, x.Type.Scalar()), types.Bool, left, e.value(right))
	}
	e.At = x.Pos
	result := e.flow.Lazily(e.Module, left, x.Op == token.LogicalAnd, left, func() ir.ID { return e.value(right) })
	e.join()
	return result
}

func (e *Emitter) conditional(x *expr) ir.ID {
	test, then, otherwise := e.p.Operand(x, 0), e.p.Operand(x, 1), e.p.Operand(x, 2)
	if test.Kind == program.Constant {
		return e.value(e.p.Operand(x, 2-int(e.p.Values[test.Ref])))
	}
	condition := e.value(test)
	if (x.Type.IsScalar() || x.Type.IsVector()) && e.isCheap(then, cheapDepth) && e.isCheap(otherwise, cheapDepth) {
		a, b := e.value(then), e.value(otherwise)
		if e.At = x.Pos; e.Version < grammar.V1_4 {
			condition = e.splat(x.Type.WithScalar(types.Bool.Scalar()), condition)
		}
		return e.op(grammar.OpSelect, x.Type, condition, a, b)
	}
	e.At = x.Pos
	e.flow.IfElse(condition, 0)
	a := e.value(then)
	aEnd := e.Current()
	e.flow.Else()
	e.join()
	b := e.value(otherwise)
	bEnd := e.Current()
	if e.endConstruct(); x.Type == types.Void {
		return 0
	}
	return e.Emit(grammar.OpPhi, e.typeOf(x.Type), a, aEnd, b, bEnd)
}
