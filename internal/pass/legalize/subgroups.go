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
			m.Define(id, grammar.OpCopyObject, m.Type(id), e.bitcast(m.Type(id), value))
		}
		return true
	})
	err := s.computeMasks()
	e.finish()
	return err
}

type subgroupSimplifier struct {
	*editor
	inputs  builtInInputs
	helpers map[string]ir.ID
}

func (s subgroupSimplifier) uint() ir.ID  { return s.Int(32, false) }
func (s subgroupSimplifier) scope() ir.ID { return s.ConstUint(uint32(grammar.ScopeSubgroup)) }
func (s subgroupSimplifier) size() ir.ID {
	return s.inputs.load(s.editor, grammar.BuiltInSubgroupSize, s.uint())
}

func (s subgroupSimplifier) lane() ir.ID {
	return s.inputs.load(s.editor, grammar.BuiltInSubgroupLocalInvocationId, s.uint())
}

func (s subgroupSimplifier) nextLane() ir.ID {
	return s.binary(grammar.OpIAdd, s.lane(), s.ConstUint(1))
}

// callHelper calls the function of that name, and builds it the first time.
func (s subgroupSimplifier) callHelper(name string, result ir.ID, args []ir.ID, body func(h subgroupSimplifier, args []ir.ID) ir.ID) ir.ID {
	key := fmt.Sprint(name, s.typesOf(args))
	if s.helpers[key] == 0 {
		s.helpers[key] = s.helper(name, 0, result, s.typesOf(args), func(h *editor, params []ir.ID) ir.ID {
			return body(subgroupSimplifier{h, s.inputs, s.helpers}, params)
		})
	}
	return s.call(s.helpers[key], args...)
}

// modernize turns an instruction of the older extensions into its equivalent in SPIR-V 1.3.
func (s subgroupSimplifier) modernize(id ir.ID) {
	for _, pair := range [...][2]grammar.Op{
		{grammar.OpSubgroupBallotKHR, grammar.OpGroupNonUniformBallot}, {grammar.OpSubgroupFirstInvocationKHR, grammar.OpGroupNonUniformBroadcastFirst},
		{grammar.OpSubgroupAllKHR, grammar.OpGroupNonUniformAll}, {grammar.OpSubgroupAnyKHR, grammar.OpGroupNonUniformAny},
		{grammar.OpSubgroupAllEqualKHR, grammar.OpGroupNonUniformAllEqual}, {grammar.OpSubgroupReadInvocationKHR, grammar.OpGroupNonUniformShuffle},
	} {
		if s.Op(id) == pair[0] {
			s.Define(id, pair[1], s.Type(id), append([]ir.Word{s.scope()}, s.Args(id)...)...)
		}
	}
}

// emit is Emit for a subgroup operation that may itself need simplifying.
func (s subgroupSimplifier) emit(op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	if value := s.simplified(op, typ, args); value != 0 {
		return value
	}
	return s.Emit(op, typ, args...)
}

