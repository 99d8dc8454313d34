package wgsl

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// WGSL evaluates an expression of constants and overrides early, and refuses the shader if the result is
// undefined, as for 1.0 / 0.0, even in code that never runs. A let makes its value a run-time one.

// earliness is when WGSL can evaluate an expression.
type earliness uint8

const (
	atRunTime earliness = iota
	withOverrides
	withConstants
)

type hider struct {
	ir.Builder
	info *analysis.Info
	when ir.Table[earliness]
	// seeded marks the variables that are given an early value. The printer may turn a load of one into a copy of that.
	seeded ir.Table[bool]
	copies []ir.ID
}

// hideConstants puts a copy before each operand that could make early evaluation fail, and marks those copies.
func hideConstants(m *ir.Module) []bool {
	h := hider{info: analysis.New(m)}
	h.Attach(m)
	h.Expect(m.Len())
	h.when.Reset(m)
	h.seeded.Reset(m)
	for _, id := range m.Sections[ir.Globals] {
		if op := m.Op(id); ir.IsSpecConstant(op) {
			h.when.Set(id, withOverrides)
		} else if ir.IsConstant(op) && !isNotFinite(m, id) || op == grammar.OpUndef {
			h.when.Set(id, withConstants)
		}
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				switch op := m.Op(id); {
				case op == grammar.OpStore && h.when.Get(m.Arg(id, 1)) != atRunTime:
					h.seeded.Set(m.Arg(id, 0), true)
				case op == grammar.OpLoad && h.seeded.Get(m.Arg(id, 0)):
					h.copies = append(h.copies, id)
				case m.Type(id) != 0 && op != grammar.OpPhi && op != grammar.OpVariable && op != grammar.OpFunctionCall:
					h.At = m.Pos(id)
					h.visit(id)
				}
				h.Place(id)
			}
			f.Blocks[b].Insts = h.Take()
		}
	}
	hidden := make([]bool, m.Len())
	for _, id := range h.copies {
		hidden[id] = true
	}
	return hidden
}

// Early evaluation cannot fail for the first of these. The second list can only overflow, which no sane override does.
var (
	harmless = [...]grammar.Op{
		grammar.OpUndef, grammar.OpCopyObject, grammar.OpCompositeConstruct, grammar.OpCompositeExtract, grammar.OpCompositeInsert,
		grammar.OpVectorShuffle, grammar.OpFNegate, grammar.OpLogicalNot, grammar.OpLogicalAnd, grammar.OpLogicalOr,
	}
	harmlessOnOverrides = [...]grammar.Op{
		grammar.OpIAdd, grammar.OpISub, grammar.OpFAdd, grammar.OpFSub, grammar.OpFMul, grammar.OpConvertSToF, grammar.OpConvertUToF,
		grammar.OpBitwiseAnd, grammar.OpBitwiseOr, grammar.OpBitwiseXor, grammar.OpNot,
	}
)

func (h *hider) visit(id ir.ID) {
	op, first := h.Op(id), len(h.Args(id))-len(printer.Operands(h.Module, id))
	if at := h.checkedOperand(id); at >= 0 {
		h.hide(id, first+at)
	}
	when := withConstants
	for i, operand := range h.Refs(id) {
		switch {
		case i < first:
		case i > 0 && (ir.IsChain(op) || op == grammar.OpVectorExtractDynamic || op == grammar.OpVectorInsertDynamic && i == 2) &&
			!ir.IsConstant(h.Op(operand)): // the printer keeps a literal index in range
			h.hide(id, i)
			when = atRunTime
		default:
			when = min(when, h.when.Get(operand))
		}
	}
	switch compares := h.IsBool(h.Type(id)) && op != grammar.OpSelect; {
	case when == atRunTime, op.Info().Class == grammar.ClassNonUniform:
	case compares, slices.Contains(harmless[:], op), when == withOverrides && slices.Contains(harmlessOnOverrides[:], op):
		h.when.Set(id, when)
	case len(h.Args(id)) > first && h.Kinds(id)[first].IsID():
		h.hide(id, first)
	}
}

func (h *hider) hide(id ir.ID, at int) {
	if operand := h.Arg(id, at); h.when.Get(operand) != atRunTime {
		twin := h.Emit(grammar.OpCopyObject, h.Type(operand), operand)
		h.Args(id)[at], h.copies = twin, append(h.copies, twin)
	}
}

// checkedOperand returns an operand that WGSL checks even if the others are run-time values, unless it is known to pass. Or -1.
func (h *hider) checkedOperand(id ir.ID) int {
	op, operands := h.Op(id), printer.Operands(h.Module, id)
	if class := op.Info().Class; class == grammar.ClassMemory || class == grammar.ClassComposite {
		return -1
	}
	var extOp grammar.ExtOp
	if op == grammar.OpExtInst {
		extOp = grammar.ExtOp(h.Arg(id, 1))
	}
	if !slices.ContainsFunc(operands, func(operand ir.ID) bool { return h.when.Get(operand) != atRunTime }) {
		return -1
	}
	for i := range operandRules {
		rule := &operandRules[i]
		if !slices.Contains(rule.ops, op) && !slices.Contains(rule.exts, extOp) {
			continue
		}
		if rule.second >= len(operands) || h.passes(rule, operands[rule.first], operands[rule.second]) {
			break
		}
		return rule.first
	}
	return -1
}

