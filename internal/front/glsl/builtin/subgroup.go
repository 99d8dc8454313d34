package builtin

import (
	"math/bits"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	subgroupBasic      = need{Extensions: extensions{dialect.KHR_shader_subgroup_basic}}
	subgroupVote       = need{Extensions: extensions{dialect.KHR_shader_subgroup_vote}}
	subgroupBallot     = need{Extensions: extensions{dialect.KHR_shader_subgroup_ballot}}
	subgroupShuffle    = need{Extensions: extensions{dialect.KHR_shader_subgroup_shuffle}}
	subgroupRelative   = need{Extensions: extensions{dialect.KHR_shader_subgroup_shuffle_relative}}
	subgroupRotate     = need{Extensions: extensions{dialect.KHR_shader_subgroup_rotate}}
	subgroupArithmetic = need{Extensions: extensions{dialect.KHR_shader_subgroup_arithmetic}}
	subgroupClustered  = need{Extensions: extensions{dialect.KHR_shader_subgroup_clustered}}
	subgroupQuad       = need{Extensions: extensions{dialect.KHR_shader_subgroup_quad}}
	subgroupPartitions = need{Extensions: extensions{dialect.NV_shader_subgroup_partitioned}}
	quadVotes          = need{Extensions: extensions{dialect.EXT_shader_quad_control, dialect.KHR_shader_subgroup_vote}}

	subgroupInt8s     = need{Extensions: extensions{dialect.EXT_shader_subgroup_extended_types_int8}}
	subgroupInt16s    = need{Extensions: extensions{dialect.EXT_shader_subgroup_extended_types_int16}}
	subgroupInt64s    = need{Extensions: extensions{dialect.EXT_shader_subgroup_extended_types_int64}}
	subgroupTypeNeeds = [len(arithmeticNeeds)]*need{
		eval.Int8: &subgroupInt8s, eval.Uint8: &subgroupInt8s, eval.Int16: &subgroupInt16s, eval.Uint16: &subgroupInt16s,
		eval.Int64: &subgroupInt64s, eval.Uint64: &subgroupInt64s,
		eval.Float16: {Extensions: extensions{dialect.EXT_shader_subgroup_extended_types_float16}},
	}

	ballotsARB = need{Extensions: extensions{dialect.ARB_shader_ballot}}
)

const (
	exchanged      = numbers | bools | acrossSubgroups
	needsSubgroups = "needs SPIR-V 1.3 for subgroups: compile for vulkan1.1 or later"
)

