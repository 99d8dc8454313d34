package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// library has the instructions of GLSL.std.450.
var library = [...]op{
	grammar.GLSLRound:         {Text: "round"},
	grammar.GLSLRoundEven:     {Text: "roundEven"},
	grammar.GLSLTrunc:         {Text: "trunc"},
	grammar.GLSLFAbs:          {Text: "abs"},
	grammar.GLSLFSign:         {Text: "sign"},
	grammar.GLSLFloor:         {Text: "floor"},
	grammar.GLSLCeil:          {Text: "ceil"},
	grammar.GLSLFract:         {Text: "fract"},
	grammar.GLSLRadians:       {Text: "radians"},
	grammar.GLSLDegrees:       {Text: "degrees"},
	grammar.GLSLSin:           {Text: "sin"},
	grammar.GLSLCos:           {Text: "cos"},
	grammar.GLSLTan:           {Text: "tan"},
	grammar.GLSLAsin:          {Text: "asin"},
	grammar.GLSLAcos:          {Text: "acos"},
	grammar.GLSLAtan:          {Text: "atan"},
	grammar.GLSLSinh:          {Text: "sinh"},
	grammar.GLSLCosh:          {Text: "cosh"},
	grammar.GLSLTanh:          {Text: "tanh"},
	grammar.GLSLAsinh:         {Text: "asinh"},
	grammar.GLSLAcosh:         {Text: "acosh"},
	grammar.GLSLAtanh:         {Text: "atanh"},
	grammar.GLSLAtan2:         {Text: "atan"},
	grammar.GLSLPow:           {Text: "pow"},
	grammar.GLSLExp:           {Text: "exp"},
	grammar.GLSLLog:           {Text: "log"},
	grammar.GLSLExp2:          {Text: "exp2"},
	grammar.GLSLLog2:          {Text: "log2"},
	grammar.GLSLSqrt:          {Text: "sqrt"},
	grammar.GLSLInverseSqrt:   {Text: "inversesqrt"},
	grammar.GLSLDeterminant:   {Text: "determinant"},
	grammar.GLSLMatrixInverse: {Text: "inverse"},
	grammar.GLSLModf:          {Text: "modf"},
	grammar.GLSLFrexp:         {Text: "frexp"},
	grammar.GLSLFMin:          {Text: "min"},
	grammar.GLSLFMax:          {Text: "max"},
	grammar.GLSLFClamp:        {Text: "clamp"},
	grammar.GLSLNMin:          {Text: "min"},
	grammar.GLSLNMax:          {Text: "max"},
	grammar.GLSLNClamp:        {Text: "clamp"},
	grammar.GLSLFMix:          {Text: "mix"},
	grammar.GLSLStep:          {Text: "step"},
	grammar.GLSLSmoothStep:    {Text: "smoothstep"},
	grammar.GLSLFma:           {Text: "fma"},
	grammar.GLSLLength:        {Text: "length"},
	grammar.GLSLDistance:      {Text: "distance"},
	grammar.GLSLCross:         {Text: "cross"},
	grammar.GLSLNormalize:     {Text: "normalize"},
	grammar.GLSLFaceForward:   {Text: "faceforward"},
	grammar.GLSLReflect:       {Text: "reflect"},
	grammar.GLSLRefract:       {Text: "refract"},

	grammar.GLSLSAbs:             {Text: "abs", Sign: signed},
	grammar.GLSLSSign:            {Text: "sign", Sign: signed},
	grammar.GLSLSMin:             {Text: "min", Sign: signed},
	grammar.GLSLSMax:             {Text: "max", Sign: signed},
	grammar.GLSLSClamp:           {Text: "clamp", Sign: signed},
	grammar.GLSLLdexp:            {Text: "ldexp", Sign: signed},
	grammar.GLSLUMin:             {Text: "min", Sign: unsigned},
	grammar.GLSLUMax:             {Text: "max", Sign: unsigned},
	grammar.GLSLUClamp:           {Text: "clamp", Sign: unsigned},
	grammar.GLSLPackSnorm4x8:     {Text: "packSnorm4x8", Sign: unsigned},
	grammar.GLSLUnpackSnorm4x8:   {Text: "unpackSnorm4x8", Sign: unsigned},
	grammar.GLSLPackUnorm4x8:     {Text: "packUnorm4x8", Sign: unsigned},
	grammar.GLSLUnpackUnorm4x8:   {Text: "unpackUnorm4x8", Sign: unsigned},
	grammar.GLSLPackSnorm2x16:    {Text: "packSnorm2x16", Sign: unsigned},
	grammar.GLSLUnpackSnorm2x16:  {Text: "unpackSnorm2x16", Sign: unsigned},
	grammar.GLSLPackUnorm2x16:    {Text: "packUnorm2x16", Sign: unsigned},
	grammar.GLSLUnpackUnorm2x16:  {Text: "unpackUnorm2x16", Sign: unsigned},
	grammar.GLSLPackHalf2x16:     {Text: "packHalf2x16", Sign: unsigned},
	grammar.GLSLUnpackHalf2x16:   {Text: "unpackHalf2x16", Sign: unsigned},
	grammar.GLSLPackDouble2x32:   {Text: "packDouble2x32", Sign: unsigned},
	grammar.GLSLUnpackDouble2x32: {Text: "unpackDouble2x32", Sign: unsigned},

	grammar.GLSLFindILsb:    {Text: "findLSB($a0)", Form: printer.Template, Sign: signed},
	grammar.GLSLFindSMsb:    {Text: "findMSB", Sign: signed},
	grammar.GLSLFindUMsb:    {Text: "findMSB($u0)", Form: printer.Template, Sign: signed},
	grammar.GLSLModfStruct:  {Text: "$$.$m0 = modf($0, $$.$m1)", Form: printer.Template, Flags: printer.Statement},
	grammar.GLSLFrexpStruct: {Text: "$$.$m0 = frexp($0, $$.$m1)", Form: printer.Template, Flags: printer.Statement},

	grammar.GLSLInterpolateAtCentroid: {Text: "interpolateAtCentroid"},
	grammar.GLSLInterpolateAtSample:   {Text: "interpolateAtSample", Sign: signed},
	grammar.GLSLInterpolateAtOffset:   {Text: "interpolateAtOffset"},
}

