package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// An 8- or 16-bit integer becomes a 32-bit one of the same signedness and value. So a signed one is
// always sign-extended and an unsigned one zero-extended, and moving it needs no change.

// reading is how an instruction reads the bits of its operands, whatever their types say.
type reading uint8

const (
	lowBits   reading = iota // the upper bits cannot reach the result's lower ones
	unchanged                // the result is made of whole operands
	asUnsigned
	asSigned
	topBits // shifted to the top, so that the identity of a scan comes out right
)

var narrowReadings = [...]struct {
	reading reading
	ops     []grammar.Op
	exts    []grammar.ExtOp
}{
	{lowBits, []grammar.Op{
		grammar.OpIAdd, grammar.OpISub, grammar.OpIMul, grammar.OpSNegate, grammar.OpNot, grammar.OpShiftLeftLogical,
		grammar.OpBitwiseAnd, grammar.OpBitwiseOr, grammar.OpBitwiseXor, grammar.OpConvertFToS, grammar.OpConvertFToU,
		grammar.OpGroupNonUniformIAdd, grammar.OpGroupNonUniformIMul,
		grammar.OpGroupNonUniformBitwiseAnd, grammar.OpGroupNonUniformBitwiseOr, grammar.OpGroupNonUniformBitwiseXor,
	}, nil},
	{unchanged, []grammar.Op{
		grammar.OpSelect, grammar.OpSwitch, grammar.OpCompositeConstruct, grammar.OpVectorShuffle,
		grammar.OpVectorExtractDynamic, grammar.OpVectorInsertDynamic, grammar.OpAccessChain, grammar.OpInBoundsAccessChain,
		grammar.OpGroupNonUniformAllEqual, grammar.OpGroupNonUniformBroadcast, grammar.OpGroupNonUniformBroadcastFirst,
		grammar.OpGroupNonUniformShuffle, grammar.OpGroupNonUniformShuffleXor, grammar.OpGroupNonUniformShuffleUp,
		grammar.OpGroupNonUniformShuffleDown, grammar.OpGroupNonUniformQuadBroadcast, grammar.OpGroupNonUniformQuadSwap,
		grammar.OpGroupNonUniformRotateKHR, grammar.OpExpectKHR,
	}, nil},
	{asUnsigned, []grammar.Op{
		grammar.OpUDiv, grammar.OpUMod, grammar.OpShiftRightLogical, grammar.OpUConvert, grammar.OpConvertUToF, grammar.OpIEqual,
		grammar.OpINotEqual, grammar.OpULessThan, grammar.OpULessThanEqual, grammar.OpUGreaterThan, grammar.OpUGreaterThanEqual,
		grammar.OpGroupNonUniformUMin, grammar.OpGroupNonUniformUMax,
	}, []grammar.ExtOp{grammar.GLSLUMin, grammar.GLSLUMax, grammar.GLSLUClamp}},
	{asSigned, []grammar.Op{
		grammar.OpSDiv, grammar.OpSRem, grammar.OpSMod, grammar.OpShiftRightArithmetic, grammar.OpSConvert, grammar.OpConvertSToF,
		grammar.OpSLessThan, grammar.OpSLessThanEqual, grammar.OpSGreaterThan, grammar.OpSGreaterThanEqual,
	}, []grammar.ExtOp{grammar.GLSLSAbs, grammar.GLSLSSign, grammar.GLSLSMin, grammar.GLSLSMax, grammar.GLSLSClamp}},
	{topBits, []grammar.Op{grammar.OpGroupNonUniformSMin, grammar.OpGroupNonUniformSMax}, nil},
}

func readingOf(m *ir.Module, id ir.ID) (r reading, known bool) {
	op, extOp := m.Op(id), m.GLSLOp(id)
	for _, row := range &narrowReadings {
		if slices.Contains(row.ops, op) || op == ext && slices.Contains(row.exts, extOp) {
			return row.reading, true
		}
	}
	return 0, false
}

func lowerNarrow(e *expander, w widths) error {
	r := &retyper{expander: e, widths: w}
	if err := r.replaceTypes(func(typ ir.ID) ir.ID { return e.Vector(e.Int(32, e.IsSigned(typ)), e.Components(typ)) }); err != nil {
		return err
	}
	return r.mendFunctions(r.mendNarrow)
}

func (r *retyper) mendNarrow(id ir.ID) bool {
	if r.Op(id) == grammar.OpBitcast {
		r.bitcast(id)
		return true
	}
	reading, known := readingOf(r.Module, id)
	if !known || reading == unchanged {
		return known
	}
	op, args := r.Op(id), slices.Clone(r.Args(id))
	for i, operand := range r.Refs(id) {
		if r.changed(operand) {
			args[i] = r.read(operand, reading).id
		}
	}
	if !r.changed(id) && op != grammar.OpUConvert && op != grammar.OpSConvert {
		r.Define(id, op, r.result, args...)
		return true
	}
	result := r.value(args[0])
	if op != grammar.OpUConvert && op != grammar.OpSConvert || result.width() != r.Width(r.result) {
		result.id = r.Emit(op, r.result, args...)
	}
	switch typ := r.typeBefore(id); {
	case reading == topBits:
		result = result.sar(32-r.Width(typ)).extend(r.Width(typ), r.IsSigned(typ))
	case r.changed(id):
		result = result.extend(r.Width(typ), r.IsSigned(typ))
	}
	r.become(id, result)
	return true
}

// read returns a narrow operand with the upper bits that an instruction needs.
func (r *retyper) read(id ir.ID, reading reading) value {
	v, typ := r.value(id), r.typeBefore(id)
	switch {
	case reading == topBits:
		return v.shl(32 - r.Width(typ))
	case reading == lowBits || r.IsSigned(typ) == (reading == asSigned):
		return v
	}
	return v.extend(r.Width(typ), reading == asSigned)
}

// extend fills what is above the low bits with zeros, or with their sign.
func (v value) extend(width int, signed bool) value {
	if signed {
		return v.shl(32 - width).sar(32 - width)
	}
	return v.and(bits(1<<width - 1))
}