var subgroupArea = area{
	derive: deriveSubgroupFunctions,
	variables: []variable{
		{"gl_NumSubgroups", "in uint", grammar.BuiltInNumSubgroups, workgroups, &subgroupBasic},
		{"gl_SubgroupID", "in uint", grammar.BuiltInSubgroupId, workgroups, &subgroupBasic},
		{"gl_SubgroupSize", "in mediump uint", grammar.BuiltInSubgroupSize, anyStage, &subgroupBasic},
		{"gl_SubgroupInvocationID", "in mediump uint", grammar.BuiltInSubgroupLocalInvocationId, anyStage, &subgroupBasic},
		{"gl_SubgroupEqMask", "in uvec4", grammar.BuiltInSubgroupEqMask, anyStage, &subgroupBallot},
		{"gl_SubgroupGeMask", "in uvec4", grammar.BuiltInSubgroupGeMask, anyStage, &subgroupBallot},
		{"gl_SubgroupGtMask", "in uvec4", grammar.BuiltInSubgroupGtMask, anyStage, &subgroupBallot},
		{"gl_SubgroupLeMask", "in uvec4", grammar.BuiltInSubgroupLeMask, anyStage, &subgroupBallot},
		{"gl_SubgroupLtMask", "in uvec4", grammar.BuiltInSubgroupLtMask, anyStage, &subgroupBallot},

		{"gl_SubGroupSizeARB", "in uint", grammar.BuiltInSubgroupSize, anyStage, &ballotsARB},
		{"gl_SubGroupInvocationARB", "in uint", grammar.BuiltInSubgroupLocalInvocationId, anyStage, &ballotsARB},
		{"gl_SubGroupEqMaskARB", "in uint64_t", grammar.BuiltInSubgroupEqMask, anyStage, &ballotsARB},
		{"gl_SubGroupGeMaskARB", "in uint64_t", grammar.BuiltInSubgroupGeMask, anyStage, &ballotsARB},
		{"gl_SubGroupGtMaskARB", "in uint64_t", grammar.BuiltInSubgroupGtMask, anyStage, &ballotsARB},
		{"gl_SubGroupLeMaskARB", "in uint64_t", grammar.BuiltInSubgroupLeMask, anyStage, &ballotsARB},
		{"gl_SubGroupLtMaskARB", "in uint64_t", grammar.BuiltInSubgroupLtMask, anyStage, &ballotsARB},
	},
	functions: []function{
		{"subgroupBarrier", "void()", once, &subgroupBasic, meeting{grammar.OpControlBarrier, grammar.ScopeSubgroup, allMemory | acquireRelease}},
		{"subgroupMemoryBarrier", "void()", once, &subgroupBasic, fence{grammar.ScopeSubgroup, allMemory}},
		{"subgroupMemoryBarrierBuffer", "void()", once, &subgroupBasic, fence{grammar.ScopeSubgroup, bufferMemory}},
		{"subgroupMemoryBarrierImage", "void()", once, &subgroupBasic, fence{grammar.ScopeSubgroup, imageMemory}},
		{"subgroupMemoryBarrierShared", "void()", once, &need{Stages: workgroups, And: &subgroupBasic}, fence{grammar.ScopeSubgroup, sharedMemory}},
		{"subgroupElect", "bool()", once, &subgroupBasic, inSubgroup(grammar.OpGroupNonUniformElect)},

		{"subgroupAll", "bool(bool)", once, &subgroupVote, inSubgroup(grammar.OpGroupNonUniformAll)},
		{"subgroupAny", "bool(bool)", once, &subgroupVote, inSubgroup(grammar.OpGroupNonUniformAny)},
		{"subgroupAllEqual", "bool(T)", exchanged, &subgroupVote, inSubgroup(grammar.OpGroupNonUniformAllEqual)},
		{"subgroupQuadAll", "bool(bool)", once, &quadVotes, op(grammar.OpGroupNonUniformQuadAllKHR)},
		{"subgroupQuadAny", "bool(bool)", once, &quadVotes, op(grammar.OpGroupNonUniformQuadAnyKHR)},

		{"subgroupBroadcast", "T(T, uint)", exchanged, &subgroupBallot, broadcast(grammar.OpGroupNonUniformBroadcast)},
		{"subgroupBroadcastFirst", "T(T)", exchanged, &subgroupBallot, inSubgroup(grammar.OpGroupNonUniformBroadcastFirst)},
		{"subgroupBallot", "highp uvec4(bool)", once, &subgroupBallot, inSubgroup(grammar.OpGroupNonUniformBallot)},
		{"subgroupInverseBallot", "bool(uvec4)", once, &subgroupBallot, inSubgroup(grammar.OpGroupNonUniformInverseBallot)},
		{"subgroupBallotBitExtract", "bool(uvec4, uint)", once, &subgroupBallot, inSubgroup(grammar.OpGroupNonUniformBallotBitExtract)},
		{"subgroupBallotBitCount", "uint(uvec4)", once, &subgroupBallot, scan{grammar.OpGroupNonUniformBallotBitCount, grammar.GroupOperationReduce}},
		{"subgroupBallotInclusiveBitCount", "uint(uvec4)", once, &subgroupBallot,
			scan{grammar.OpGroupNonUniformBallotBitCount, grammar.GroupOperationInclusiveScan}},
		{"subgroupBallotExclusiveBitCount", "uint(uvec4)", once, &subgroupBallot,
			scan{grammar.OpGroupNonUniformBallotBitCount, grammar.GroupOperationExclusiveScan}},
		{"subgroupBallotFindLSB", "uint(uvec4)", once, &subgroupBallot, inSubgroup(grammar.OpGroupNonUniformBallotFindLSB)},
		{"subgroupBallotFindMSB", "uint(uvec4)", once, &subgroupBallot, inSubgroup(grammar.OpGroupNonUniformBallotFindMSB)},

		{"subgroupShuffle", "T(T, uint)", exchanged, &subgroupShuffle, inSubgroup(grammar.OpGroupNonUniformShuffle)},
		{"subgroupShuffleXor", "T(T, uint)", exchanged, &subgroupShuffle, inSubgroup(grammar.OpGroupNonUniformShuffleXor)},
		{"subgroupShuffleUp", "T(T, uint)", exchanged, &subgroupRelative, inSubgroup(grammar.OpGroupNonUniformShuffleUp)},
		{"subgroupShuffleDown", "T(T, uint)", exchanged, &subgroupRelative, inSubgroup(grammar.OpGroupNonUniformShuffleDown)},
		{"subgroupRotate", "T(T, uint)", exchanged, &subgroupRotate, inSubgroup(grammar.OpGroupNonUniformRotateKHR)},
		{"subgroupClusteredRotate", "T(T, uint, spec uint)", exchanged, &subgroupRotate, inSubgroup(grammar.OpGroupNonUniformRotateKHR)},

		{"subgroupQuadBroadcast", "T(T, uint)", exchanged, &subgroupQuad, broadcast(grammar.OpGroupNonUniformQuadBroadcast)},
		{"subgroupQuadSwapHorizontal", "T(T)", exchanged, &subgroupQuad, quadSwap(0)},
		{"subgroupQuadSwapVertical", "T(T)", exchanged, &subgroupQuad, quadSwap(1)},
		{"subgroupQuadSwapDiagonal", "T(T)", exchanged, &subgroupQuad, quadSwap(2)},
		{"subgroupPartitionNV", "highp uvec4(T)", exchanged | shortOnly, &subgroupPartitions, op(grammar.OpGroupNonUniformPartitionEXT)},

		{"ballotARB", "uint64_t(bool)", once, &ballotsARB, steps(ballotARB)},
		{"readInvocationARB", "T(T, uint)", f32 | i32 | u32 | shortOnly, &ballotsARB, perComponent{op(grammar.OpSubgroupReadInvocationKHR)}},
		{"readFirstInvocationARB", "T(T)", f32 | i32 | u32 | shortOnly, &ballotsARB, perComponent{op(grammar.OpSubgroupFirstInvocationKHR)}},
	},
}