func (w *writer) extended(id ir.ID) op {
	m, number := w.m, grammar.ExtOp(w.m.Arg(id, 1))
	if set := m.Arg(id, 0); !m.ExtSet(set).IsGLSL() {
		if m.Text(set, 0) == grammar.SetDebugPrintf {
			return w.printf()
		}
		return w.intrinsic(id)
	}
	switch number {
	case grammar.GLSLFma:
		if !w.has(&fusedMultiply) {
			return loosely(template("$o0 * $o1 + $o2", asIs), printer.Additive)
		}
	case grammar.GLSLInterpolateAtCentroid, grammar.GLSLInterpolateAtSample, grammar.GLSLInterpolateAtOffset:
		if w.need(&interpolation, id); !w.has(&enhancedLayouts) && w.isComponent(m.Arg(id, 2)) {
			return custom(asIs, 0)
		}
	case grammar.GLSLFindILsb, grammar.GLSLFindSMsb, grammar.GLSLFindUMsb:
		if m.Width(m.Type(id)) != 32 || m.Width(m.Type(m.Arg(id, 2))) != 32 {
			return w.intrinsic(id)
		}
	}
	return library[number]
}

// isComponent reports whether a pointer is to a component of a vector.
func (w *writer) isComponent(pointer ir.ID) bool {
	root, indexes := offsets.Path(w.m, pointer)
	return len(indexes) > 0 && offsets.Follow(w.m, w.info.TypeOf(root).Elem, indexes[:len(indexes)-1]).Type.Kind == analysis.Vector
}

// interpolateComponent interpolates a whole vector, which is all that GLSL before 4.40 can do, and picks the component.
func (w *writer) interpolateComponent(id ir.ID) {
	operands := printer.Operands(w.m, id)
	root, indexes := offsets.Path(w.m, operands[0])
	w.p.Write(library[w.m.Arg(id, 1)].Text, "(")
	w.p.Chain(root, indexes[:len(indexes)-1]...)
	for _, operand := range operands[1:] {
		w.p.Format(", $s0", 0, operand)
	}
	w.p.Format(")[$0]", 0, indexes[len(indexes)-1])
}

// printf is dropped for OpenGL, which has nowhere to print.
func (w *writer) printf() op {
	if !w.vulkan {
		return nothing
	}
	w.enable("GL_EXT_debug_printf")
	return custom(asIs, 0)
}

func (w *writer) printfCall(id ir.ID) {
	operands := printer.Operands(w.m, id)
	w.p.Write("debugPrintfEXT(", quote(w.m.Text(operands[0], 0)))
	for _, operand := range operands[1:] {
		w.p.Format(", $0", 0, operand)
	}
	w.p.Write(")")
}

// quote spells a string in printable ASCII. An octal escape of three digits cannot run into what follows.
func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, c := range []byte(text) {
		switch {
		case c == '\n':
			quoted.WriteString(`\n`)
		case c == '"' || c == '\\':
			quoted.Write([]byte{'\\', c})
		case c < ' ' || c > '~':
			quoted.Write([]byte{'\\', '0' + c>>6, '0' + c>>3&7, '0' + c&7})
		default:
			quoted.WriteByte(c)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}
