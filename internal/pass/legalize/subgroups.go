package legalize

import (
	"fmt"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SimplifySubgroups leaves the subgroup operations that Direct3D and Metal have: elect, all, any, ballot, broadcasts,
// shuffles, quad operations, reductions, and scans of sums and products, none but the votes on Booleans. The rest, and
// the built-in masks, are computed from those and from the invocation's index and the subgroup's size.
func SimplifySubgroups(m *ir.Module) error {
	uses := func(id ir.ID) bool {
		c := grammar.Capability(m.Arg(id, 0))
		return c >= grammar.CapabilityGroupNonUniform && c <= grammar.CapabilityGroupNonUniformQuad ||
			c == grammar.CapabilitySubgroupBallotKHR || c == grammar.CapabilitySubgroupVoteKHR || c == grammar.CapabilityGroupNonUniformRotateKHR
	}
	if !slices.ContainsFunc(m.Sections[ir.Capabilities], uses) {
		return nil
	}
	e := edit(m)
	s := subgroupSimplifier{e, e.builtInInputs(), map[string]ir.ID{}}
	m.Version = max(m.Version, grammar.V1_3)
	e.rewrite(func(id ir.ID) bool {
		s.modernize(id)
		if value := s.simplified(m.Op(id), m.Type(id), m.Args(id)); value != 0 {
			m.Define(id, grammar.OpCopyObject, m.Type(id), e.Bitcast(m.Type(id), value))
		}
		return true
	})
	err := s.computeMasks()
	e.finish()
	return err
}

type subgroupSimplifier struct {
	e       *editor
	inputs  builtInInputs
	helpers map[string]ir.ID
}

func (s subgroupSimplifier) uint() ir.ID  { return s.e.Int(32, false) }
func (s subgroupSimplifier) scope() ir.ID { return s.e.ConstUint(uint32(grammar.ScopeSubgroup)) }
func (s subgroupSimplifier) size() ir.ID {
	return s.inputs.load(s.e, grammar.BuiltInSubgroupSize, s.uint())
}

func (s subgroupSimplifier) lane() ir.ID {
	return s.inputs.load(s.e, grammar.BuiltInSubgroupLocalInvocationId, s.uint())
}

func (s subgroupSimplifier) nextLane() ir.ID {
	return s.e.Binary(grammar.OpIAdd, s.lane(), s.e.ConstUint(1))
}

// callHelper calls the function of that name, and builds it the first time.
func (s subgroupSimplifier) callHelper(name string, result ir.ID, args []ir.ID, body func(h subgroupSimplifier, args []ir.ID) ir.ID) ir.ID {
	e := s.e
	key := fmt.Sprint(name, e.typesOf(args))
	if s.helpers[key] == 0 {
		s.helpers[key] = e.helper(name, 0, result, e.typesOf(args), func(h *editor, params []ir.ID) ir.ID {
			return body(subgroupSimplifier{h, s.inputs, s.helpers}, params)
		})
	}
	return e.call(s.helpers[key], args...)
}

// modernize turns an instruction of the older extensions into its equivalent in SPIR-V 1.3.
func (s subgroupSimplifier) modernize(id ir.ID) {
	e := s.e
	for _, pair := range [...][2]grammar.Op{
		{grammar.OpSubgroupBallotKHR, grammar.OpGroupNonUniformBallot}, {grammar.OpSubgroupFirstInvocationKHR, grammar.OpGroupNonUniformBroadcastFirst},
		{grammar.OpSubgroupAllKHR, grammar.OpGroupNonUniformAll}, {grammar.OpSubgroupAnyKHR, grammar.OpGroupNonUniformAny},
		{grammar.OpSubgroupAllEqualKHR, grammar.OpGroupNonUniformAllEqual}, {grammar.OpSubgroupReadInvocationKHR, grammar.OpGroupNonUniformShuffle},
	} {
		if e.Op(id) == pair[0] {
			e.Define(id, pair[1], e.Type(id), append([]ir.Word{s.scope()}, e.Args(id)...)...)
		}
	}
}

// emit is Emit for a subgroup operation that may itself need simplifying.
func (s subgroupSimplifier) emit(op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	if value := s.simplified(op, typ, args); value != 0 {
		return value
	}
	return s.e.Emit(op, typ, args...)
}

// simplified emits what takes an instruction's place, or returns zero if it can stay.
func (s subgroupSimplifier) simplified(op grammar.Op, typ ir.ID, args []ir.Word) ir.ID {
	e := s.e
	switch op {
	case grammar.OpGroupNonUniformAllEqual:
		return s.allEqual(args[1])
	case grammar.OpGroupNonUniformInverseBallot:
		return s.bit(args[1], s.lane())
	case grammar.OpGroupNonUniformBallotBitExtract:
		return s.bit(args[1], s.unsigned(args[2]))
	case grammar.OpGroupNonUniformBallotBitCount:
		end := [...]func() ir.ID{s.size, s.nextLane, s.lane}[args[1]]()
		counts := e.Emit(grammar.OpBitCount, e.Type(args[2]), e.Binary(grammar.OpBitwiseAnd, args[2], s.below(end)))
		return s.fold(counts, func(a, b ir.ID) ir.ID { return e.Binary(grammar.OpIAdd, a, b) })
	case grammar.OpGroupNonUniformBallotFindLSB:
		return s.findBit(grammar.GLSLFindILsb, grammar.GLSLUMin, args[1])
	case grammar.OpGroupNonUniformBallotFindMSB:
		return s.findBit(grammar.GLSLFindUMsb, grammar.GLSLSMax, args[1])
	case grammar.OpGroupNonUniformRotateKHR:
		return s.emit(grammar.OpGroupNonUniformShuffle, typ, args[0], args[1], s.rotated(args[2:]))
	}
	isArithmetic := op >= grammar.OpGroupNonUniformIAdd && op <= grammar.OpGroupNonUniformLogicalXor
	moves := op == grammar.OpGroupNonUniformBroadcast || op == grammar.OpGroupNonUniformBroadcastFirst ||
		op >= grammar.OpGroupNonUniformShuffle && op <= grammar.OpGroupNonUniformQuadSwap
	switch {
	case moves && e.IsBool(typ):
		return s.onIntegers(op, args, isArithmetic)
	case !isArithmetic:
		return 0
	}
	kind := grammar.GroupOperation(args[1])
	if kind == grammar.GroupOperationClusteredReduce || kind != grammar.GroupOperationReduce && kind < grammar.GroupOperationClusteredReduce && op > grammar.OpGroupNonUniformFMul {
		return s.scan(op, typ, args)
	}
	return 0
}

func (s subgroupSimplifier) unsigned(index ir.ID) ir.ID {
	e := s.e
	if e.Width(e.Type(index)) != 32 {
		return e.Emit(grammar.OpUConvert, s.uint(), index)
	}
	return e.Bitcast(s.uint(), index)
}

func (s subgroupSimplifier) fold(vector ir.ID, join func(a, b ir.ID) ir.ID) ir.ID {
	e := s.e
	return join(join(e.Extract(vector, 0), e.Extract(vector, 1)), join(e.Extract(vector, 2), e.Extract(vector, 3)))
}

func (s subgroupSimplifier) allEqual(value ir.ID) ir.ID {
	e := s.e
	equal := grammar.OpIEqual
	if e.IsFloat(e.Type(value)) {
		equal = grammar.OpFOrdEqual
	} else if e.IsBool(e.Type(value)) {
		equal = grammar.OpLogicalEqual
	}
	same := e.Test(equal, value, s.emit(grammar.OpGroupNonUniformBroadcastFirst, e.Type(value), s.scope(), value))
	if e.Components(e.Type(same)) > 1 {
		same = e.Emit(grammar.OpAll, e.Bool(), same)
	}
	return e.Emit(grammar.OpGroupNonUniformAll, e.Bool(), s.scope(), same)
}

// onIntegers does to ones and zeros what an instruction does to Booleans.
func (s subgroupSimplifier) onIntegers(op grammar.Op, args []ir.Word, isArithmetic bool) ir.ID {
	e := s.e
	args = slices.Clone(args)
	value := &args[1]
	if isArithmetic {
		op, value = op-(grammar.OpGroupNonUniformLogicalAnd-grammar.OpGroupNonUniformBitwiseAnd), &args[2]
	}
	typ := e.Shaped(s.uint(), *value)
	*value = e.Choose(*value, e.Splat(typ, 1), e.Splat(typ, 0))
	return e.Test(grammar.OpINotEqual, s.emit(op, typ, args...), e.Splat(typ, 0))
}

func (s subgroupSimplifier) bit(ballot, index ir.ID) ir.ID {
	return s.callHelper("ballot_bit", s.e.Bool(), []ir.ID{ballot, index}, func(h subgroupSimplifier, args []ir.ID) ir.ID {
		word := h.e.Emit(grammar.OpVectorExtractDynamic, h.uint(), args[0], h.e.Binary(grammar.OpShiftRightLogical, args[1], h.e.ConstUint(5)))
		word = h.e.Binary(grammar.OpShiftRightLogical, word, h.e.Binary(grammar.OpBitwiseAnd, args[1], h.e.ConstUint(31)))
		return h.e.Test(grammar.OpINotEqual, h.e.Binary(grammar.OpBitwiseAnd, word, h.e.ConstUint(1)), h.e.ConstUint(0))
	})
}

// wordStarts returns the lane of the lowest bit in each word of a ballot.
func (s subgroupSimplifier) wordStarts() ir.ID {
	e := s.e
	return e.Intern(grammar.OpConstantComposite, e.Vector(s.uint(), 4), collect(4, func(i int) ir.ID { return e.ConstUint(uint32(32 * i)) })...)
}

// below returns the ballot of the lanes before end.
func (s subgroupSimplifier) below(end ir.ID) ir.ID {
	return s.callHelper("lanes_below", s.e.Vector(s.uint(), 4), []ir.ID{end}, func(h subgroupSimplifier, args []ir.ID) ir.ID {
		starts := h.wordStarts()
		count := h.e.Binary(grammar.OpISub, h.e.Apply(grammar.GLSLUMax, h.e.Spread(args[0], 4), starts), starts)
		ones := h.e.Bits(count, math.MaxUint32)
		some := h.e.Emit(grammar.OpNot, h.e.Type(count), h.e.Binary(grammar.OpShiftLeftLogical, ones, h.e.Binary(grammar.OpBitwiseAnd, count, h.e.Bits(count, 31))))
		return h.e.Choose(h.e.Test(grammar.OpULessThan, count, h.e.Bits(count, 32)), some, ones)
	})
}

// findBit finds a bit in each word, and picks among those. A word with none gives all ones, which pick passes over.
func (s subgroupSimplifier) findBit(find, pick grammar.ExtOp, ballot ir.ID) ir.ID {
	e := s.e
	found := e.Apply(find, e.Binary(grammar.OpBitwiseAnd, ballot, s.below(s.size())))
	return s.fold(e.Binary(grammar.OpBitwiseOr, found, s.wordStarts()), func(a, b ir.ID) ir.ID { return e.Apply(pick, a, b) })
}

// rotated returns the lane that a rotation reads, given its distance and any cluster's size.
func (s subgroupSimplifier) rotated(args []ir.Word) ir.ID {
	e := s.e
	var size ir.ID
	lane := s.lane()
	if len(args) > 1 {
		size = s.unsigned(args[1])
	} else {
		size = s.size()
	}
	mask := e.Binary(grammar.OpISub, size, e.ConstUint(1))
	changed := e.Binary(grammar.OpBitwiseXor, lane, e.Binary(grammar.OpIAdd, lane, s.unsigned(args[0])))
	return e.Binary(grammar.OpBitwiseXor, lane, e.Binary(grammar.OpBitwiseAnd, changed, mask))
}

// computeMasks makes the built-in masks private variables. Each is the lanes from one number up to another.
func (s subgroupSimplifier) computeMasks() error {
	e := s.e
	var shadows []shadow
	zero := func() ir.ID { return e.ConstUint(0) }
	for i, bounds := range [...][2]func() ir.ID{{s.lane, s.nextLane}, {s.lane, s.size}, {s.nextLane, s.size}, {zero, s.nextLane}, {zero, s.lane}} {
		if id := s.inputs.variables[grammar.BuiltInSubgroupEqMask+grammar.BuiltIn(i)]; id != 0 {
			shadows = append(shadows, shadow{variable: id, load: func() ir.ID {
				return e.Bitcast(e.Pointee(e.Type(id)), e.Binary(grammar.OpBitwiseXor, s.below(bounds[0]()), s.below(bounds[1]())))
			}})
		}
	}
	return e.shadow(shadows)
}