var subgroupOperators = [...]struct {
	name   string
	over   family
	reduce build.Reduction
}{
	{"Add", numbers, build.ReduceAdd},
	{"Mul", numbers, build.ReduceMultiply},
	{"Min", numbers, build.ReduceMin},
	{"Max", numbers, build.ReduceMax},
	{"And", integers | bools, build.ReduceAnd},
	{"Or", integers | bools, build.ReduceOr},
	{"Xor", integers | bools, build.ReduceXor},
}

// reduction is the scan that suits the row's scalar type.
type reduction struct {
	reduce    build.Reduction
	operation grammar.GroupOperation
}

func (reduction) emit(*Invocation) ir.ID { panic(unresolved) }

// subgroupScans are the ways to apply each of subgroupOperators, whose name goes between prefix and suffix.
var subgroupScans = [...]struct {
	prefix, suffix string
	signature      string
	operation      grammar.GroupOperation
	need           *need
}{
	{"subgroup", "", "T(T)", grammar.GroupOperationReduce, &subgroupArithmetic},
	{"subgroupInclusive", "", "T(T)", grammar.GroupOperationInclusiveScan, &subgroupArithmetic},
	{"subgroupExclusive", "", "T(T)", grammar.GroupOperationExclusiveScan, &subgroupArithmetic},
	{"subgroupClustered", "", "T(T, spec uint)", grammar.GroupOperationClusteredReduce, &subgroupClustered},
	{"subgroupPartitioned", "NV", "T(T, uvec4)", grammar.GroupOperationPartitionedReduceEXT, &subgroupPartitions},
	{"subgroupPartitionedInclusive", "NV", "T(T, uvec4)", grammar.GroupOperationPartitionedInclusiveScanEXT, &subgroupPartitions},
	{"subgroupPartitionedExclusive", "NV", "T(T, uvec4)", grammar.GroupOperationPartitionedExclusiveScanEXT, &subgroupPartitions},
}

