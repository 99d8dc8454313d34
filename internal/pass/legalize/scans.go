package legalize

import (
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// scan combines the values of a range of lanes. Every lane goes round the whole loop, so all can be read from.
func (s subgroupSimplifier) scan(op grammar.Op, typ ir.ID, args []ir.Word) ir.ID {
	e := s.e
	var end ir.ID
	first := e.ConstUint(0)
	switch grammar.GroupOperation(args[1]) {
	case grammar.GroupOperationInclusiveScan:
		end = s.nextLane()
	case grammar.GroupOperationExclusiveScan:
		end = s.lane()
	default:
		size := constant(e.Module, args[3])
		first = e.Binary(grammar.OpBitwiseAnd, s.lane(), e.ConstUint(-size))
		end = e.Binary(grammar.OpIAdd, first, e.ConstUint(size))
	}
	return s.callHelper("lanes_"+op.String()[len("OpGroupNonUniform"):], typ, []ir.ID{args[2], first, end}, func(h subgroupSimplifier, args []ir.ID) ir.ID {
		active := h.e.Emit(grammar.OpGroupNonUniformBallot, h.e.Vector(h.uint(), 4), h.scope(), h.e.Const(h.e.Bool(), 1))
		total := h.e.spill(h.identity(op, args[0]))
		h.e.loop(h.e.ConstUint(0), h.size(), h.e.ConstUint(1), func(i ir.ID) {
			isActive := h.bit(active, i)
			value := h.e.Emit(grammar.OpGroupNonUniformShuffle, typ, h.scope(), args[0], h.e.Choose(isActive, i, h.lane()))
			inRange := h.e.Test(grammar.OpLogicalAnd, h.e.Test(grammar.OpUGreaterThanEqual, i, args[1]), h.e.Test(grammar.OpULessThan, i, args[2]))
			old := h.e.Load(total)
			h.e.Store(total, h.e.Choose(h.e.Test(grammar.OpLogicalAnd, isActive, inRange), h.combine(op, old, value), old))
		})
		return h.e.Load(total)
	})
}

func (s subgroupSimplifier) combine(op grammar.Op, a, b ir.ID) ir.ID {
	e := s.e
	switch {
	case op <= grammar.OpGroupNonUniformFMul:
		return e.Binary([...]grammar.Op{grammar.OpIAdd, grammar.OpFAdd, grammar.OpIMul, grammar.OpFMul}[op-grammar.OpGroupNonUniformIAdd], a, b)
	case op >= grammar.OpGroupNonUniformBitwiseAnd:
		return e.Binary([...]grammar.Op{grammar.OpBitwiseAnd, grammar.OpBitwiseOr, grammar.OpBitwiseXor}[op-grammar.OpGroupNonUniformBitwiseAnd], a, b)
	}
	extremes := [...]grammar.ExtOp{grammar.GLSLSMin, grammar.GLSLUMin, grammar.GLSLNMin, grammar.GLSLSMax, grammar.GLSLUMax, grammar.GLSLNMax}
	return e.Apply(extremes[op-grammar.OpGroupNonUniformSMin], a, b)
}

func (s subgroupSimplifier) identity(op grammar.Op, like ir.ID) ir.ID {
	e := s.e
	top := uint64(1) << (e.Width(e.Type(like)) - 1)
	switch op {
	case grammar.OpGroupNonUniformIMul:
		return e.Bits(like, 1)
	case grammar.OpGroupNonUniformFMul:
		return e.Number(like, 1)
	case grammar.OpGroupNonUniformSMin:
		return e.Bits(like, top-1)
	case grammar.OpGroupNonUniformSMax:
		return e.Bits(like, top)
	case grammar.OpGroupNonUniformUMin, grammar.OpGroupNonUniformBitwiseAnd:
		return e.Bits(like, math.MaxUint64)
	case grammar.OpGroupNonUniformFMin:
		return e.Number(like, math.Inf(1))
	case grammar.OpGroupNonUniformFMax:
		return e.Number(like, math.Inf(-1))
	}
	return e.Bits(like, 0)
}
