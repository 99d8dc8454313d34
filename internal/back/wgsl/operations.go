package wgsl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	custom          = printer.Op{Form: printer.Custom}
	customStatement = printer.Op{Form: printer.Custom, Flags: printer.Statement}
)

// operations holds the rows that differ from printer.Common, and do not depend on types.
var operations = [...]printer.Op{
	grammar.OpSampledImage:  {Text: "$0, $1", Form: printer.Template},
	grammar.OpQuantizeToF16: {Text: "quantizeToF16"},
	grammar.OpFRem:          {Text: "%", Form: printer.Infix, Prec: printer.Multiplicative, Flags: printer.Compound},

	// Tint's != is false for a NaN.
	grammar.OpFUnordNotEqual: {Text: "!($c0 == $c1)", Form: printer.Template, Prec: printer.Unary},
	grammar.OpFOrdNotEqual:   {Text: "($c0 > $c1) | ($c1 > $c0)", Form: printer.Template, Prec: printer.Bitwise},
	grammar.OpFUnordEqual:    {Text: "!(($c0 > $c1) | ($c1 > $c0))", Form: printer.Template, Prec: printer.Unary},

	grammar.OpBitFieldInsert:   {Text: "insertBits($0, $1, $u2, $u3)", Form: printer.Template, Sign: printer.Same},
	grammar.OpBitFieldSExtract: {Text: "extractBits($0, $u1, $u2)", Form: printer.Template, Sign: printer.Signed},
	grammar.OpBitFieldUExtract: {Text: "extractBits($0, $u1, $u2)", Form: printer.Template, Sign: printer.Unsigned},
	grammar.OpBitReverse:       {Text: "reverseBits", Sign: printer.Same},
	grammar.OpBitCount:         {Text: "countOneBits", Sign: printer.Same},

	grammar.OpDPdx: {Text: "dpdx"}, grammar.OpDPdxFine: {Text: "dpdxFine"}, grammar.OpDPdxCoarse: {Text: "dpdxCoarse"},
	grammar.OpDPdy: {Text: "dpdy"}, grammar.OpDPdyFine: {Text: "dpdyFine"}, grammar.OpDPdyCoarse: {Text: "dpdyCoarse"},
	grammar.OpFwidth: {Text: "fwidth"}, grammar.OpFwidthFine: {Text: "fwidthFine"}, grammar.OpFwidthCoarse: {Text: "fwidthCoarse"},
}

