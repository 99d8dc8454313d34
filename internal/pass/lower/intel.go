package lower

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The instructions of SPV_INTEL_shader_integer_functions2.

func isIntegerFunction(op grammar.Op) bool {
	return op >= grammar.OpUCountLeadingZerosINTEL && op <= grammar.OpUMul32x16INTEL
}

// dropIntegerFunctions removes the capability and the extension if no instruction needs them.
func dropIntegerFunctions(m *ir.Module) {
	for id := range m.All() {
		if isIntegerFunction(m.Op(id)) {
			return
		}
	}
	m.Sections[ir.Capabilities] = slices.DeleteFunc(m.Sections[ir.Capabilities], func(id ir.ID) bool {
		return m.Op(id) == grammar.OpCapability && grammar.Capability(m.Arg(id, 0)) == grammar.CapabilityIntegerFunctions2INTEL
	})
	m.Sections[ir.Extensions] = slices.DeleteFunc(m.Sections[ir.Extensions], func(id ir.ID) bool {
		return m.Op(id) == grammar.OpExtension && m.Text(id, 0) == "SPV_INTEL_shader_integer_functions2"
	})
	m.Reintern()
}

func countLeadingZeros(e *expander, args []value) value {
	v := args[0]
	top := v.like(bits(uint64(v.width() - 1)))
	if e.findMSB && v.width() == 32 {
		return top.sub(v.glsl(grammar.GLSLFindUMsb))
	}
	return top.sub(v.highestBit())
}

func countTrailingZeros(e *expander, args []value) value {
	v := args[0]
	if e.findLSB && v.width() == 32 {
		return v.glsl(grammar.GLSLFindILsb).glsl(grammar.GLSLUMin, bits(32))
	}
	return v.trailingZeros()
}

func signedDifference(_ *expander, args []value) value {
	a, b := args[0], args[1]
	return a.sub(b).unless(a.belowSigned(b), b.sub(a))
}

func unsignedDifference(_ *expander, args []value) value {
	a, b := args[0], args[1]
	return a.sub(b).unless(a.below(b), b.sub(a))
}

// saturate is v, but where overflow is negative it is the extreme with the sign of a.
func (v value) saturate(overflow, a value) value {
	return v.unless(overflow.belowSigned(bits(0)), a.sign().xor(bits(1<<(a.width()-1)-1)))
}

func signedAddSaturate(_ *expander, args []value) value {
	a, b := args[0], args[1]
	sum := a.add(b)
	return sum.saturate(sum.xor(a).and(sum.xor(b)), a)
}

func signedSubSaturate(_ *expander, args []value) value {
	a, b := args[0], args[1]
	difference := a.sub(b)
	return difference.saturate(a.xor(b).and(a.xor(difference)), a)
}

func unsignedAddSaturate(_ *expander, args []value) value {
	sum := args[0].add(args[1])
	return sum.unless(sum.below(args[0]), allOnes)
}

func unsignedSubSaturate(_ *expander, args []value) value {
	a, b := args[0], args[1]
	return a.sub(b).unless(a.below(b), bits(0))
}

func signedAverage(_ *expander, args []value) value {
	return args[0].and(args[1]).add(args[0].xor(args[1]).sar(1))
}

func unsignedAverage(_ *expander, args []value) value {
	return args[0].and(args[1]).add(args[0].xor(args[1]).shr(1))
}

func signedAverageRounded(_ *expander, args []value) value {
	return args[0].or(args[1]).sub(args[0].xor(args[1]).sar(1))
}

func unsignedAverageRounded(_ *expander, args []value) value {
	return args[0].or(args[1]).sub(args[0].xor(args[1]).shr(1))
}

func signedMul32x16(_ *expander, args []value) value {
	n := args[0].width()
	return args[0].mul(args[1].resize(grammar.OpUConvert, n).shl(n - 16).sar(n - 16))
}

func unsignedMul32x16(_ *expander, args []value) value {
	return args[0].mul(args[1].resize(grammar.OpUConvert, args[0].width()).and(bits(0xffff)))
}
