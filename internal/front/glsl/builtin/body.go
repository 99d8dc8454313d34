package builtin

import (
	"errors"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// body is what a call becomes.
type body interface {
	emit(c *Invocation) ir.ID
}

type (
	// op is one instruction, whose operands are the arguments.
	op grammar.Op
	// glsl is one instruction of GLSL.std.450.
	glsl grammar.ExtOp
	// operator and intrinsic are the one instruction that suits the row's scalar type.
	operator  build.Operator
	intrinsic build.Intrinsic
	// steps is any other sequence.
	steps func(c *Invocation) ir.ID
	// lacking names a feature that SPIR-V does not have.
	lacking string

	// extended is one instruction of another extended set.
	extended struct {
		set string
		op  grammar.ExtOp
	}
	// stored is an instruction whose result goes to the last argument.
	stored grammar.Op

	// byScalar chooses a body by the row's scalar type. A missing one is that of signed.
	byScalar struct {
		float, signed, unsigned, boolean body
	}
	// checked adds a rule for the arguments.
	checked struct {
		body
		rule rule
	}
	// unconditional sets Overload.Unconditional.
	unconditional struct {
		body
		stages dialect.StageSet
	}
	// terminating sets Overload.Terminates.
	terminating struct{ body }
)

func (b op) emit(c *Invocation) ir.ID    { return c.do(grammar.Op(b), c.Args...) }
func (b glsl) emit(c *Invocation) ir.ID  { return c.GLSL(grammar.ExtOp(b), c.Result, c.Args...) }
func (b steps) emit(c *Invocation) ir.ID { return b(c) }

func (b lacking) emit(c *Invocation) ir.ID {
	return c.fail("cannot be compiled: SPIR-V has no " + string(b))
}

func (b extended) emit(c *Invocation) ir.ID { return c.Ext(b.set, b.op, c.Result, c.Args...) }

func (b stored) emit(c *Invocation) ir.ID {
	last := len(c.Args) - 1
	return c.into(c.Args[last], grammar.Op(b), c.Args[:last]...)
}

func (*byScalar) emit(*Invocation) ir.ID { panic(unresolved) }
func (operator) emit(*Invocation) ir.ID  { panic(unresolved) }
func (intrinsic) emit(*Invocation) ir.ID { panic(unresolved) }

const unresolved = "builtin: setBody replaces a body that depends on the scalar type"

func (b *byScalar) choose(s eval.Scalar) body {
	chosen := b.unsigned
	switch {
	case s.IsFloat():
		chosen = b.float
	case s == eval.Bool:
		chosen = b.boolean
	}
	if chosen == nil || s.IsSigned() {
		return b.signed
	}
	return chosen
}

// setBody takes the wrappers off a row's body, and keeps what they say.
func (o *Overload) setBody(b body, s eval.Scalar) {
	switch b := b.(type) {
	case *byScalar:
		o.setBody(b.choose(s), s)
	case operator:
		o.body = op(build.Operator(b).Opcode(s))
	case intrinsic:
		o.body = glsl(build.Intrinsic(b).Opcode(s))
	case reduction:
		o.body = scan{b.reduce.Opcode(s), b.operation}
	case checked:
		o.rule = b.rule
		o.setBody(b.body, s)
	case unconditional:
		o.Unconditional = b.stages
		o.setBody(b.body, s)
	case terminating:
		o.Terminates = true
		o.setBody(b.body, s)
	case perComponent:
		o.setBody(b.body, s)
		o.body = perComponent{o.body}
	default:
		o.body = b
	}
}

// Emit appends the call's instructions and returns its value, or zero for void. It may
// overwrite call.Args. The error names a feature that SPIR-V or Vulkan lacks.
func (o *Overload) Emit(call *Invocation) (ir.ID, error) {
	call.overload, call.err = o, nil
	for i := range o.Params {
		if o.Params[i].splat {
			call.Args[i] = call.splat(call.Result, call.Args[i])
		}
	}
	result := o.body.emit(call)
	if call.Result == 0 || call.Op(call.Result) == grammar.OpTypeVoid {
		result = 0
	}
	return result, call.err
}

func (c *Invocation) fail(why string) ir.ID {
	c.err = errors.New(c.overload.Name + " " + why)
	return 0
}

// do appends an instruction whose result, if it has one, is the call's.
func (c *Invocation) do(op grammar.Op, operands ...ir.Word) ir.ID {
	if !op.Info().HasType {
		return c.Emit(op, 0, operands...)
	}
	return c.Emit(op, c.Result, operands...)
}

// into appends an instruction and stores its result through a pointer.
func (c *Invocation) into(pointer ir.ID, op grammar.Op, operands ...ir.Word) ir.ID {
	c.Store(pointer, c.Emit(op, c.pointee(pointer), operands...))
	return 0
}

func (c *Invocation) divide(x, y ir.ID) ir.ID { return c.Emit(grammar.OpFDiv, c.Type(x), x, y) }

func (c *Invocation) pointee(pointer ir.ID) ir.ID { return c.Pointee(c.Type(pointer)) }

// isFixed reports whether a value is a constant, or a specialization constant.
func (c *Invocation) isFixed(value ir.ID) bool {
	return ir.IsConstant(c.Op(value)) || ir.IsSpecConstant(c.Op(value))
}

func (c *Invocation) scope(s grammar.Scope) ir.ID { return c.ConstUint(uint32(s)) }

// reshape returns the type with the shape of a scalar or a vector, and another component.
func (c *Invocation) reshape(typ, component ir.ID) ir.ID {
	return build.WithComponent(c.Module, typ, component)
}

func (c *Invocation) splat(typ, scalar ir.ID) ir.ID { return build.Splat(c.Builder, typ, scalar) }

func (c *Invocation) filled(typ ir.ID, bits uint64) ir.ID { return build.Filled(c.Builder, typ, bits) }

// eachPart builds the call's result, a vector or a matrix, a component or a column at a time.
func (c *Invocation) eachPart(part func(typ ir.ID, index int) ir.ID) ir.ID {
	parts := make([]ir.Word, 0, 4)
	for i := range int(c.Arg(c.Result, 1)) {
		parts = append(parts, part(c.Arg(c.Result, 0), i))
	}
	return c.do(grammar.OpCompositeConstruct, parts...)
}
