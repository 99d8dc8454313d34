package build

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Atomic is an indivisible operation on memory.
type Atomic uint8

// The atomic operations. Zero is none.
const (
	AtomicLoad Atomic = iota + 1
	AtomicStore
	AtomicAdd
	AtomicSubtract
	AtomicMin
	AtomicMax
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicExchange
	AtomicCompareExchange
)

var atomics = [...]opcodes{
	AtomicLoad:            {grammar.OpAtomicLoad, grammar.OpAtomicLoad, grammar.OpAtomicLoad, 0},
	AtomicStore:           {grammar.OpAtomicStore, grammar.OpAtomicStore, grammar.OpAtomicStore, 0},
	AtomicAdd:             {grammar.OpAtomicFAddEXT, grammar.OpAtomicIAdd, grammar.OpAtomicIAdd, 0},
	AtomicSubtract:        {0, grammar.OpAtomicISub, grammar.OpAtomicISub, 0},
	AtomicMin:             {grammar.OpAtomicFMinEXT, grammar.OpAtomicSMin, grammar.OpAtomicUMin, 0},
	AtomicMax:             {grammar.OpAtomicFMaxEXT, grammar.OpAtomicSMax, grammar.OpAtomicUMax, 0},
	AtomicAnd:             {0, grammar.OpAtomicAnd, grammar.OpAtomicAnd, 0},
	AtomicOr:              {0, grammar.OpAtomicOr, grammar.OpAtomicOr, 0},
	AtomicXor:             {0, grammar.OpAtomicXor, grammar.OpAtomicXor, 0},
	AtomicExchange:        {grammar.OpAtomicExchange, grammar.OpAtomicExchange, grammar.OpAtomicExchange, 0},
	AtomicCompareExchange: {0, grammar.OpAtomicCompareExchange, grammar.OpAtomicCompareExchange, 0},
}

// Opcode returns the instruction for memory that holds such a number, or OpNop if there is none.
func (a Atomic) Opcode(s eval.Scalar) grammar.Op { return atomics[a].pick(s) }

// Ordering holds the constants that say how far an atomic operation reaches, and what it orders.
type Ordering struct {
	Scope, Semantics ir.ID
	Unequal          ir.ID // the semantics of a comparison that fails
}

// Relaxed returns the ordering of an atomic operation that orders no other memory.
func Relaxed(m *ir.Module, scope grammar.Scope) Ordering {
	id, none := m.ConstUint(uint32(scope)), m.ConstUint(uint32(grammar.MemorySemanticsRelaxed))
	return Ordering{id, none, none}
}

// Atomically applies an operation to what a pointer points to, and returns the value from before.
// A load takes no values, and a comparison takes the expected one and then the new one.
func Atomically(b *ir.Builder, a Atomic, pointer ir.ID, order Ordering, values ...ir.ID) ir.ID {
	typ := b.Pointee(b.Type(pointer))
	if b.Op(pointer) == grammar.OpUntypedImageTexelPointerEXT {
		typ = b.Arg(b.Arg(pointer, 0), 0)
	}
	op := a.Opcode(classOf(b.Module, typ))
	switch a {
	case AtomicLoad:
		return b.Emit(op, typ, pointer, order.Scope, order.Semantics)
	case AtomicStore:
		return b.Emit(op, 0, pointer, order.Scope, order.Semantics, values[0])
	case AtomicCompareExchange:
		return b.Emit(op, typ, pointer, order.Scope, order.Semantics, order.Unequal, values[1], values[0])
	}
	return b.Emit(op, typ, pointer, order.Scope, order.Semantics, values[0])
}

// Barrier waits for the invocations in a scope. After it, each sees what the others wrote before
// it to the kinds of memory that are named.
func Barrier(b *ir.Builder, scope grammar.Scope, memory grammar.MemorySemantics) {
	id := b.ConstUint(uint32(scope))
	b.Emit(grammar.OpControlBarrier, 0, id, id, b.ConstUint(uint32(memory|grammar.MemorySemanticsAcquireRelease)))
}

// Reduction is an operation that combines a value from each invocation of a subgroup.
type Reduction uint8

// The reductions. Zero is none.
const (
	ReduceAdd Reduction = iota + 1
	ReduceMultiply
	ReduceMin
	ReduceMax
	ReduceAnd
	ReduceOr
	ReduceXor
)

var reductions = [...]opcodes{
	ReduceAdd:      {grammar.OpGroupNonUniformFAdd, grammar.OpGroupNonUniformIAdd, grammar.OpGroupNonUniformIAdd, 0},
	ReduceMultiply: {grammar.OpGroupNonUniformFMul, grammar.OpGroupNonUniformIMul, grammar.OpGroupNonUniformIMul, 0},
	ReduceMin:      {grammar.OpGroupNonUniformFMin, grammar.OpGroupNonUniformSMin, grammar.OpGroupNonUniformUMin, 0},
	ReduceMax:      {grammar.OpGroupNonUniformFMax, grammar.OpGroupNonUniformSMax, grammar.OpGroupNonUniformUMax, 0},
	ReduceAnd:      {0, grammar.OpGroupNonUniformBitwiseAnd, grammar.OpGroupNonUniformBitwiseAnd, grammar.OpGroupNonUniformLogicalAnd},
	ReduceOr:       {0, grammar.OpGroupNonUniformBitwiseOr, grammar.OpGroupNonUniformBitwiseOr, grammar.OpGroupNonUniformLogicalOr},
	ReduceXor:      {0, grammar.OpGroupNonUniformBitwiseXor, grammar.OpGroupNonUniformBitwiseXor, grammar.OpGroupNonUniformLogicalXor},
}

// Opcode returns the instruction for such components, or OpNop if there is none.
func (r Reduction) Opcode(s eval.Scalar) grammar.Op { return reductions[r].pick(s) }

// Reduce combines x over the subgroup, as a whole or as a scan. It needs SPIR-V 1.3.
func Reduce(b *ir.Builder, r Reduction, operation grammar.GroupOperation, x ir.ID) ir.ID {
	typ := b.Type(x)
	return InSubgroup(b, r.Opcode(classOf(b.Module, typ)), typ, ir.Word(operation), x)
}

// InSubgroup adds an instruction whose first operand is the scope of the subgroup, such as
// OpGroupNonUniformBallot. It needs SPIR-V 1.3.
func InSubgroup(b *ir.Builder, op grammar.Op, result ir.ID, operands ...ir.Word) ir.ID {
	words := append(make([]ir.Word, 0, 4), b.ConstUint(uint32(grammar.ScopeSubgroup)))
	return b.Emit(op, result, append(words, operands...)...)
}
