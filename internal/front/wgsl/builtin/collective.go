package builtin

import (
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// collective holds the functions that involve other invocations.
var collective = [...]Row{
	{"dpdx", "T(T)", f32, Derivative, Does{Op: grammar.OpDPdx}},
	{"dpdxCoarse", "T(T)", f32, Derivative, Does{Op: grammar.OpDPdxCoarse}},
	{"dpdxFine", "T(T)", f32, Derivative, Does{Op: grammar.OpDPdxFine}},
	{"dpdy", "T(T)", f32, Derivative, Does{Op: grammar.OpDPdy}},
	{"dpdyCoarse", "T(T)", f32, Derivative, Does{Op: grammar.OpDPdyCoarse}},
	{"dpdyFine", "T(T)", f32, Derivative, Does{Op: grammar.OpDPdyFine}},
	{"fwidth", "T(T)", f32, Derivative, Does{Op: grammar.OpFwidth}},
	{"fwidthCoarse", "T(T)", f32, Derivative, Does{Op: grammar.OpFwidthCoarse}},
	{"fwidthFine", "T(T)", f32, Derivative, Does{Op: grammar.OpFwidthFine}},

	{"atomicLoad", "S(*atomic)", words, Effect | Reads, Does{Form: Atomic, Atomic: build.AtomicLoad}},
	{"atomicStore", "void(*atomic S)", words, Effect | Writes, Does{Form: Atomic, Atomic: build.AtomicStore}},
	{"atomicAdd", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicAdd}},
	{"atomicSub", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicSubtract}},
	{"atomicMin", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicMin}},
	{"atomicMax", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicMax}},
	{"atomicAnd", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicAnd}},
	{"atomicOr", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicOr}},
	{"atomicXor", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicXor}},
	{"atomicExchange", "S(*atomic S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicExchange}},
	{"atomicCompareExchangeWeak", "exchanged(*atomic S S)", words, Effect | Reads | Writes, Does{Form: Atomic, Atomic: build.AtomicCompareExchange}},

	{"workgroupBarrier", "void()", u32, Effect | Barrier, Does{Form: Synchronize, Memory: grammar.MemorySemanticsWorkgroupMemory}},
	{"storageBarrier", "void()", u32, Effect | Barrier, Does{Form: Synchronize, Memory: grammar.MemorySemanticsUniformMemory}},
	{"textureBarrier", "void()", u32, Effect | Barrier, Does{Form: Synchronize, Memory: grammar.MemorySemanticsImageMemory}},
	{"workgroupUniformLoad", "loaded(*workgroup)", u32, Barrier | Reads, Does{Form: UniformLoad, Memory: grammar.MemorySemanticsWorkgroupMemory}},

	{"subgroupAdd", "T(T)", concrete, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceAdd}},
	{"subgroupInclusiveAdd", "T(T)", concrete, Subgroup, Does{Form: Reduce, Reduction: build.ReduceAdd, Scan: grammar.GroupOperationInclusiveScan}},
	{"subgroupExclusiveAdd", "T(T)", concrete, Subgroup, Does{Form: Reduce, Reduction: build.ReduceAdd, Scan: grammar.GroupOperationExclusiveScan}},
	{"subgroupMul", "T(T)", concrete, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceMultiply}},
	{"subgroupInclusiveMul", "T(T)", concrete, Subgroup, Does{Form: Reduce, Reduction: build.ReduceMultiply, Scan: grammar.GroupOperationInclusiveScan}},
	{"subgroupExclusiveMul", "T(T)", concrete, Subgroup, Does{Form: Reduce, Reduction: build.ReduceMultiply, Scan: grammar.GroupOperationExclusiveScan}},
	{"subgroupMin", "T(T)", concrete, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceMin}},
	{"subgroupMax", "T(T)", concrete, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceMax}},
	{"subgroupAnd", "T(T)", words, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceAnd}},
	{"subgroupOr", "T(T)", words, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceOr}},
	{"subgroupXor", "T(T)", words, Subgroup | SameInGroup, Does{Form: Reduce, Reduction: build.ReduceXor}},
	{"subgroupAll", "bool(bool)", boolean, Subgroup | SameInGroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformAll}},
	{"subgroupAny", "bool(bool)", boolean, Subgroup | SameInGroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformAny}},
	{"subgroupBallot", "vec4u(bool)", boolean, Subgroup | SameInGroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformBallot}},
	{"subgroupElect", "bool()", boolean, Subgroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformElect}},
	{"subgroupBroadcast", "T(T fixedLane)", concrete, Subgroup | SameInGroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformBroadcast}},
	{"subgroupBroadcastFirst", "T(T)", concrete, Subgroup | SameInGroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformBroadcastFirst}},
	{"subgroupShuffle", "T(T lane)", concrete, Subgroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformShuffle}},
	{"subgroupShuffleUp", "T(T delta)", concrete, Subgroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformShuffleUp}},
	{"subgroupShuffleDown", "T(T delta)", concrete, Subgroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformShuffleDown}},
	{"subgroupShuffleXor", "T(T delta)", concrete, Subgroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformShuffleXor}},
	{"quadBroadcast", "T(T quadLane)", concrete, Subgroup, Does{Form: InSubgroup, Op: grammar.OpGroupNonUniformQuadBroadcast}},
	{"quadSwapX", "T(T)", concrete, Subgroup, Does{Form: QuadSwapX}},
	{"quadSwapY", "T(T)", concrete, Subgroup, Does{Form: QuadSwapY}},
	{"quadSwapDiagonal", "T(T)", concrete, Subgroup, Does{Form: QuadSwapDiagonal}},
}