var extended = [...]printer.Op{
	grammar.GLSLRound: {Text: "round"}, grammar.GLSLRoundEven: {Text: "round"}, grammar.GLSLTrunc: {Text: "trunc"},
	grammar.GLSLFloor: {Text: "floor"}, grammar.GLSLCeil: {Text: "ceil"}, grammar.GLSLFract: {Text: "fract"},
	grammar.GLSLFAbs: {Text: "abs"}, grammar.GLSLSAbs: {Text: "abs", Sign: printer.Signed},
	grammar.GLSLFSign: {Text: "sign"}, grammar.GLSLSSign: {Text: "sign", Sign: printer.Signed},

	grammar.GLSLRadians: {Text: "radians"}, grammar.GLSLDegrees: {Text: "degrees"}, grammar.GLSLAtan2: {Text: "atan2"},
	grammar.GLSLSin: {Text: "sin"}, grammar.GLSLCos: {Text: "cos"}, grammar.GLSLTan: {Text: "tan"},
	grammar.GLSLAsin: {Text: "asin"}, grammar.GLSLAcos: {Text: "acos"}, grammar.GLSLAtan: {Text: "atan"},
	grammar.GLSLSinh: {Text: "sinh"}, grammar.GLSLCosh: {Text: "cosh"}, grammar.GLSLTanh: {Text: "tanh"},
	grammar.GLSLAsinh: {Text: "asinh"}, grammar.GLSLAcosh: {Text: "acosh"}, grammar.GLSLAtanh: {Text: "atanh"},

	grammar.GLSLPow: {Text: "pow"}, grammar.GLSLSqrt: {Text: "sqrt"}, grammar.GLSLInverseSqrt: {Text: "inverseSqrt"},
	grammar.GLSLExp: {Text: "exp"}, grammar.GLSLLog: {Text: "log"}, grammar.GLSLExp2: {Text: "exp2"}, grammar.GLSLLog2: {Text: "log2"},
	grammar.GLSLLdexp:       {Text: "ldexp", Sign: printer.Signed},
	grammar.GLSLModfStruct:  {Text: "$T(modf($0).fract, modf($0).whole)", Form: printer.Template},
	grammar.GLSLFrexpStruct: {Form: printer.Custom, Flags: printer.Repeats},

	// WGSL's min and max pass over a NaN; its clamp need not.
	grammar.GLSLFMin: {Text: "min"}, grammar.GLSLFMax: {Text: "max"}, grammar.GLSLFClamp: {Text: "clamp"},
	grammar.GLSLNMin: {Text: "min"}, grammar.GLSLNMax: {Text: "max"}, grammar.GLSLNClamp: {Text: "min(max($0, $1), $2)", Form: printer.Template},
	grammar.GLSLUMin: {Text: "min", Sign: printer.Unsigned}, grammar.GLSLSMin: {Text: "min", Sign: printer.Signed},
	grammar.GLSLUMax: {Text: "max", Sign: printer.Unsigned}, grammar.GLSLSMax: {Text: "max", Sign: printer.Signed},
	grammar.GLSLUClamp: {Text: "clamp", Sign: printer.Unsigned}, grammar.GLSLSClamp: {Text: "clamp", Sign: printer.Signed},
	grammar.GLSLFMix: {Text: "mix"}, grammar.GLSLStep: {Text: "step"}, grammar.GLSLSmoothStep: {Text: "smoothstep"}, grammar.GLSLFma: {Text: "fma"},

	grammar.GLSLPackSnorm4x8: {Text: "pack4x8snorm", Sign: printer.Unsigned}, grammar.GLSLUnpackSnorm4x8: {Text: "unpack4x8snorm", Sign: printer.Unsigned},
	grammar.GLSLPackUnorm4x8: {Text: "pack4x8unorm", Sign: printer.Unsigned}, grammar.GLSLUnpackUnorm4x8: {Text: "unpack4x8unorm", Sign: printer.Unsigned},
	grammar.GLSLPackSnorm2x16: {Text: "pack2x16snorm", Sign: printer.Unsigned}, grammar.GLSLUnpackSnorm2x16: {Text: "unpack2x16snorm", Sign: printer.Unsigned},
	grammar.GLSLPackUnorm2x16: {Text: "pack2x16unorm", Sign: printer.Unsigned}, grammar.GLSLUnpackUnorm2x16: {Text: "unpack2x16unorm", Sign: printer.Unsigned},
	grammar.GLSLPackHalf2x16: {Text: "pack2x16float", Sign: printer.Unsigned}, grammar.GLSLUnpackHalf2x16: {Text: "unpack2x16float", Sign: printer.Unsigned},

	grammar.GLSLLength: {Text: "length"}, grammar.GLSLDistance: {Text: "distance"}, grammar.GLSLCross: {Text: "cross"},
	grammar.GLSLNormalize: {Text: "normalize"}, grammar.GLSLFaceForward: {Text: "faceForward"}, grammar.GLSLDeterminant: {Text: "determinant"},
	grammar.GLSLReflect: {Text: "reflect"}, grammar.GLSLRefract: {Text: "refract"},

	grammar.GLSLFindILsb: {Text: "firstTrailingBit", Sign: printer.Same},
	grammar.GLSLFindSMsb: {Text: "firstLeadingBit", Sign: printer.Signed},
	grammar.GLSLFindUMsb: {Text: "firstLeadingBit", Sign: printer.Unsigned},
}

