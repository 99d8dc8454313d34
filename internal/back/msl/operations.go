package msl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// template is a row whose text is Postfix.
func template(text string) printer.Op { return printer.Op{Text: text, Form: printer.Template} }

func custom(flags printer.Flags) printer.Op { return printer.Op{Form: printer.Custom, Flags: flags} }

// operations has the rows that depend on nothing but the opcode, and differ from C's.
var operations = [...]printer.Op{
	grammar.OpArrayLength: {Form: printer.Custom},
	// These two are never written: what uses them reads their operands.
	grammar.OpSampledImage:      {Form: printer.Custom},
	grammar.OpImageTexelPointer: {Form: printer.Custom, Flags: printer.Repeats},
	grammar.OpImageQueryLevels:  {Text: "$T($p0.get_num_mip_levels())", Form: printer.Template},
	grammar.OpImageQuerySamples: {Text: "$T($p0.get_num_samples())", Form: printer.Template},

	grammar.OpMatrixTimesScalar: {Text: "*", Form: printer.Infix, Prec: printer.Multiplicative}, // with no *=, which needs a thread matrix
	grammar.OpFRem:              {Text: "fmod"},
	grammar.OpIsNan:             {Text: "isnan"},
	grammar.OpIsInf:             {Text: "isinf"},
	grammar.OpBitFieldInsert:    {Text: "insert_bits($0, $1, uint($a2), uint($a3))", Form: printer.Template},
	grammar.OpBitFieldSExtract:  {Text: "extract_bits($0, uint($a1), uint($a2))", Form: printer.Template, Sign: printer.Signed},
	grammar.OpBitFieldUExtract:  {Text: "extract_bits($0, uint($a1), uint($a2))", Form: printer.Template, Sign: printer.Unsigned},
	grammar.OpBitReverse:        {Text: "reverse_bits"},
	grammar.OpBitCount:          {Text: "$T(popcount($0))", Form: printer.Template},
}

// Op returns an instruction's row.
func (w *writer) Op(id ir.ID) printer.Op {
	m, op := w.m, w.m.Op(id)
	switch op {
	case grammar.OpLoad, grammar.OpStore:
		return w.transferRow(id)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		if r := w.resources[m.Arg(id, 0)]; w.inBuffer(id) || r != nil && isIndirect(r.Binding) {
			return custom(0)
		}
	case grammar.OpFunctionCall:
		if len(w.globals.sets[m.Arg(id, 0)]) > 0 {
			return custom(0)
		}
	case grammar.OpExtInst:
		return w.extendedRow(id)
	case grammar.OpConvertPtrToU, grammar.OpConvertUToPtr, grammar.OpBitcast:
		if isAddress(m, m.Type(id)) || isAddress(m, m.Type(m.Arg(id, 0))) {
			return w.addressRow(id)
		} else if !printer.IsSignCast(m, id) {
			return template("as_type<$T>($0)")
		}
	case grammar.OpSelect:
		if m.Components(m.Type(m.Arg(id, 0))) > 1 {
			return template("select($2, $1, $0)")
		}
	case grammar.OpImageQuerySize, grammar.OpImageQuerySizeLod:
		return w.sizeRow(id)
	case grammar.OpIsNan, grammar.OpIsInf:
		w.exact = true
	case grammar.OpControlBarrier, grammar.OpMemoryBarrier:
		return w.barrierRow(id)
	case grammar.OpBeginInvocationInterlockEXT, grammar.OpEndInvocationInterlockEXT: // the resources are ordered throughout
		return custom(printer.Statement)
	case grammar.OpReturn, grammar.OpUnreachable:
		if w.function.ID == w.stage.Entry.Function && w.entry.output.typ != "" {
			return custom(printer.Statement)
		}
	case grammar.OpKill, grammar.OpTerminateInvocation, grammar.OpDemoteToHelperInvocation:
		if w.needs(23); w.function.MustReturnAfter(id) {
			return custom(printer.Statement)
		}
		return template("discard_fragment()")
	case grammar.OpIsHelperInvocationEXT:
		w.needs(23)
		return template("simd_is_helper_thread()")
	}
	return w.familyRow(id)
}

