package hlsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// functions has the name, or the template, for each instruction of GLSL.std.450 that has no polyfill.
var functions = [...]struct {
	text    string
	sign    printer.Sign
	doubles bool // it keeps their precision
}{
	grammar.GLSLRound:       {text: "round"},
	grammar.GLSLRoundEven:   {text: "round"},
	grammar.GLSLTrunc:       {text: "trunc"},
	grammar.GLSLFAbs:        {text: "abs", doubles: true},
	grammar.GLSLSAbs:        {text: "abs", sign: printer.Signed},
	grammar.GLSLFSign:       {text: "$T(sign($0))", doubles: true},
	grammar.GLSLSSign:       {text: "$T(sign($0))", sign: printer.Signed},
	grammar.GLSLFloor:       {text: "floor"},
	grammar.GLSLCeil:        {text: "ceil"},
	grammar.GLSLFract:       {text: "frac"},
	grammar.GLSLRadians:     {text: "radians"},
	grammar.GLSLDegrees:     {text: "degrees"},
	grammar.GLSLSin:         {text: "sin"},
	grammar.GLSLCos:         {text: "cos"},
	grammar.GLSLTan:         {text: "tan"},
	grammar.GLSLAsin:        {text: "asin"},
	grammar.GLSLAcos:        {text: "acos"},
	grammar.GLSLAtan:        {text: "atan"},
	grammar.GLSLSinh:        {text: "sinh"},
	grammar.GLSLCosh:        {text: "cosh"},
	grammar.GLSLTanh:        {text: "tanh"},
	grammar.GLSLAtan2:       {text: "atan2"},
	grammar.GLSLPow:         {text: "pow"},
	grammar.GLSLExp:         {text: "exp"},
	grammar.GLSLLog:         {text: "log"},
	grammar.GLSLExp2:        {text: "exp2"},
	grammar.GLSLLog2:        {text: "log2"},
	grammar.GLSLSqrt:        {text: "sqrt"},
	grammar.GLSLInverseSqrt: {text: "rsqrt"},
	grammar.GLSLDeterminant: {text: "determinant"},
	grammar.GLSLFMin:        {text: "min", doubles: true},
	grammar.GLSLUMin:        {text: "min", sign: printer.Unsigned},
	grammar.GLSLSMin:        {text: "min", sign: printer.Signed},
	grammar.GLSLFMax:        {text: "max", doubles: true},
	grammar.GLSLUMax:        {text: "max", sign: printer.Unsigned},
	grammar.GLSLSMax:        {text: "max", sign: printer.Signed},
	grammar.GLSLFClamp:      {text: "clamp", doubles: true},
	grammar.GLSLUClamp:      {text: "clamp", sign: printer.Unsigned},
	grammar.GLSLSClamp:      {text: "clamp", sign: printer.Signed},
	grammar.GLSLFMix:        {text: "lerp"},
	grammar.GLSLStep:        {text: "step"},
	grammar.GLSLSmoothStep:  {text: "smoothstep"},
	grammar.GLSLFma:         {text: "mad", doubles: true},
	grammar.GLSLLength:      {text: "length"},
	grammar.GLSLDistance:    {text: "distance"},
	grammar.GLSLCross:       {text: "cross"},
	grammar.GLSLNormalize:   {text: "normalize"},
	grammar.GLSLReflect:     {text: "reflect"},
	grammar.GLSLRefract:     {text: "refract"},
	grammar.GLSLFindILsb:    {text: "$T(firstbitlow($u0))"},
	grammar.GLSLFindSMsb:    {text: "$T(firstbithigh($s0))"},
	grammar.GLSLFindUMsb:    {text: "$T(firstbithigh($u0))"},
	grammar.GLSLNMin:        {text: "min", doubles: true},
	grammar.GLSLNMax:        {text: "max", doubles: true},
	grammar.GLSLNClamp:      {text: "clamp", doubles: true},

	grammar.GLSLPackHalf2x16:          {text: "$T(f32tof16($p0.x) | (f32tof16($p0.y) << 16))"},
	grammar.GLSLUnpackHalf2x16:        {text: "f16tof32(uint2($up0 & 0xffffu, $up0 >> 16))"},
	grammar.GLSLInterpolateAtCentroid: {text: "EvaluateAttributeCentroid"},
	grammar.GLSLInterpolateAtSample:   {text: "EvaluateAttributeAtSample"},
	grammar.GLSLInterpolateAtOffset:   {text: "EvaluateAttributeSnapped($0, clamp(int2(floor($p1 * 16.0f)), -8, 7))"},
}

func (w *writer) extendedRow(id ir.ID) printer.Op {
	m, op := w.m, grammar.ExtOp(w.m.Arg(id, 1))
	set := m.ExtSet(m.Arg(id, 0))
	switch {
	case set != nil && set.Name == "SPV_AMD_shader_trinary_minmax":
		return stage.MinMaxRow(op)
	case !set.IsGLSL() || int(op) >= len(functions):
		return printer.Op{}
	case op == grammar.GLSLPackDouble2x32 || op == grammar.GLSLUnpackDouble2x32:
		return call(w.doubleConversion(op == grammar.GLSLPackDouble2x32), printer.Unsigned)
	}
	row := functions[op]
	if typ := m.Type(id); m.Width(typ) == 64 && m.IsFloat(typ) && !row.doubles {
		w.Refuse(id, set.Instruction(op).Name+" of doubles", "glsl")
	}
	if strings.Contains(row.text, "$") {
		return printer.Op{Text: row.text, Form: printer.Template, Sign: row.sign}
	}
	return call(row.text, row.sign)
}

// doubleConversion names the function that makes a double of two words, or the reverse.
func (w *writer) doubleConversion(fromWords bool) string {
	if fromWords {
		return w.Helper("double", "double_from_words", func(name string) { w.Line("double ", name, "(uint2 words) { return asdouble(words.x, words.y); }") })
	}
	return w.Helper("words", "words_of_double", func(name string) {
		w.Line("uint2 ", name, "(double x) { uint2 words; asuint(x, words.x, words.y); return words; }")
	})
}
