package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/offsets"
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
		if isArray(m, m.Type(id)) {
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
	if row := printer.Common(m.Op(id)); row != (op{}) && m.Op(id) != grammar.OpTerminateInvocation {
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

// access is a load or a store. A block has no value of its own, and a built-in has its own signedness.
func (w *writer) access(id ir.ID) op {
	m, isLoad := w.m, w.m.Op(id) == grammar.OpLoad
	pointer := m.Type(m.Arg(id, 0))
	typ := m.Pointee(pointer)
	switch class := m.StorageClass(pointer); {
	case class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate:
	case class == grammar.StorageClassPhysicalStorageBuffer && m.Op(typ) == grammar.OpTypeStruct && w.p.Root(m.Arg(id, 0)) == m.Arg(id, 0), w.isBlock(typ):
		if isLoad {
			return custom(asIs, printer.Repeats)
		}
		return custom(asIs, printer.Repeats|printer.Statement)
	case w.es && w.facesHost(class) && class == grammar.StorageClassOutput && w.isIndexedComponent(m.Arg(id, 0)):
		if isLoad {
			return custom(asIs, 0)
		}
		return custom(asIs, printer.Statement)
	case isArray(m, typ) && w.isBlock(withoutArrays(m, typ)):
		w.refuse(id, "a copy of a whole array of blocks")
	case w.mistyped != nil && w.mistyped[w.p.Root(m.Arg(id, 0))] != asIs && m.IsInt(withoutArrays(m, typ)):
		if isArray(m, typ) {
			w.refuse(id, "a copy of a whole built-in array of the other signedness")
		}
		sign := w.mistyped[w.p.Root(m.Arg(id, 0))]
		if isLoad {
			return template("$p0", sign)
		}
		return template("$0 = $1", sign)
	}
	return op{Form: printer.Core}
}

// isIndexedComponent reports whether a pointer into a scalar or vector variable picks a component at run time.
func (w *writer) isIndexedComponent(pointer ir.ID) bool {
	_, indexes := offsets.Path(w.m, pointer)
	return len(indexes) == 1 && !ir.IsConstant(w.m.Op(indexes[0]))
}

// accessComponent goes through a copy, since glslang lets ES index no fragment output at run time.
func (w *writer) accessComponent(id ir.ID) {
	p := w.p
	root, indexes := offsets.Path(w.m, w.m.Arg(id, 0))
	typ := w.m.Pointee(w.m.Type(root))
	if w.m.Op(id) == grammar.OpLoad {
		p.Format("$T($0)[$1]", typ, root, indexes[0])
		return
	}
	p.Indent()
	p.Format(strings.ReplaceAll("$T # = $0; #[$1] = $2; $0 = #", "#", p.Temporary()), typ, root, indexes[0], w.m.Arg(id, 1))
	p.End()
}

// componentwise returns a row that applies a scalar's template to each component. # stands for the selector.
func componentwise(count int, text string, sign printer.Sign) op {
	parts := make([]string, count)
	for i := range parts {
		selector := "[" + itoa(i) + "]"
		if count <= 4 {
			selector = "." + "xyzw"[i:i+1]
		}
		parts[i] = strings.ReplaceAll(text, "#", selector)
	}
	return template("$T("+strings.Join(parts, ", ")+")", sign)
}

var vectorComparisons = [...][2]string{
	{"==", "equal"}, {"!=", "notEqual"}, {"<", "lessThan"}, {">", "greaterThan"}, {"<=", "lessThanEqual"}, {">=", "greaterThanEqual"},
}

// relational has what differs from C: GLSL's operators take no vectors, or give one Boolean for all.
func (w *writer) relational(id ir.ID) (row op, found bool) {
	m, code := w.m, w.m.Op(id)
	row, count := printer.Common(code), m.Components(m.Type(id))
	if w.legacy && (code == grammar.OpIsNan || code == grammar.OpIsInf) {
		tests := [...]string{"$c0 != $c0", "notEqual($0, $0)"}
		if code == grammar.OpIsInf {
			tests = [...]string{"abs($0) > 3.4028235e38", "greaterThan(abs($0), $t0(3.4028235e38))"}
		}
		return loosely(template(tests[min(count-1, 1)], asIs), printer.Comparison), true
	}
	if !isVector(m, m.Type(id)) || row == (op{}) {
		return row, false
	}
	switch {
	case code == grammar.OpLogicalNot && w.inConstant:
		return componentwise(count, "!$p0#", asIs), true
	case code == grammar.OpLogicalNot:
		return call("not", asIs), true
	case row.Form == printer.Template:
		return componentwise(count, strings.NewReplacer("$c0", "$p0#", "$c1", "$p1#").Replace(row.Text), asIs), true
	case row.Prec == printer.Comparison && !w.inConstant: // a call is no specialization constant
		for _, pair := range &vectorComparisons {
			if pair[0] == row.Text {
				return call(pair[1], row.Sign), true
			}
		}
	}
	return componentwise(count, "$p0# "+row.Text+" $p1#", row.Sign), true
}

func (w *writer) choice(id ir.ID) op {
	m, typ := w.m, w.m.Type(id)
	byComponent := isVector(m, m.Type(m.Arg(id, 0)))
	switch {
	case !m.IsBool(typ) && byComponent == isVector(m, typ) && w.isAll(m.Arg(id, 1), 1) && w.isAll(m.Arg(id, 2), 0):
		return template("$T($0)", asIs)
	case w.es && (isArray(m, typ) || m.Op(typ) == grammar.OpTypeStruct): // WebGL's ?: takes neither
		return statements("$$ = $2\nif ($0) $$ = $1")
	case !byComponent:
		return op{Form: printer.Core}
	case !w.inConstant && !w.legacy && (m.IsFloat(typ) || w.has(&integerMix)):
		return template("mix($2, $1, $0)", asIs)
	}
	return componentwise(m.Components(typ), "$p0# ? $p1# : $p2#", asIs)
}

// isAll reports whether a value is a constant scalar or vector that has a number in every component.
func (w *writer) isAll(id ir.ID, number float64) bool {
	if !ir.IsConstant(w.m.Op(id)) || w.m.Width(w.m.Type(id)) == 0 || w.m.Op(w.m.Type(id)) == grammar.OpTypeMatrix {
		return false
	}
	want := uint64(number)
	if s := w.scalar(w.m.Type(id)); s.IsFloat() {
		want = s.FromFloat(number)
	}
	values := w.info.Value(id)
	for _, bits := range values {
		if bits != want {
			return false
		}
	}
	return len(values) > 0
}

// logicalCopy converts between structs that differ in layout. Most are one type in GLSL.
func (w *writer) logicalCopy(id ir.ID) op {
	if name := w.converter(w.m.Type(id), w.m.Type(w.m.Arg(id, 0))); name != "" {
		return call(name, asIs)
	}
	return op{Form: printer.Core}
}

// converter returns the function that converts one type to another, or "" if they are the same.
func (w *writer) converter(to, from ir.ID) string {
	p := w.p
	toName, fromName := p.TypeName(to), p.TypeName(from)
	if toName == fromName {
		return ""
	}
	return p.Helper(toName+" "+fromName, "convert", func(name string) {
		p.Line(toName, " ", name, "(", fromName, " _0) {\n    ", toName, " _1;")
		assign := func(to, from ir.ID, toPart, fromPart string) {
			if inner := w.converter(to, from); inner != "" {
				p.Line("_1", toPart, " = ", inner, "(_0", fromPart, ");")
			} else {
				p.Line("_1", toPart, " = _0", fromPart, ";")
			}
		}
		if isArray(w.m, to) {
			p.Write("    for (int _2 = 0; _2 < int(", w.length(w.m.Arg(to, 1)), "); _2++) ")
			assign(w.m.Arg(to, 0), w.m.Arg(from, 0), "[_2]", "[_2]")
		} else {
			for i, member := range w.m.Args(to) {
				p.Write("    ")
				assign(member, w.m.Arg(from, i), "."+p.Member(to, i), "."+p.Member(from, i))
			}
		}
		p.Line("    return _1;\n}")
	})
}
