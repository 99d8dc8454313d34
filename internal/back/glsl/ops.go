package glsl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

type op = printer.Op

func call(name string, sign printer.Sign) op { return op{Text: name, Sign: sign} }

func template(text string, sign printer.Sign) op {
	return op{Text: text, Form: printer.Template, Sign: sign}
}

func statements(text string) op {
	return op{Text: text, Form: printer.Template, Flags: printer.Statement}
}

func custom(sign printer.Sign, flags printer.Flags) op {
	return op{Form: printer.Custom, Sign: sign, Flags: flags}
}

func loosely(row op, prec printer.Prec) op {
	row.Prec = prec
	return row
}

// function is a row that may need a feature.
type function struct {
	op
	need *feature
}

// functions has the core instructions that printer.Common lacks.
var functions = [...]function{
	grammar.OpFMod:             {op{Text: "mod"}, nil},
	grammar.OpFRem:             {op{Text: "$o0 - $o1 * trunc($o0 / $o1)", Form: printer.Template, Prec: printer.Additive}, nil},
	grammar.OpSMod:             {op{Text: "%", Form: printer.Infix, Prec: printer.Multiplicative, Sign: signed, Flags: printer.Compound}, nil},
	grammar.OpSRem:             {op{Text: "$o0 - $o1 * ($o0 / $o1)", Form: printer.Template, Prec: printer.Additive, Sign: signed}, nil},
	grammar.OpOuterProduct:     {op{Text: "outerProduct"}, nil},
	grammar.OpIsNan:            {op{Text: "isnan"}, nil},
	grammar.OpIsInf:            {op{Text: "isinf"}, nil},
	grammar.OpIAddCarry:        {op{Text: "$$.$m0 = uaddCarry($0, $1, $$.$m1)", Form: printer.Template, Flags: printer.Statement}, nil},
	grammar.OpISubBorrow:       {op{Text: "$$.$m0 = usubBorrow($0, $1, $$.$m1)", Form: printer.Template, Flags: printer.Statement}, nil},
	grammar.OpUMulExtended:     {op{Text: "umulExtended($0, $1, $$.$m1, $$.$m0)", Form: printer.Template, Flags: printer.Statement}, nil},
	grammar.OpSMulExtended:     {op{Text: "imulExtended($0, $1, $$.$m1, $$.$m0)", Form: printer.Template, Flags: printer.Statement}, nil},
	grammar.OpBitFieldInsert:   {op{Text: "bitfieldInsert($0, $1, $s2, $s3)", Form: printer.Template, Sign: printer.Same}, nil},
	grammar.OpBitFieldSExtract: {op{Text: "bitfieldExtract($0, $s1, $s2)", Form: printer.Template, Sign: signed}, nil},
	grammar.OpBitFieldUExtract: {op{Text: "bitfieldExtract($0, $s1, $s2)", Form: printer.Template, Sign: unsigned}, nil},
	grammar.OpBitReverse:       {op{Text: "bitfieldReverse", Sign: printer.Same}, nil},
	grammar.OpBitCount:         {op{Text: "bitCount($a0)", Form: printer.Template, Sign: signed}, nil},

	grammar.OpDPdx:         {op{Text: "dFdx"}, &derivatives},
	grammar.OpDPdy:         {op{Text: "dFdy"}, &derivatives},
	grammar.OpFwidth:       {op{Text: "fwidth"}, &derivatives},
	grammar.OpDPdxFine:     {op{Text: "dFdxFine"}, &derivativeControl},
	grammar.OpDPdyFine:     {op{Text: "dFdyFine"}, &derivativeControl},
	grammar.OpFwidthFine:   {op{Text: "fwidthFine"}, &derivativeControl},
	grammar.OpDPdxCoarse:   {op{Text: "dFdxCoarse"}, &derivativeControl},
	grammar.OpDPdyCoarse:   {op{Text: "dFdyCoarse"}, &derivativeControl},
	grammar.OpFwidthCoarse: {op{Text: "fwidthCoarse"}, &derivativeControl},

	grammar.OpEmitVertex:         {op{Text: "EmitVertex"}, nil},
	grammar.OpEndPrimitive:       {op{Text: "EndPrimitive"}, nil},
	grammar.OpEmitStreamVertex:   {op{Text: "EmitStreamVertex", Sign: signed}, &vertexStreams},
	grammar.OpEndStreamPrimitive: {op{Text: "EndStreamPrimitive", Sign: signed}, &vertexStreams},
}

