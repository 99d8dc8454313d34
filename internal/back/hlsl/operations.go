package hlsl

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func call(name string, sign printer.Sign) printer.Op { return printer.Op{Text: name, Sign: sign} }

// template is a row whose text is Postfix.
func template(text string) printer.Op { return printer.Op{Text: text, Form: printer.Template} }

func custom(flags printer.Flags) printer.Op { return printer.Op{Form: printer.Custom, Flags: flags} }

// operations has the rows that depend on nothing but the opcode, and differ from C's.
var operations = [...]printer.Op{
	grammar.OpSampledImage:      {Form: printer.Custom}, // never written: what samples it reads its operands
	grammar.OpImageTexelPointer: {Form: printer.Custom},
	grammar.OpArrayLength:       {Form: printer.Custom, Flags: printer.Statement},

	grammar.OpImageSampleImplicitLod:     {Form: printer.Custom},
	grammar.OpImageSampleExplicitLod:     {Form: printer.Custom},
	grammar.OpImageSampleDrefImplicitLod: {Form: printer.Custom},
	grammar.OpImageSampleDrefExplicitLod: {Form: printer.Custom},
	grammar.OpImageFetch:                 {Form: printer.Custom},
	grammar.OpImageGather:                {Form: printer.Custom},
	grammar.OpImageDrefGather:            {Form: printer.Custom},
	grammar.OpImageRead:                  {Form: printer.Custom},
	grammar.OpImageWrite:                 {Form: printer.Custom},
	grammar.OpImageQuerySizeLod:          {Form: printer.Custom},
	grammar.OpImageQuerySize:             {Form: printer.Custom},
	grammar.OpImageQueryLod:              {Form: printer.Custom, Flags: printer.Repeats},
	grammar.OpImageQueryLevels:           {Form: printer.Custom},
	grammar.OpImageQuerySamples:          {Form: printer.Custom},

	grammar.OpFRem:              {Text: "fmod"},
	grammar.OpVectorTimesMatrix: {Text: "mul($1, $0)", Form: printer.Template},
	grammar.OpMatrixTimesVector: {Text: "mul($1, $0)", Form: printer.Template},
	grammar.OpMatrixTimesMatrix: {Text: "mul($1, $0)", Form: printer.Template},
	grammar.OpIsNan:             {Text: "isnan"},
	grammar.OpIsInf:             {Text: "isinf"},
	grammar.OpBitReverse:        {Text: "reversebits", Sign: printer.Unsigned},
	grammar.OpBitCount:          {Text: "countbits", Sign: printer.Unsigned},

	grammar.OpDPdx:         {Text: "ddx"},
	grammar.OpDPdy:         {Text: "ddy"},
	grammar.OpFwidth:       {Text: "fwidth"},
	grammar.OpDPdxFine:     {Text: "ddx_fine"},
	grammar.OpDPdyFine:     {Text: "ddy_fine"},
	grammar.OpFwidthFine:   {Text: "abs(ddx_fine($0)) + abs(ddy_fine($0))", Form: printer.Template, Prec: printer.Additive},
	grammar.OpDPdxCoarse:   {Text: "ddx_coarse"},
	grammar.OpDPdyCoarse:   {Text: "ddy_coarse"},
	grammar.OpFwidthCoarse: {Text: "abs(ddx_coarse($0)) + abs(ddy_coarse($0))", Form: printer.Template, Prec: printer.Additive},
}