// Op is a method of printer.Language.
func (w *writer) Op(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	if typ := m.Type(id); m.IsFloat(typ) {
		w.TypeName(typ) // which refuses or enables it, though no declaration may name it
	}
	switch class := op.Info().Class; {
	case op == grammar.OpExtInst:
		if n := int(m.Arg(id, 1)); m.ExtSet(m.Arg(id, 0)).IsGLSL() && n < len(extended) {
			return extended[n]
		}
		return printer.Op{}
	case int(op) < len(operations) && operations[op].Text != "":
		if class == grammar.ClassDerivative {
			w.allowDivergent("derivative_uniformity")
		}
		return operations[op]
	case class == grammar.ClassImage:
		return w.imageOp(id)
	case class == grammar.ClassAtomic:
		return w.atomicOp(id)
	case class == grammar.ClassNonUniform:
		return w.subgroupOp(id)
	}
	return w.typedOp(id)
}

// typedOp returns the rows that depend on the instruction's types or place.
func (w *writer) typedOp(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	row := printer.Common(op)
	switch op {
	case grammar.OpCopyObject:
		if int(id) < len(w.hidden) && w.hidden[id] {
			row.Flags |= printer.Named
		}
	case grammar.OpBitcast:
		if !printer.IsSignCast(m, id) {
			return printer.Op{Text: "bitcast<$T>($0)", Form: printer.Template}
		}
	case grammar.OpSelect:
		if typ := m.Type(id); m.Scalar(typ) == typ && m.Element(typ, 0) == 0 || m.Op(typ) == grammar.OpTypeVector {
			return printer.Op{Text: "select($2, $1, $0)", Form: printer.Template}
		}
		return customStatement
	case grammar.OpLogicalAnd, grammar.OpLogicalOr:
		if m.Components(m.Type(id)) > 1 {
			row.Text, row.Prec = row.Text[:1], printer.Bitwise
		}
	case grammar.OpShiftLeftLogical, grammar.OpShiftRightLogical, grammar.OpShiftRightArithmetic:
		row.Flags = printer.Compound | printer.UnsignedRight
	case grammar.OpArrayLength:
		return custom
	case grammar.OpControlBarrier, grammar.OpKill, grammar.OpTerminateInvocation:
		return customStatement
	case grammar.OpReturn, grammar.OpUnreachable:
		if w.current.ID == w.entry.Function && w.ports.outputs != "" {
			return customStatement
		}
	case grammar.OpDemoteToHelperInvocation:
		return printer.Common(grammar.OpKill)
	case grammar.OpMemoryBarrier:
		w.Refuse(id, "a memory barrier that stands apart from a control barrier", "")
	}
	return row
}

// Custom is a method of printer.Language.
func (w *writer) Custom(id ir.ID) printer.Prec {
	switch m, op := w.m, w.m.Op(id); {
	case ir.IsTerminator(op):
		w.exit(id)
	case op == grammar.OpSelect:
		w.choose(id)
	case op == grammar.OpArrayLength:
		w.Format("arrayLength($&0.", 0, m.Arg(id, 0))
		w.Write(w.Member(m.Pointee(m.Type(m.Arg(id, 0))), int(m.Arg(id, 1))), ")")
	case op == grammar.OpExtInst:
		w.Format("$T(frexp($0).fract, ", m.Type(id), m.Arg(id, 2))
		w.Format("$T(frexp($0).exp))", m.Element(m.Type(id), 1), m.Arg(id, 2))
	case op == grammar.OpControlBarrier:
		w.barrier(id)
	case op.Info().Class == grammar.ClassAtomic:
		w.atomicLoop(id)
	default:
		w.image(id)
	}
	return printer.Postfix
}

// choose writes an OpSelect of what select does not take.
func (w *writer) choose(id ir.ID) {
	w.Indent()
	w.Format("if $0 { "+w.Name(id)+" = $1; } else { "+w.Name(id)+" = $2; }\n", 0, w.m.Args(id)...)
}