// Op returns an instruction's row.
func (w *writer) Op(id ir.ID) op {
	m := w.m
	switch code := m.Op(id); code {
	case grammar.OpLoad, grammar.OpStore:
		return w.access(id)
	case grammar.OpAccessChain, grammar.OpCompositeExtract, grammar.OpVectorShuffle, grammar.OpFunctionCall:
		return op{Form: printer.Core}
	case grammar.OpExtInst:
		return w.extended(id)
	case grammar.OpCopyObject:
		if w.widened[id] {
			return op{Form: printer.Core, Flags: printer.Named}
		}
	case grammar.OpCompositeConstruct:
		if m.IsArray(m.Type(id)) {
			if w.need(&arrayValues, id); m.Op(m.Arg(m.Type(id), 0)) == grammar.OpTypeCooperativeMatrixKHR { // it has no constructor
				return op{Form: printer.Core, Flags: printer.Statement}
			}
		}
	case grammar.OpFRem:
		if w.legacy {
			return loosely(template("sign($0) * mod(abs($0), abs($1))", asIs), printer.Multiplicative)
		}
	case grammar.OpCopyLogical:
		return w.logicalCopy(id)
	case grammar.OpSelect:
		return w.choice(id)
	case grammar.OpBitcast:
		return w.bitcast(id)
	case grammar.OpArrayLength:
		return custom(signed, 0)
	case grammar.OpConvertUToPtr, grammar.OpConvertPtrToU:
		w.need(&longs, id)
		return template("$T($0)", unsigned)
	case grammar.OpBitCount:
		if m.Width(m.Type(id)) != 32 || m.Width(m.Type(m.Arg(id, 0))) != 32 {
			return template("$T(bitCount($a0))", signed)
		}
	default:
		if row, found := w.byClass(id, code); found {
			return row
		}
	}
	if code := m.Op(id); int(code) < len(functions) && functions[code].Text != "" {
		return w.use(&functions[code], id)
	}
	if row := printer.Common(m.Op(id)); !row.IsZero() && m.Op(id) != grammar.OpTerminateInvocation {
		return row
	}
	return w.extension(id)
}

func (w *writer) use(f *function, at ir.ID) op {
	if f.need != nil {
		w.need(f.need, at)
	}
	return f.op
}

func (w *writer) byClass(id ir.ID, code grammar.Op) (row op, found bool) {
	switch code.Info().Class {
	case grammar.ClassRelationalAndLogical:
		return w.relational(id)
	case grammar.ClassBit:
		w.need(&integers, id)
	case grammar.ClassImage:
		return w.imageOp(id)
	case grammar.ClassAtomic:
		return w.atomicOp(id), true
	case grammar.ClassNonUniform:
		return w.subgroupOp(id)
	}
	return op{}, false
}

// Custom writes the instructions that no template can.
func (w *writer) Custom(id ir.ID) printer.Prec {
	switch code := w.m.Op(id); {
	case (code == grammar.OpLoad || code == grammar.OpStore) && w.m.Width(w.m.Pointee(w.m.Type(w.m.Arg(id, 0)))) != 0:
		w.accessComponent(id)
	case code == grammar.OpLoad:
		w.loadBlock(id)
	case code == grammar.OpStore:
		w.storeBlock(id)
	case code == grammar.OpArrayLength:
		w.memberOf(w.m.Arg(id, 0), int(w.m.Arg(id, 1)))
		w.p.Write(".length()")
	case code == grammar.OpExtInst && w.vulkan:
		w.printfCall(id)
	case code == grammar.OpExtInst && w.m.ExtSet(w.m.Arg(id, 0)).IsGLSL():
		w.interpolateComponent(id)
	case code == grammar.OpCooperativeMatrixLoadKHR || code == grammar.OpCooperativeMatrixStoreKHR:
		w.moveMatrix(id)
	case code.Info().Class == grammar.ClassAtomic:
		w.atomic(id)
	case code.Info().Class == grammar.ClassImage:
		return w.image(id)
	}
	return printer.Postfix
}

// nothing is the row for what only helps a debugger or an optimizer.
var nothing = op{Form: printer.Custom, Flags: printer.Statement}
