package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var float8s = need{Extensions: extensions{dialect.EXT_float_e5m2, dialect.EXT_float_e4m3}}

// smallFloatArea has the floats of eight bits.
var smallFloatArea = area{
	functions: []function{
		{"saturatedConvertEXT", "void(out any, any)", once, &float8s, checked{steps(convertSaturated), checkSaturated}},
	},
}

func checkSaturated(in *inspection) {
	to, from := in.Args[0].Type, in.Args[1].Type
	in.require(to.HasArithmetic() && to.Scalar() >= eval.FloatE5M2, 0, "the result of %s must have 8-bit float components", in.Name)
	in.require(from.HasArithmetic() && from.Scalar() != eval.Bool && from.Scalar() < eval.FloatE5M2, 1,
		"the value that %s converts must have numbers other than 8-bit floats", in.Name)
	if in.fault != nil {
		return
	}
	same := in.Types.WithScalar(from, to.Scalar()) == to
	if to.Kind() == types.KindCoopMatrix && from.Kind() == to.Kind() {
		a, b := in.typeParams(0), in.typeParams(1)
		same = agree(a[matrixRows], b[matrixRows]) && agree(a[matrixColumns], b[matrixColumns]) &&
			agree(a[matrixScope], b[matrixScope]) &&
			(agree(a[matrixUse], b[matrixUse]) || b[matrixUse].Value == uint32(grammar.CooperativeMatrixUseMatrixAccumulatorKHR))
	}
	in.require(same, 1, "both arguments of %s must have the same shape", in.Name)
}

func convertSaturated(c *Invocation) ir.ID {
	op, component := grammar.OpConvertUToF, c.Type(c.Args[1])
	if element := c.Element(component, 0); element != 0 {
		component = element
	}
	if c.IsFloat(component) {
		op = grammar.OpFConvert
	} else if c.IsSigned(component) {
		op = grammar.OpConvertSToF
	}
	result := c.Emit(op, c.pointee(c.Args[0]), c.Args[1])
	c.Decorate(result, grammar.DecorationSaturatedToLargestFloat8NormalConversionEXT)
	c.Store(c.Args[0], result)
	return 0
}
