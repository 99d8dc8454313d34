package legalize

import (
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// scan combines the values of a range of lanes. Every lane goes round the whole loop, so all can be read from.
func (s subgroupSimplifier) scan(op grammar.Op, typ ir.ID, args []ir.Word) ir.ID {
	var end ir.ID
	first := s.ConstUint(0)
	switch grammar.GroupOperation(args[1]) {
	case grammar.GroupOperationInclusiveScan:
		end = s.nextLane()
	case grammar.GroupOperationExclusiveScan:
		end = s.lane()
	default:
		size := constant(s.Module, args[3])
		first = s.binary(grammar.OpBitwiseAnd, s.lane(), s.ConstUint(-size))
		end = s.binary(grammar.OpIAdd, first, s.ConstUint(size))
	}
	return s.callHelper("lanes_"+op.String()[len("OpGroupNonUniform"):], typ, []ir.ID{args[2], first, end}, func(h subgroupSimplifier, args []ir.ID) ir.ID {
		active := h.Emit(grammar.OpGroupNonUniformBallot, h.Vector(h.uint(), 4), h.scope(), h.Const(h.Bool(), 1))
		total := h.spill(h.identity(op, args[0]))
		h.loop(h.ConstUint(0), h.size(), h.ConstUint(1), func(i ir.ID) {
			isActive := h.bit(active, i)
			value := h.Emit(grammar.OpGroupNonUniformShuffle, typ, h.scope(), args[0], h.choose(isActive, i, h.lane()))
			inRange := h.test(grammar.OpLogicalAnd, h.test(grammar.OpUGreaterThanEqual, i, args[1]), h.test(grammar.OpULessThan, i, args[2]))
			old := h.Load(total)
			h.Store(total, h.choose(h.test(grammar.OpLogicalAnd, isActive, inRange), h.combine(op, old, value), old))
		})
		return h.Load(total)
	})
}

func (s subgroupSimplifier) combine(op grammar.Op, a, b ir.ID) ir.ID {
	switch {
	case op <= grammar.OpGroupNonUniformFMul:
		return s.binary([...]grammar.Op{grammar.OpIAdd, grammar.OpFAdd, grammar.OpIMul, grammar.OpFMul}[op-grammar.OpGroupNonUniformIAdd], a, b)
	case op >= grammar.OpGroupNonUniformBitwiseAnd:
		return s.binary([...]grammar.Op{grammar.OpBitwiseAnd, grammar.OpBitwiseOr, grammar.OpBitwiseXor}[op-grammar.OpGroupNonUniformBitwiseAnd], a, b)
	}
	extremes := [...]grammar.ExtOp{grammar.GLSLSMin, grammar.GLSLUMin, grammar.GLSLNMin, grammar.GLSLSMax, grammar.GLSLUMax, grammar.GLSLNMax}
	return s.apply(extremes[op-grammar.OpGroupNonUniformSMin], a, b)
}

func (s subgroupSimplifier) identity(op grammar.Op, like ir.ID) ir.ID {
	top := uint64(1) << (s.Width(s.Type(like)) - 1)
	switch op {
	case grammar.OpGroupNonUniformIMul:
		return s.bits(like, 1)
	case grammar.OpGroupNonUniformFMul:
		return s.number(like, 1)
	case grammar.OpGroupNonUniformSMin:
		return s.bits(like, top-1)
	case grammar.OpGroupNonUniformSMax:
		return s.bits(like, top)
	case grammar.OpGroupNonUniformUMin, grammar.OpGroupNonUniformBitwiseAnd:
		return s.bits(like, math.MaxUint64)
	case grammar.OpGroupNonUniformFMin:
		return s.number(like, math.Inf(1))
	case grammar.OpGroupNonUniformFMax:
		return s.number(like, math.Inf(-1))
	}
	return s.bits(like, 0)
}