// simplified emits what takes an instruction's place, or returns zero if it can stay.
func (s subgroupSimplifier) simplified(op grammar.Op, typ ir.ID, args []ir.Word) ir.ID {
	switch op {
	case grammar.OpGroupNonUniformAllEqual:
		return s.allEqual(args[1])
	case grammar.OpGroupNonUniformInverseBallot:
		return s.bit(args[1], s.lane())
	case grammar.OpGroupNonUniformBallotBitExtract:
		return s.bit(args[1], s.unsigned(args[2]))
	case grammar.OpGroupNonUniformBallotBitCount:
		end := [...]func() ir.ID{s.size, s.nextLane, s.lane}[args[1]]()
		counts := s.Emit(grammar.OpBitCount, s.Type(args[2]), s.binary(grammar.OpBitwiseAnd, args[2], s.below(end)))
		return s.fold(counts, func(a, b ir.ID) ir.ID { return s.binary(grammar.OpIAdd, a, b) })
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
	case moves && s.IsBool(typ):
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
	if s.Width(s.Type(index)) != 32 {
		return s.Emit(grammar.OpUConvert, s.uint(), index)
	}
	return s.bitcast(s.uint(), index)
}

func (s subgroupSimplifier) fold(vector ir.ID, join func(a, b ir.ID) ir.ID) ir.ID {
	return join(join(s.Extract(vector, 0), s.Extract(vector, 1)), join(s.Extract(vector, 2), s.Extract(vector, 3)))
}

func (s subgroupSimplifier) allEqual(value ir.ID) ir.ID {
	equal := grammar.OpIEqual
	if s.IsFloat(s.Type(value)) {
		equal = grammar.OpFOrdEqual
	} else if s.IsBool(s.Type(value)) {
		equal = grammar.OpLogicalEqual
	}
	same := s.test(equal, value, s.emit(grammar.OpGroupNonUniformBroadcastFirst, s.Type(value), s.scope(), value))
	if s.Components(s.Type(same)) > 1 {
		same = s.Emit(grammar.OpAll, s.Bool(), same)
	}
	return s.Emit(grammar.OpGroupNonUniformAll, s.Bool(), s.scope(), same)
}

// onIntegers does to ones and zeros what an instruction does to Booleans.
func (s subgroupSimplifier) onIntegers(op grammar.Op, args []ir.Word, isArithmetic bool) ir.ID {
	args = slices.Clone(args)
	value := &args[1]
	if isArithmetic {
		op, value = op-(grammar.OpGroupNonUniformLogicalAnd-grammar.OpGroupNonUniformBitwiseAnd), &args[2]
	}
	typ := s.shaped(s.uint(), *value)
	*value = s.choose(*value, s.Splat(typ, 1), s.Splat(typ, 0))
	return s.test(grammar.OpINotEqual, s.emit(op, typ, args...), s.Splat(typ, 0))
}

func (s subgroupSimplifier) bit(ballot, index ir.ID) ir.ID {
	return s.callHelper("ballot_bit", s.Bool(), []ir.ID{ballot, index}, func(h subgroupSimplifier, args []ir.ID) ir.ID {
		word := h.Emit(grammar.OpVectorExtractDynamic, h.uint(), args[0], h.binary(grammar.OpShiftRightLogical, args[1], h.ConstUint(5)))
		word = h.binary(grammar.OpShiftRightLogical, word, h.binary(grammar.OpBitwiseAnd, args[1], h.ConstUint(31)))
		return h.test(grammar.OpINotEqual, h.binary(grammar.OpBitwiseAnd, word, h.ConstUint(1)), h.ConstUint(0))
	})
}

// wordStarts returns the lane of the lowest bit in each word of a ballot.
func (s subgroupSimplifier) wordStarts() ir.ID {
	return s.Intern(grammar.OpConstantComposite, s.Vector(s.uint(), 4), collect(4, func(i int) ir.ID { return s.ConstUint(uint32(32 * i)) })...)
}

// below returns the ballot of the lanes before end.
func (s subgroupSimplifier) below(end ir.ID) ir.ID {
	return s.callHelper("lanes_below", s.Vector(s.uint(), 4), []ir.ID{end}, func(h subgroupSimplifier, args []ir.ID) ir.ID {
		starts := h.wordStarts()
		count := h.binary(grammar.OpISub, h.apply(grammar.GLSLUMax, h.splat(args[0], 4), starts), starts)
		ones := h.bits(count, math.MaxUint32)
		some := h.Emit(grammar.OpNot, h.Type(count), h.binary(grammar.OpShiftLeftLogical, ones, h.binary(grammar.OpBitwiseAnd, count, h.bits(count, 31))))
		return h.choose(h.test(grammar.OpULessThan, count, h.bits(count, 32)), some, ones)
	})
}

// findBit finds a bit in each word, and picks among those. A word with none gives all ones, which pick passes over.
func (s subgroupSimplifier) findBit(find, pick grammar.ExtOp, ballot ir.ID) ir.ID {
	found := s.apply(find, s.binary(grammar.OpBitwiseAnd, ballot, s.below(s.size())))
	return s.fold(s.binary(grammar.OpBitwiseOr, found, s.wordStarts()), func(a, b ir.ID) ir.ID { return s.apply(pick, a, b) })
}

// rotated returns the lane that a rotation reads, given its distance and any cluster's size.
func (s subgroupSimplifier) rotated(args []ir.Word) ir.ID {
	var size ir.ID
	lane := s.lane()
	if len(args) > 1 {
		size = s.unsigned(args[1])
	} else {
		size = s.size()
	}
	mask := s.binary(grammar.OpISub, size, s.ConstUint(1))
	changed := s.binary(grammar.OpBitwiseXor, lane, s.binary(grammar.OpIAdd, lane, s.unsigned(args[0])))
	return s.binary(grammar.OpBitwiseXor, lane, s.binary(grammar.OpBitwiseAnd, changed, mask))
}

// computeMasks makes the built-in masks private variables. Each is the lanes from one number up to another.
func (s subgroupSimplifier) computeMasks() error {
	var shadows []shadow
	zero := func() ir.ID { return s.ConstUint(0) }
	for i, bounds := range [...][2]func() ir.ID{{s.lane, s.nextLane}, {s.lane, s.size}, {s.nextLane, s.size}, {zero, s.nextLane}, {zero, s.lane}} {
		if id := s.inputs.variables[grammar.BuiltInSubgroupEqMask+grammar.BuiltIn(i)]; id != 0 {
			shadows = append(shadows, shadow{variable: id, load: func() ir.ID {
				return s.bitcast(s.Pointee(s.Type(id)), s.binary(grammar.OpBitwiseXor, s.below(bounds[0]()), s.below(bounds[1]())))
			}})
		}
	}
	return s.shadow(shadows)
}
