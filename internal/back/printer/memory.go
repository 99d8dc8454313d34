package printer

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// memory is a set of things that can change. Variables share bits, which costs at most a needless temporary.
type memory uint64

const (
	// external is buffers, images and whatever else other invocations can write, so two reads may differ.
	external memory = 1 << 0
	// peers is the set of invocations that run together, which derivatives and subgroup operations read.
	peers memory = 1 << 1

	firstGlobal, globalBits = 2, 12
	firstLocal, localBits   = 14, 32
	firstPhi, phiBits       = 46, 18

	globals  memory = (1<<globalBits - 1) << firstGlobal
	phis     memory = (1<<phiBits - 1) << firstPhi
	nonLocal        = external | peers | globals
)

// clock records when each part of memory was last written.
type clock struct {
	now, lastWrite int32
	writes         [64]int32
}

func (c *clock) write(m memory) {
	if m != 0 {
		c.lastWrite = c.now
	}
	for ; m != 0; m &= m - 1 {
		c.writes[bits.TrailingZeros64(uint64(m))] = c.now
	}
}

func (c *clock) changedSince(m memory, time int32) bool {
	if c.lastWrite <= time {
		return false
	}
	for ; m != 0; m &= m - 1 {
		if c.writes[bits.TrailingZeros64(uint64(m))] > time {
			return true
		}
	}
	return false
}

// placeGlobals gives each global variable its part of memory. What cannot change has none.
func (pl *planner) placeGlobals() {
	m, count := pl.m, 0
	for _, id := range m.Sections[ir.Globals] {
		if m.Op(id) != grammar.OpVariable {
			continue
		}
		v := pl.values.at(id)
		switch m.StorageClass(m.Type(id)) {
		case grammar.StorageClassPrivate, grammar.StorageClassOutput:
			v.reads = 1 << (firstGlobal + count%globalBits)
			count++
		case grammar.StorageClassUniformConstant, grammar.StorageClassPushConstant:
		case grammar.StorageClassInput:
			if pl.isChangingInput(id) {
				v.reads = external
			}
		case grammar.StorageClassUniform:
			if pl.p.index.Has(m.WithoutArrays(m.Pointee(m.Type(id))), grammar.DecorationBufferBlock) {
				v.reads = external
			}
		default:
			v.reads = external
		}
	}
	for _, id := range m.Sections[ir.Annotations] {
		kind := m.Arg(id, 1)
		if m.Op(id) == grammar.OpMemberDecorate {
			kind = m.Arg(id, 2)
		}
		pl.hasVolatile = pl.hasVolatile || grammar.Decoration(kind) == grammar.DecorationVolatile
	}
}

func (pl *planner) isChangingInput(id ir.ID) bool {
	builtIn, _ := pl.p.index.Value(id, grammar.DecorationBuiltIn)
	return grammar.BuiltIn(builtIn) == grammar.BuiltInHelperInvocation || grammar.BuiltIn(builtIn) == grammar.BuiltInRayTmaxKHR ||
		pl.p.index.Has(id, grammar.DecorationVolatile)
}

// rootOf returns the variable or parameter behind a pointer, or zero if it holds an address.
func (pl *planner) rootOf(pointer ir.ID) ir.ID {
	if pl.m.StorageClass(pl.m.Type(pointer)) == grammar.StorageClassPhysicalStorageBuffer {
		return 0
	}
	if v := pl.values.of(pointer); v.state != global && v.state != variable {
		return v.link
	}
	return pointer
}

// target returns the part of memory that a pointer points into.
func (pl *planner) target(pointer ir.ID) memory {
	root := pl.rootOf(pointer)
	switch {
	case root == 0:
		return external
	case pl.m.Op(root) != grammar.OpFunctionParameter:
		return pl.values.of(root).reads
	}
	switch pl.m.StorageClass(pl.m.Type(root)) {
	case grammar.StorageClassUniformConstant:
		return 0
	case grammar.StorageClassFunction, grammar.StorageClassPrivate:
		return globals // it may point to any of them, or where another parameter does
	}
	return globals | external
}

// store notes a write through a pointer.
func (pl *planner) store(pointer ir.ID) {
	target := pl.target(pointer)
	pl.clock.write(target)
	if root := pl.rootOf(pointer); pl.m.Op(root) == grammar.OpFunctionParameter {
		pl.values.of(root).flags |= written
		pl.summary.writesParams = true
	} else {
		pl.summary.writes |= target & nonLocal
	}
}

// summary is what a call to a function does, besides reading through its arguments.
type summary struct {
	function      *ir.Function
	reads, writes memory
	writesParams  bool
	loops         bool
}

// behaviour sorts instructions by how freely they can move.
type behaviour uint8

const (
	unknown    behaviour = iota // it may write any memory, and through any pointer operand
	pure                        // its result depends on its operands alone
	reading                     // it reads through its pointer operands
	fetching                    // it reads an image that may be written
	convergent                  // it depends on which invocations run it
)