// Op returns an instruction's row.
func (w *writer) Op(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	switch op {
	case grammar.OpAccessChain, grammar.OpVectorShuffle, grammar.OpFunctionCall:
		return printer.Op{Form: printer.Core}
	case grammar.OpLoad, grammar.OpStore:
		if w.inStorageBuffer(m.Arg(id, 0)) {
			return custom(0)
		}
		return printer.Op{Form: printer.Core}
	case grammar.OpCompositeExtract:
		if whole := m.Op(m.Arg(id, 0)); whole == grammar.OpConstantNull || whole == grammar.OpUndef { // DXC cannot index a cast
			return printer.Op{Text: "($T)0", Form: printer.Template, Prec: printer.Unary}
		}
		return printer.Op{Form: printer.Core}
	case grammar.OpExtInst:
		return w.extendedRow(id)
	case grammar.OpBitcast:
		return w.bitcastRow(id)
	case grammar.OpSelect, grammar.OpLogicalAnd, grammar.OpLogicalOr, grammar.OpFOrdNotEqual, grammar.OpFUnordEqual:
		return w.logicalRow(id)
	case grammar.OpUDiv, grammar.OpSDiv, grammar.OpUMod, grammar.OpSRem:
		// The result is undefined, and both compilers refuse it even in code that never runs.
		if divisor := m.Arg(id, 1); ir.IsConstant(m.Op(divisor)) && slices.Contains(w.stage.Info.Value(divisor), 0) {
			row := printer.Common(op) // a vector's other components still count
			row.Text, row.Form, row.Flags = "$o0 "+row.Text+" ($o1 | $T($o1 == 0))", printer.Template, 0
			return row
		}
	case grammar.OpShiftLeftLogical, grammar.OpShiftRightLogical, grammar.OpShiftRightArithmetic:
		return w.shiftRow(id)
	case grammar.OpBitCount:
		if m.Width(m.Type(id)) != 32 {
			return printer.Op{Text: "$T(countbits($0))", Form: printer.Template, Sign: printer.Unsigned}
		}
	case grammar.OpFRem, grammar.OpDot:
		if m.Width(m.Type(m.Arg(id, 0))) == 64 {
			return w.doubleRow(id)
		}
	case grammar.OpControlBarrier, grammar.OpMemoryBarrier:
		return w.barrierRow(id)
	case grammar.OpKill, grammar.OpTerminateInvocation:
		if w.function.MustReturnAfter(id) {
			return custom(printer.Statement)
		}
	case grammar.OpDemoteToHelperInvocation:
		return template("discard")
	case grammar.OpIsHelperInvocationEXT:
		w.needs(66, id, "a test for a helper invocation")
		return template("IsHelperLane()")
	case grammar.OpBeginInvocationInterlockEXT, grammar.OpEndInvocationInterlockEXT: // the views are ordered throughout
		return custom(printer.Statement)
	}
	switch {
	case op >= grammar.OpAtomicLoad && op <= grammar.OpAtomicXor:
		return custom(printer.Statement)
	case op >= grammar.OpGroupNonUniformElect && op <= grammar.OpGroupNonUniformQuadSwap:
		return w.waveRow(id)
	case op >= grammar.OpDPdx && op <= grammar.OpFwidthCoarse:
		w.checkDerivative(id)
	case op > grammar.OpPtrDiff && op != grammar.OpCompositeConstructReplicateEXT && op != grammar.OpTerminateInvocation:
		return w.rayQueryRow(id)
	}
	if int(op) < len(operations) && !operations[op].IsZero() {
		return operations[op]
	}
	row := printer.Common(op)
	if !w.fxc && w.function.MayOverflow(id) {
		row.Sign = printer.Unsigned
	}
	return row
}

// Custom writes what no template can.
func (w *writer) Custom(id ir.ID) printer.Prec {
	switch m, op := w.m, w.m.Op(id); op {
	case grammar.OpLoad:
		w.load(id)
	case grammar.OpStore:
		w.store(id)
	case grammar.OpArrayLength:
		w.arrayLength(id)
	case grammar.OpImageTexelPointer:
		w.texel(m.Arg(id, 0), m.Arg(id, 1), m.Arg(id, 2), w.stage.Info.TypeOf(m.Arg(id, 0)).Elem.Image)
	case grammar.OpImageFetch:
		w.fetch(id)
	case grammar.OpImageRead:
		w.readImage(id)
	case grammar.OpImageWrite:
		w.writeImage(id)
	case grammar.OpImageQueryLod:
		w.queryLod(id)
	case grammar.OpImageQuerySize, grammar.OpImageQuerySizeLod, grammar.OpImageQueryLevels, grammar.OpImageQuerySamples:
		w.query(id)
	case grammar.OpKill, grammar.OpTerminateInvocation:
		w.discardAndReturn()
	case grammar.OpBeginInvocationInterlockEXT, grammar.OpEndInvocationInterlockEXT:
	default:
		if op >= grammar.OpAtomicLoad {
			w.atomic(id)
		} else {
			w.sample(id)
		}
	}
	return printer.Postfix
}