// votes are one family of functions under the names that the core and three extensions give it.
var votes = [...]struct {
	one, many string
	suffix    string
	need      *need
}{
	{"Invocation", "Invocations", "", &since460},
	{"Invocation", "Invocations", "ARB", &need{Extensions: extensions{dialect.ARB_shader_group_vote}}},
	{"Invocation", "Invocations", "EXT", &need{Extensions: extensions{dialect.EXT_shader_group_vote}}},
	{"Thread", "Threads", "NV", &need{Extensions: extensions{dialect.NV_gpu_shader5}}},
}

func deriveSubgroupFunctions(c *collector) {
	for _, way := range &subgroupScans {
		for i := range subgroupOperators {
			if g := &subgroupOperators[i]; c.wants(way.prefix, g.name, way.suffix) {
				row := function{"", way.signature, g.over | acrossSubgroups, way.need, reduction{g.reduce, way.operation}}
				if way.suffix != "" {
					row.over |= shortOnly
				}
				c.function(&row)
			}
		}
	}
	for _, v := range &votes {
		vote := func(instruction grammar.Op, name ...string) {
			if c.wants(name...) {
				c.function(&function{"", "bool(bool)", once, v.need, op(instruction)})
			}
		}
		vote(grammar.OpSubgroupAnyKHR, "any", v.one, v.suffix)
		vote(grammar.OpSubgroupAllKHR, "all", v.many, v.suffix)
		vote(grammar.OpSubgroupAllEqualKHR, "all", v.many, "Equal", v.suffix)
	}
}

// checkSubgroupOperands refuses a type whose extension is off. Were that part of the overload's
// condition, the value would be widened without a word.
func checkSubgroupOperands(in *inspection) {
	if n := subgroupTypeNeeds[in.Params[0].Type.Scalar()]; !in.Dialect.Meets(n) {
		in.require(false, 0, "%s on %s %s", in.Name, in.Types.Name(in.Args[0].Type), in.Dialect.Explain(n))
	}
	if last := len(in.Args) - 1; in.Params[last].Constness != NotConstant {
		in.require(bits.OnesCount32(in.number(last)) == 1, last, "the size of a cluster must be a power of two")
	}
}

// inSubgroup is an instruction whose operands are the subgroup's scope and the arguments.
type inSubgroup grammar.Op

func (b inSubgroup) emit(c *Invocation) ir.ID { return c.across(grammar.Op(b), c.Args...) }

func (c *Invocation) across(op grammar.Op, operands ...ir.Word) ir.ID {
	if info := op.Info(); info.Since > c.Version && len(info.Extensions) == 0 && info.Class == grammar.ClassNonUniform {
		return c.fail(needsSubgroups)
	}
	return build.InSubgroup(c.Builder, op, c.Result, operands...)
}

// scan is like inSubgroup, with a group operation after the scope.
type scan struct {
	op        grammar.Op
	operation grammar.GroupOperation
}

func (b scan) emit(c *Invocation) ir.ID {
	return c.across(b.op, append(append(make([]ir.Word, 0, 3), ir.Word(b.operation)), c.Args...)...)
}

// perComponent applies an instruction that takes scalars only to each component of the first argument.
type perComponent struct{ body }

func (b perComponent) emit(c *Invocation) ir.ID {
	vector, typ := c.Args[0], c.Result
	if c.Components(typ) == 1 {
		return b.body.emit(c)
	}
	return c.eachPart(func(component ir.ID, i int) ir.ID {
		c.Args[0], c.Result = c.Extract(vector, i), component
		part := b.body.emit(c)
		c.Result = typ
		return part
	})
}

type broadcast grammar.Op

func (b broadcast) emit(c *Invocation) ir.ID {
	if !c.isFixed(c.Args[1]) && c.Version < grammar.V1_5 {
		return c.fail("needs a constant id before SPIR-V 1.5")
	}
	return inSubgroup(b).emit(c)
}

// quadSwap is the direction of the exchange.
type quadSwap uint32

func (b quadSwap) emit(c *Invocation) ir.ID {
	return c.across(grammar.OpGroupNonUniformQuadSwap, c.Args[0], c.ConstUint(uint32(b)))
}

func ballotARB(c *Invocation) ir.ID {
	word := c.Int(32, false)
	mask := c.Emit(grammar.OpSubgroupBallotKHR, c.Vector(word, 4), c.Args[0])
	return c.do(grammar.OpBitcast, c.Emit(grammar.OpVectorShuffle, c.Vector(word, 2), mask, mask, 0, 1))
}