func behaviourOf(m *ir.Module, id ir.ID) behaviour {
	switch op := m.Op(id); op {
	case grammar.OpLoad:
		return reading
	case grammar.OpExtInst:
		return extendedBehaviour(m, id)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain, grammar.OpPtrAccessChain, grammar.OpArrayLength, grammar.OpUndef,
		grammar.OpImageTexelPointer, grammar.OpConvertUToAccelerationStructureKHR, grammar.OpCooperativeMatrixLengthKHR,
		grammar.OpPtrEqual, grammar.OpPtrNotEqual, grammar.OpPhi, grammar.OpVariable:
		return pure
	case grammar.OpImageRead, grammar.OpImageSparseRead:
		return fetching
	case grammar.OpImageWrite:
		return unknown
	case grammar.OpImageQueryLod, grammar.OpImageGather, grammar.OpImageDrefGather, grammar.OpImageSparseGather, grammar.OpImageSparseDrefGather,
		grammar.OpImageSampleImplicitLod, grammar.OpImageSampleDrefImplicitLod, grammar.OpImageSampleProjImplicitLod,
		grammar.OpImageSampleProjDrefImplicitLod, grammar.OpImageSparseSampleImplicitLod, grammar.OpImageSparseSampleDrefImplicitLod,
		grammar.OpIsHelperInvocationEXT, grammar.OpCooperativeMatrixMulAddKHR,
		grammar.OpSubgroupBallotKHR, grammar.OpSubgroupFirstInvocationKHR, grammar.OpSubgroupReadInvocationKHR,
		grammar.OpSubgroupAllKHR, grammar.OpSubgroupAnyKHR, grammar.OpSubgroupAllEqualKHR, grammar.OpGroupNonUniformRotateKHR:
		return convergent
	case grammar.OpRayQueryGetIntersectionTypeKHR:
		return reading
	default:
		return classBehaviour(op)
	}
}

func classBehaviour(op grammar.Op) behaviour {
	switch op.Info().Class {
	case grammar.ClassArithmetic, grammar.ClassBit, grammar.ClassRelationalAndLogical, grammar.ClassConversion, grammar.ClassComposite:
		return pure
	case grammar.ClassImage:
		if op <= grammar.OpImageSparseRead {
			return pure
		}
	case grammar.ClassDerivative, grammar.ClassNonUniform:
		return convergent
	}
	if op >= grammar.OpRayQueryGetRayTMinKHR && op <= grammar.OpRayQueryGetIntersectionWorldToObjectKHR {
		return reading
	}
	return unknown
}

func extendedBehaviour(m *ir.Module, id ir.ID) behaviour {
	if !m.ExtSet(m.Arg(id, 0)).IsGLSL() {
		return unknown
	}
	switch grammar.ExtOp(m.Arg(id, 1)) {
	case grammar.GLSLModf, grammar.GLSLFrexp:
		return unknown
	case grammar.GLSLInterpolateAtCentroid, grammar.GLSLInterpolateAtSample, grammar.GLSLInterpolateAtOffset:
		return convergent
	}
	return pure
}

// hasEffect reports whether an instruction must run, once and in its turn, even if nothing uses its result.
func (pl *planner) hasEffect(id ir.ID) bool {
	m := pl.m
	switch m.Op(id) {
	case grammar.OpNop, grammar.OpSelectionMerge, grammar.OpLoopMerge:
		return false
	case grammar.OpFunctionCall:
		callee := pl.summaries[m.Arg(id, 0)]
		return callee.writes != 0 || callee.writesParams
	case grammar.OpLoad:
		const ordered = grammar.MemoryAccessVolatile | grammar.MemoryAccessMakePointerVisible
		return grammar.MemoryAccess(m.Arg(id, 1))&ordered != 0 || pl.hasVolatile && pl.target(m.Arg(id, 0))&external != 0
	case grammar.OpImageRead:
		return pl.hasVolatile || grammar.ImageOperands(m.Arg(id, 2))&grammar.ImageOperandsVolatileTexel != 0
	case grammar.OpExtInst:
		if set := m.Arg(id, 0); !m.ExtSet(set).IsGLSL() {
			name := m.Text(set, 0)
			return !grammar.IsNonSemantic(name) || name == grammar.SetDebugPrintf
		}
	}
	return behaviourOf(m, id) == unknown
}

// access notes what an instruction writes, and returns what it reads beyond its operands' text.
func (pl *planner) access(id ir.ID) (reads memory) {
	m := pl.m
	switch m.Op(id) {
	case grammar.OpLoad:
		reads = pl.target(m.Arg(id, 0))
		if pl.values.of(id).flags&effect != 0 {
			pl.writeAll(external)
		}
	case grammar.OpStore:
		pl.store(m.Arg(id, 0))
	case grammar.OpFunctionCall:
		callee := pl.summaries[m.Arg(id, 0)]
		reads = callee.reads | pl.pointerOperands(id)
		pl.writeAll(callee.writes)
		for i, param := range callee.function.Params {
			if pl.values.of(param).flags&written != 0 {
				pl.store(m.Arg(id, 1+i))
			}
		}
	default:
		reads = pl.otherAccess(id)
	}
	pl.summary.reads |= reads & nonLocal
	return reads
}

func (pl *planner) otherAccess(id ir.ID) memory {
	switch behaviourOf(pl.m, id) {
	case pure:
		return 0
	case reading:
		return pl.pointerOperands(id)
	case fetching:
		return external
	case convergent:
		return peers
	}
	pl.writeAll(nonLocal)
	for _, operand := range pl.m.Refs(id) {
		if pl.m.Op(pl.m.Type(operand)) == grammar.OpTypePointer {
			pl.store(operand)
		}
	}
	return nonLocal
}

func (pl *planner) writeAll(m memory) {
	pl.clock.write(m)
	pl.summary.writes |= m
}

func (pl *planner) pointerOperands(id ir.ID) (reads memory) {
	for _, operand := range pl.m.Refs(id) {
		if pl.m.Op(operand) != grammar.OpFunction && pl.m.Op(pl.m.Type(operand)) == grammar.OpTypePointer {
			reads |= pl.target(operand)
		}
	}
	return reads
}