func (w *writer) discardAndReturn() {
	w.Line("discard;")
	w.Indent()
	w.Write("return")
	if typ := w.m.Type(w.function.ID); w.m.Op(typ) != grammar.OpTypeVoid {
		w.Write(" ")
		w.zero(typ)
	}
	w.End()
}

// logicalRow minds that HLSL 2021 keeps &&, || and ?: for scalars, and that no version chooses between aggregates.
func (w *writer) logicalRow(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	if kind := m.Op(m.Type(id)); kind == grammar.OpTypeStruct || kind == grammar.OpTypeArray {
		return printer.Op{Text: "if ($0) $$ = $1; else $$ = $2", Form: printer.Template, Flags: printer.Statement}
	}
	if w.fxc || m.Components(m.Type(m.Arg(id, 0))) == 1 {
		return printer.Common(op)
	}
	switch op {
	case grammar.OpSelect:
		return template("select($0, $1, $2)")
	case grammar.OpLogicalAnd:
		return template("and($0, $1)")
	case grammar.OpLogicalOr:
		return template("or($0, $1)")
	case grammar.OpFOrdNotEqual:
		return template("or($c0 > $c1, $c1 > $c0)")
	}
	return printer.Op{Text: "!or($c0 > $c1, $c1 > $c0)", Form: printer.Template, Prec: printer.Unary}
}

// shiftRow casts a left operand whose type DXC would take from the right one, or make 64 bits wide.
func (w *writer) shiftRow(id ir.ID) printer.Op {
	m, row := w.m, printer.Common(w.m.Op(id))
	switch left := m.Arg(id, 0); {
	case m.Width(m.Type(m.Arg(id, 1))) != m.Width(m.Type(id)):
		row.Text = "$T($0) " + row.Text + " $T($a1)"
	case m.Components(m.Type(id)) == 1 && w.mayBeLiteral(left) && (m.IsSigned(m.Type(left)) || row.Sign == printer.Signed):
		row.Text = "$T($0) " + row.Text + " $ao1"
	default:
		return row
	}
	row.Form, row.Flags = printer.Template, 0
	return row
}

// mayBeLiteral reports whether the text of an integer may be made of literals alone, and so have no type of its own.
func (w *writer) mayBeLiteral(id ir.ID) bool {
	switch op := w.m.Op(id); {
	case op == grammar.OpConstant || op == grammar.OpSelect:
		return true
	case !w.IsInline(id):
		return false
	case op == grammar.OpCopyObject || op == grammar.OpBitcast || op >= grammar.OpSNegate && op <= grammar.OpSMod ||
		op >= grammar.OpShiftRightLogical && op <= grammar.OpNot:
		return !slices.ContainsFunc(w.m.Args(id), func(operand ir.ID) bool { return !w.mayBeLiteral(operand) })
	}
	return false
}

func (w *writer) bitcastRow(id ir.ID) printer.Op {
	m, typ := w.m, w.m.Type(id)
	if printer.IsSignCast(m, id) {
		return printer.Common(grammar.OpBitcast)
	}
	name := "asuint"
	switch {
	case m.IsFloat(typ):
		name = "asfloat"
	case m.IsSigned(typ):
		name = "asint"
	}
	if m.Width(typ) == 16 {
		name += "16"
	}
	return call(name, printer.AsIs)
}

// doubleRow spells out a dot product, which the intrinsic would do in single precision.
func (w *writer) doubleRow(id ir.ID) printer.Op {
	if w.m.Op(id) == grammar.OpFRem {
		w.Refuse(id, "a remainder of doubles", "glsl")
	}
	terms := []string{"$p0.x * $p1.x", "$p0.y * $p1.y", "$p0.z * $p1.z", "$p0.w * $p1.w"}[:w.m.Components(w.m.Type(w.m.Arg(id, 0)))]
	return printer.Op{Text: strings.Join(terms, " + "), Form: printer.Template, Prec: printer.Additive}
}
