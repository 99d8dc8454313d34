package msl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// functions has the name, or the template, for each instruction of GLSL.std.450 that has no polyfill.
// Those in the namespace precise have fast forms that give NaN for some good arguments.
var functions = [...]struct {
	text string
	sign printer.Sign
}{
	grammar.GLSLRound:       {text: "rint"},
	grammar.GLSLRoundEven:   {text: "rint"},
	grammar.GLSLTrunc:       {text: "trunc"},
	grammar.GLSLFAbs:        {text: "abs"},
	grammar.GLSLSAbs:        {"abs", printer.Signed},
	grammar.GLSLFSign:       {text: "sign"},
	grammar.GLSLSSign:       {"clamp($0, $T(-1), $T(1))", printer.Signed},
	grammar.GLSLFloor:       {text: "floor"},
	grammar.GLSLCeil:        {text: "ceil"},
	grammar.GLSLFract:       {text: "fract"},
	grammar.GLSLSin:         {text: "sin"},
	grammar.GLSLCos:         {text: "cos"},
	grammar.GLSLTan:         {text: "tan"},
	grammar.GLSLAsin:        {text: "asin"},
	grammar.GLSLAcos:        {text: "acos"},
	grammar.GLSLAtan:        {text: "atan"},
	grammar.GLSLSinh:        {text: "sinh"},
	grammar.GLSLCosh:        {text: "cosh"},
	grammar.GLSLTanh:        {text: "precise::tanh"},
	grammar.GLSLAsinh:       {text: "asinh"},
	grammar.GLSLAcosh:       {text: "acosh"},
	grammar.GLSLAtanh:       {text: "atanh"},
	grammar.GLSLAtan2:       {text: "precise::atan2"},
	grammar.GLSLPow:         {text: "pow"},
	grammar.GLSLExp:         {text: "exp"},
	grammar.GLSLLog:         {text: "log"},
	grammar.GLSLExp2:        {text: "exp2"},
	grammar.GLSLLog2:        {text: "log2"},
	grammar.GLSLSqrt:        {text: "sqrt"},
	grammar.GLSLInverseSqrt: {text: "rsqrt"},
	grammar.GLSLDeterminant: {text: "determinant"},
	grammar.GLSLFMin:        {text: "min"},
	grammar.GLSLUMin:        {"min", printer.Unsigned},
	grammar.GLSLSMin:        {"min", printer.Signed},
	grammar.GLSLFMax:        {text: "max"},
	grammar.GLSLUMax:        {"max", printer.Unsigned},
	grammar.GLSLSMax:        {"max", printer.Signed},
	grammar.GLSLFClamp:      {text: "clamp"},
	grammar.GLSLUClamp:      {"clamp", printer.Unsigned},
	grammar.GLSLSClamp:      {"clamp", printer.Signed},
	grammar.GLSLFMix:        {text: "mix"},
	grammar.GLSLStep:        {text: "step"},
	grammar.GLSLSmoothStep:  {text: "smoothstep"},
	grammar.GLSLFma:         {text: "fma"},
	grammar.GLSLLdexp:       {"ldexp", printer.Signed},
	grammar.GLSLLength:      {text: "length"},
	grammar.GLSLDistance:    {text: "distance"},
	grammar.GLSLCross:       {text: "cross"},
	grammar.GLSLNormalize:   {text: "normalize"},
	grammar.GLSLFaceForward: {text: "faceforward"},
	grammar.GLSLReflect:     {text: "reflect"},
	grammar.GLSLRefract:     {text: "refract"},
	grammar.GLSLFindILsb:    {"select($T(ctz($0)), $T(-1), $c0 == 0)", printer.Signed},
	grammar.GLSLFindSMsb:    {"(31 - clz($o0 ^ ($o0 >> 31)))", printer.Signed},
	grammar.GLSLFindUMsb:    {"(31 - clz($0))", printer.Signed},
	grammar.GLSLNMin:        {text: "precise::fmin"},
	grammar.GLSLNMax:        {text: "precise::fmax"},
	grammar.GLSLNClamp:      {text: "precise::clamp"},

	grammar.GLSLPackSnorm4x8:    {"pack_float_to_snorm4x8", printer.Unsigned},
	grammar.GLSLPackUnorm4x8:    {"pack_float_to_unorm4x8", printer.Unsigned},
	grammar.GLSLPackSnorm2x16:   {"pack_float_to_snorm2x16", printer.Unsigned},
	grammar.GLSLPackUnorm2x16:   {"pack_float_to_unorm2x16", printer.Unsigned},
	grammar.GLSLPackHalf2x16:    {text: "as_type<$T>(half2($0))"},
	grammar.GLSLUnpackSnorm4x8:  {"unpack_snorm4x8_to_float", printer.Unsigned},
	grammar.GLSLUnpackUnorm4x8:  {"unpack_unorm4x8_to_float", printer.Unsigned},
	grammar.GLSLUnpackSnorm2x16: {"unpack_snorm2x16_to_float", printer.Unsigned},
	grammar.GLSLUnpackUnorm2x16: {"unpack_unorm2x16_to_float", printer.Unsigned},
	grammar.GLSLUnpackHalf2x16:  {text: "float2(as_type<half2>($0))"},
}

func isInterpolation(m *ir.Module, id ir.ID) bool {
	op := grammar.ExtOp(m.Arg(id, 1))
	return m.Op(id) == grammar.OpExtInst && op >= grammar.GLSLInterpolateAtCentroid && op <= grammar.GLSLInterpolateAtOffset && m.ExtSet(m.Arg(id, 0)).IsGLSL()
}

func (w *writer) extendedRow(id ir.ID) printer.Op {
	m, op := w.m, grammar.ExtOp(w.m.Arg(id, 1))
	switch set := m.ExtSet(m.Arg(id, 0)); {
	case set != nil && set.Name == "SPV_AMD_shader_trinary_minmax":
		return stage.MinMaxRow(op)
	case !set.IsGLSL() || int(op) >= len(functions):
		return printer.Op{}
	case isInterpolation(m, id):
		return custom(0)
	case op == grammar.GLSLLdexp && m.Width(m.Type(m.Arg(id, 3))) != 32:
		return template("ldexp($0, " + w.TypeName(m.Vector(m.Int(32, true), m.Components(m.Type(id)))) + "($s1))")
	}
	row := functions[op]
	if m.Width(m.Type(id)) == 16 {
		row.text = strings.TrimPrefix(row.text, "precise::")
	}
	if strings.Contains(row.text, "$") {
		return printer.Op{Text: row.text, Form: printer.Template, Sign: row.sign}
	}
	return printer.Op{Text: row.text, Sign: row.sign}
}
