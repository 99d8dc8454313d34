package check

import (
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// genericRow says what a kind of type takes in angle brackets.
type genericRow struct {
	form         string
	component    bool // the first is a type
	least, most  int  // numbers
	minimumFirst int64
}

var genericRows = [...]genericRow{
	types.KindLongVector:   {"<type, components>", true, 1, 1, 1},
	types.KindCoopMatrix:   {"<type, scope, rows, columns, use>", true, 4, 4, 0},
	types.KindCoopMatrixNV: {"<bits, scope, rows, columns>", false, 4, 4, 8},
	types.KindCoopVector:   {"<type, components>", true, 1, 1, 1},
	types.KindTensor:       {"<type, rank>", true, 1, 1, 1},
	types.KindTensorLayout: {"<dimensions, clamp mode>", false, 1, 2, 1},
	types.KindTensorView:   {"<dimensions, has dimensions, permutation...>", false, 1, 2 + types.MaxTensorDimensions, 1},
}

func (c *Checker) genericType(t *syntax.TypeSpec) types.Type {
	g, args := types.Generic{Kind: t.Builtin.Type.Kind()}, t.Args
	row := &genericRows[g.Kind]
	if row.component && len(args) > 0 {
		if g.Component, args = c.componentType(&args[0].Value, g.Kind), args[1:]; g.Component == 0 {
			return types.Invalid
		}
	}
	if len(args) < row.least || len(args) > row.most {
		return c.errorf(t.Pos, "this type is written %s%s", t.Builtin.Name, row.form).Type
	}
	for i := range args {
		size, ok := c.typeParameter(&args[i].Value, g.Kind, i)
		if !ok {
			return types.Invalid
		}
		g.Params = append(g.Params, size)
	}
	if problem := completeGeneric(&g, t.Builtin.Type.Scalar()); problem != "" {
		return c.errorf(t.Pos, "%s", problem).Type
	}
	return c.withinLimits(c.Types.GenericOf(g), t.Pos)
}

func (c *Checker) typeParameter(s *syntax.Expr, kind types.Kind, n int) (types.Size, bool) {
	const what = "this parameter of a type"
	least := int64(0)
	if n == 0 {
		least = genericRows[kind].minimumFirst
	}
	switch {
	case s.Kind == syntax.True:
		return types.Size{Value: 1}, true
	case s.Kind == syntax.False && least == 0:
		return types.Size{}, true
	}
	e := c.value(s)
	if e.IsSpec() && isInteger(e.Type) { // SPIR-V wants 32 bits here
		e = c.convert(e, withBits(e.Type.Scalar(), 32))
	}
	return c.sizeFrom(e, s.Pos, what, least)
}

func (c *Checker) componentType(s *syntax.Expr, kind types.Kind) eval.Scalar {
	if s.Kind != syntax.TypeExpr {
		c.errorIn(s.Pos, "expected the type of the components")
		return 0
	}
	typ := c.typeOf(s.Type)
	if typ.Kind() == types.KindIntrinsic {
		typ = c.scalarBehind(typ)
	}
	if !typ.IsScalar() || typ == types.Bool && kind != types.KindLongVector && kind != types.KindTensor {
		if typ != types.Invalid {
			c.errorf(s.Pos, "the components of this type cannot be %s", c.typeName(typ))
		}
		return 0
	}
	return typ.Scalar()
}

// scalarBehind returns the ordinary type that a spirv_type spells out, or else that type itself.
func (c *Checker) scalarBehind(typ types.Type) types.Type {
	in := c.Types.Intrinsic(typ)
	switch {
	case in.Op == grammar.OpTypeFloat && len(in.Operands) == 1:
		return types.Scalar(withBits(eval.Float32, uint32(in.Operands[0].Bits)))
	case in.Op == grammar.OpTypeInt && len(in.Operands) == 2 && in.Operands[1].Bits == 0:
		return types.Scalar(withBits(eval.Uint32, uint32(in.Operands[0].Bits)))
	case in.Op == grammar.OpTypeInt && len(in.Operands) == 2:
		return types.Scalar(withBits(eval.Int32, uint32(in.Operands[0].Bits)))
	}
	return typ
}

// withBits returns the scalar of the same class with that width, or zero.
func withBits(class eval.Scalar, bits uint32) eval.Scalar {
	for s := eval.Int8; s <= eval.Float64; s++ {
		if s.IsFloat() == class.IsFloat() && s.IsSigned() == class.IsSigned() && s.Bits() == int(bits) {
			return s
		}
	}
	return 0
}

// completeGeneric fills in the parameters that have defaults, and says what is wrong with the others.
func completeGeneric(g *types.Generic, class eval.Scalar) (problem string) {
	switch first := g.Params[0].Value; g.Kind {
	case types.KindCoopMatrix:
		if g.Params[3].Value > uint32(grammar.CooperativeMatrixUseMatrixAccumulatorKHR) {
			return "a cooperative matrix's use must be gl_MatrixUseA, gl_MatrixUseB or gl_MatrixUseAccumulator"
		}
	case types.KindCoopMatrixNV:
		if g.Component, g.Params = withBits(class, first), g.Params[1:]; g.Component == 0 {
			return "there are no components with that number of bits"
		}
	case types.KindTensorLayout, types.KindTensorView:
		_, problem = g.CompleteTensor()
	}
	return problem
}