func (w *writer) familyRow(id ir.ID) printer.Op {
	switch op := w.m.Op(id); {
	case int(op) < len(operations) && !operations[op].IsZero():
		return operations[op]
	case op >= grammar.OpImageSampleImplicitLod && op <= grammar.OpImageWrite || op == grammar.OpImageQueryLod:
		return w.imageRow(id)
	case legalize.IsAtomic(op):
		return w.atomicRow(id)
	case op >= grammar.OpGroupNonUniformElect && op <= grammar.OpGroupNonUniformQuadSwap:
		return w.simdRow(id)
	case op >= grammar.OpDPdx && op <= grammar.OpFwidthCoarse:
		w.checkDerivative(id)
		return printer.Op{Text: [...]string{"dfdx", "dfdy", "fwidth"}[(op-grammar.OpDPdx)%3]}
	default:
		row := printer.Common(op)
		if (row.Form == printer.Infix || row.Form == printer.Prefix) && w.m.IsInt(w.m.Type(id)) {
			return w.integerRow(id, row)
		}
		return row
	}
}

// integerRow keeps C++ from promoting a narrow scalar to int, and from assuming that a signed one never overflows.
func (w *writer) integerRow(id ir.ID, row printer.Op) printer.Op {
	m, op, typ := w.m, w.m.Op(id), w.m.Type(id)
	text := ""
	switch isScalar := m.Components(typ) == 1; {
	case !isScalar && row.Prec == printer.Shift && m.Width(m.Type(m.Arg(id, 1))) != m.Width(typ):
		text = "($o0 " + row.Text + " $T($a1))"
	case !isScalar:
	case m.Width(typ) >= 32:
		if w.function.MayOverflow(id) || op == grammar.OpShiftLeftLogical {
			row.Sign = printer.Unsigned
		}
	case row.Form == printer.Prefix:
		text = "$T(" + row.Text + "$p0)"
	case op == grammar.OpIMul || op == grammar.OpShiftLeftLogical: // the others fit an int
		text = "$T(uint($0) " + row.Text + " uint($1))"
	default:
		text = "$T($o0 " + row.Text + " $o1)"
	}
	if text != "" {
		return printer.Op{Text: text, Form: printer.Template, Sign: row.Sign}
	}
	return row
}

// Custom writes what no template can.
func (w *writer) Custom(id ir.ID) printer.Prec {
	switch op := w.m.Op(id); op {
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		w.chain(id)
	case grammar.OpArrayLength:
		return w.arrayLength(id)
	case grammar.OpFunctionCall:
		w.call(id)
	case grammar.OpExtInst:
		w.interpolate(id)
	case grammar.OpImageFetch, grammar.OpImageRead:
		w.read(id)
	case grammar.OpImageWrite:
		w.write(id)
	case grammar.OpImageQueryLod:
		w.queryLod(id)
	case grammar.OpKill, grammar.OpTerminateInvocation:
		w.Line("discard_fragment();")
		w.leave()
	case grammar.OpReturn, grammar.OpUnreachable:
		w.leave()
	case grammar.OpBeginInvocationInterlockEXT, grammar.OpEndInvocationInterlockEXT:
	default:
		if legalize.IsAtomic(op) {
			w.atomic(id)
		} else {
			w.sample(id)
		}
	}
	return printer.Postfix
}

// leave returns from the current function: from the entry point with its outputs, and from another with anything.
func (w *writer) leave() {
	switch {
	case w.function.ID == w.stage.Entry.Function && w.entry.output.typ != "":
		for _, line := range w.entry.epilogue {
			w.Line(line)
		}
		w.Line("return ", w.entry.output.name, ";")
	case w.m.Op(w.m.Type(w.function.ID)) == grammar.OpTypeVoid:
		w.Line("return;")
	default:
		w.Line("return {};")
	}
}
