package emit

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

type constantKey struct {
	typ   types.Type
	first uint32
}

func (e *Emitter) isConstant(id ir.ID) bool {
	return ir.IsConstant(e.Op(id)) || ir.IsSpecConstant(e.Op(id))
}

// constantOf returns a constant expression of either kind, as a global.
func (e *Emitter) constantOf(x *expr) ir.ID {
	if x.Kind == program.Constant {
		return e.constant(x.Type, x.Ref)
	}
	e.specDepth++
	id := e.compute(x)
	e.specDepth--
	return id
}

// constant returns the constant whose components start at that index of the program's values.
func (e *Emitter) constant(typ types.Type, first uint32) ir.ID {
	if typ.IsScalar() {
		return e.Const(e.typeOf(typ), e.p.Values[first])
	}
	key := constantKey{typ, first}
	if !typ.IsNumeric() && e.constants[key] != 0 {
		return e.constants[key]
	}
	mark := e.gather()
	for i := range e.p.PartCount(typ) {
		part := e.p.PartType(typ, i)
		e.push(e.constant(part, first))
		first += e.p.Types.Summary(part).Components
	}
	id := e.composite(typ, mark)
	if !typ.IsNumeric() {
		if e.constants == nil {
			e.constants = map[constantKey]ir.ID{}
		}
		e.constants[key] = id
	}
	return id
}

// index returns a small signed constant, as indexes of members are.
func (e *Emitter) index(n int) ir.ID {
	if n >= len(e.smallInts) {
		return e.ConstInt(int32(n))
	}
	if e.smallInts[n] == 0 {
		e.smallInts[n] = e.ConstInt(int32(n))
	}
	return e.smallInts[n]
}

// namedConstant returns the value of a const variable, which may be a specialization constant.
func (e *Emitter) namedConstant(v *program.Variable) ir.ID {
	specID, found := v.Layout.Get(types.ConstantID)
	if !found {
		return e.constantOf(&v.Init)
	}
	typ, bits := e.typeOf(v.Type), e.p.Values[v.Init.Ref]
	var id ir.ID
	switch {
	case v.Type != types.Bool:
		id = e.Add(grammar.OpSpecConstant, typ, e.AppendLiteral(nil, typ, bits)...)
	case bits != 0:
		id = e.Add(grammar.OpSpecConstantTrue, typ)
	default:
		id = e.Add(grammar.OpSpecConstantFalse, typ)
	}
	if e.Decorate(id, grammar.DecorationSpecId, ir.Word(specID)); v.Name != "" {
		e.Name(id, v.Name)
	}
	return id
}

// op emits an operation or, within a constant expression, makes the specialization constant for it.
func (e *Emitter) op(op grammar.Op, typ types.Type, args ...ir.Word) ir.ID {
	id := e.typeOf(typ)
	if e.specDepth == 0 {
		return e.Emit(op, id, args...)
	}
	if op == grammar.OpBitcast { // which only kernels may specialize
		op, args = grammar.OpIAdd, []ir.Word{args[0], e.splatConstant(typ, 0)}
	}
	return e.Intern(grammar.OpSpecConstantOp, id, append(append(make([]ir.Word, 0, 8), ir.Word(op)), args...)...)
}

// composite makes a value from the parts pushed since the mark. Constant parts make a constant.
func (e *Emitter) composite(typ types.Type, mark int) ir.ID {
	id, op := e.typeOf(typ), grammar.OpConstantComposite
	parts := e.take(mark)
	if len(parts) > ir.MaxOperands {
		e.errorf("%s has more than the %d parts that one SPIR-V instruction can join", e.p.Types.Name(typ), ir.MaxOperands)
		return e.Undef(id)
	}
	for _, part := range parts {
		switch {
		case !e.isConstant(part), typ.Scalar() != 0 && !typ.IsMatrix() && e.Op(e.Type(part)) == grammar.OpTypeVector:
			return e.Emit(grammar.OpCompositeConstruct, id, parts...)
		case ir.IsSpecConstant(e.Op(part)):
			op = grammar.OpSpecConstantComposite
		}
	}
	return e.Intern(op, id, parts...)
}

// extract returns one part of a composite value.
func (e *Emitter) extract(value ir.ID, n int, typ types.Type) ir.ID {
	if op := e.Op(value); (op == grammar.OpConstantComposite || op == grammar.OpSpecConstantComposite) && n < len(e.Args(value)) {
		return e.Arg(value, n)
	}
	return e.op(grammar.OpCompositeExtract, typ, value, ir.Word(n))
}

// splat returns a value of the type with the scalar in every component.
func (e *Emitter) splat(typ types.Type, scalar ir.ID) ir.ID {
	length, mark := e.p.Types.Length(typ), e.gather()
	switch {
	case typ.IsScalar():
		return scalar
	case typ.IsMatrix():
		scalar = e.splat(e.p.Types.Element(typ), scalar)
	case length.Spec == 0:
	case ir.IsConstant(e.Op(scalar)):
		return e.Intern(grammar.OpConstantCompositeReplicateEXT, e.typeOf(typ), scalar)
	case ir.IsSpecConstant(e.Op(scalar)):
		return e.Intern(grammar.OpSpecConstantCompositeReplicateEXT, e.typeOf(typ), scalar)
	default:
		return e.Emit(grammar.OpCompositeConstructReplicateEXT, e.typeOf(typ), scalar)
	}
	e.words = slices.Grow(e.words, int(length.Value))
	for range max(length.Value, 1) { // a cooperative matrix has no length, and is made from one scalar
		e.push(scalar)
	}
	return e.composite(typ, mark)
}

func (e *Emitter) splatConstant(typ types.Type, bits uint64) ir.ID {
	return e.splat(typ, e.Const(e.typeOf(types.Scalar(typ.Scalar())), bits))
}

// zero returns the value of an empty initializer, or of a new tensor layout or view.
func (e *Emitter) zero(typ types.Type) ir.ID {
	switch {
	case e.specDepth == 0 && typ.Kind() == types.KindTensorLayout:
		return e.Emit(grammar.OpCreateTensorLayoutNV, e.typeOf(typ))
	case e.specDepth == 0 && typ.Kind() == types.KindTensorView:
		return e.Emit(grammar.OpCreateTensorViewNV, e.typeOf(typ))
	}
	return e.Null(e.typeOf(typ))
}

// unsigned returns the unsigned integer of the same width.
func unsigned(s eval.Scalar) eval.Scalar {
	if s.IsSigned() {
		return s + 1
	}
	return s
}