func (h *hider) passes(rule *operandRule, first, second ir.ID) bool {
	if h.when.Get(first) == atRunTime || h.when.Get(second) == atRunTime {
		return true
	}
	a, b := h.info.Value(first), h.info.Value(second)
	if !ir.IsConstant(h.Op(first)) || !ir.IsConstant(h.Op(second)) || len(a) != len(b) {
		return false
	}
	for i := range a {
		if !rule.holds(h.info.TypeOf(first).Component(), a[i], b[i]) {
			return false
		}
	}
	return true
}

// operandRule is WGSL's demand on one operand, or on a pair of them, where those are constant.
type operandRule struct {
	ops           []grammar.Op
	exts          []grammar.ExtOp
	first, second int
	holds         func(s eval.Scalar, a, b uint64) bool
}

var operandRules = [...]operandRule{
	{[]grammar.Op{grammar.OpUDiv, grammar.OpSDiv, grammar.OpUMod, grammar.OpSRem}, nil, 1, 1, func(_ eval.Scalar, a, _ uint64) bool { return a != 0 }},
	{[]grammar.Op{grammar.OpShiftLeftLogical, grammar.OpShiftRightLogical, grammar.OpShiftRightArithmetic}, nil, 1, 1, isBelow32},
	{[]grammar.Op{grammar.OpBitFieldSExtract, grammar.OpBitFieldUExtract}, nil, 1, 2, fitsInWord},
	{[]grammar.Op{grammar.OpBitFieldInsert}, nil, 2, 3, fitsInWord},
	{[]grammar.Op{
		grammar.OpGroupNonUniformBroadcast, grammar.OpGroupNonUniformShuffle, grammar.OpGroupNonUniformShuffleXor,
		grammar.OpGroupNonUniformShuffleUp, grammar.OpGroupNonUniformShuffleDown,
	}, nil, 2, 2, isBelow32},
	{nil, []grammar.ExtOp{grammar.GLSLLdexp}, 1, 1, func(s eval.Scalar, a, _ uint64) bool { return s.Signed(a) <= 16 }},
	{nil, []grammar.ExtOp{grammar.GLSLUClamp}, 1, 2, func(_ eval.Scalar, a, b uint64) bool { return a <= b }},
	{nil, []grammar.ExtOp{grammar.GLSLSClamp}, 1, 2, func(_ eval.Scalar, a, b uint64) bool { return int32(a) <= int32(b) }},
	{nil, []grammar.ExtOp{grammar.GLSLFClamp}, 1, 2, func(s eval.Scalar, a, b uint64) bool { return s.ToFloat(a) <= s.ToFloat(b) }},
	{nil, []grammar.ExtOp{grammar.GLSLSmoothStep}, 0, 1, func(s eval.Scalar, a, b uint64) bool { return s.ToFloat(a) < s.ToFloat(b) }},
}

func isBelow32(_ eval.Scalar, a, _ uint64) bool           { return a < 32 }
func fitsInWord(_ eval.Scalar, offset, count uint64) bool { return offset+count <= 32 }

// isNotFinite reports whether id is a scalar constant that WGSL has no literal for.
func isNotFinite(m *ir.Module, id ir.ID) bool {
	if m.Op(id) != grammar.OpConstant && m.Op(id) != grammar.OpSpecConstant || !m.IsFloat(m.Type(id)) {
		return false
	}
	t, _ := eval.TypeOf(m, m.Type(id))
	value := t.Scalar.ToFloat(eval.Literal(m, id, t.Scalar, 1)[0])
	return math.IsInf(value, 0) || math.IsNaN(value)
}

// Literal leaves an i32 and an f32 without a suffix, since those are what WGSL makes of a bare number.
func (w *writer) Literal(typ ir.ID, bits uint64) printer.Prec {
	switch name := w.TypeName(typ); name {
	case "u32":
		if bits >= 1<<16 && (bits&0xff == 0 || bits&0xf == 0xf) { // likely a mask
			w.Hex(bits)
		} else {
			w.Uint(bits)
		}
		w.Write("u")
	case "i32":
		if w.Int(int64(int32(bits))); int32(bits) < 0 {
			return printer.Unary
		}
	default:
		return w.floatLiteral(name == "f16", bits)
	}
	return printer.Postfix
}

func (w *writer) floatLiteral(half bool, bits uint64) printer.Prec {
	value, suffix := eval.Float32.ToFloat(bits), ""
	if half {
		value, suffix = eval.Float16.ToFloat(bits), "h"
	}
	switch {
	case math.IsInf(value, 0) || math.IsNaN(value):
		name := w.Helper("float", "float_from_bits", func(name string) {
			w.Write("fn ", name, "(bits: u32) -> f32 {\n    return bitcast<f32>(bits);\n}\n")
		})
		call := w.Capture(func() { w.Write(name, "("); w.Hex(uint64(math.Float32bits(float32(value)))); w.Write("u)") })
		if half {
			call = "f16(" + call + ")"
		}
		w.Write(call)
		return printer.Postfix
	case math.Abs(value) == math.MaxFloat32: // its shortest form is a little larger, which WGSL may refuse
		return w.Float(value, 64)
	}
	prec := w.Float(value, 32)
	w.Write(suffix)
	return prec
}
