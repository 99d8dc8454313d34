package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	orderings = grammar.MemorySemanticsAcquire | grammar.MemorySemanticsRelease | grammar.MemorySemanticsAcquireRelease |
		grammar.MemorySemanticsSequentiallyConsistent
	memories = grammar.MemorySemanticsUniformMemory | grammar.MemorySemanticsWorkgroupMemory | grammar.MemorySemanticsImageMemory
)

// Barrier describes an OpControlBarrier or an OpMemoryBarrier.
type Barrier struct {
	// Waits says who must arrive, and Scope to whom memory is made visible. Invocation stands for nobody else.
	Waits, Scope               grammar.Scope
	Buffers, Workgroup, Images bool
}

// BarrierOf describes a barrier whose operands are constants.
func BarrierOf(m *ir.Module, id ir.ID) Barrier {
	args := m.Args(id)
	b := Barrier{Waits: grammar.ScopeInvocation, Scope: grammar.Scope(constant(m, args[len(args)-2]))}
	if m.Op(id) == grammar.OpControlBarrier {
		b.Waits = grammar.Scope(constant(m, args[0]))
	}
	semantics := grammar.MemorySemantics(constant(m, args[len(args)-1]))
	b.Buffers, b.Workgroup = semantics&grammar.MemorySemanticsUniformMemory != 0, semantics&grammar.MemorySemanticsWorkgroupMemory != 0
	b.Images = semantics&grammar.MemorySemanticsImageMemory != 0
	return b
}

func constant(m *ir.Module, id ir.ID) uint32 {
	bits, _ := m.ConstBits(id)
	return uint32(bits)
}

// IsAtomic reports whether the opcode is an atomic operation, whose operands start with a pointer, a scope and semantics.
func IsAtomic(op grammar.Op) bool {
	return op >= grammar.OpAtomicLoad && op <= grammar.OpAtomicXor || op == grammar.OpAtomicFAddEXT ||
		op == grammar.OpAtomicFMinEXT || op == grammar.OpAtomicFMaxEXT
}

// OrdersMemory reports whether an atomic operation orders other accesses.
func OrdersMemory(m *ir.Module, id ir.ID) bool {
	semantics := grammar.MemorySemantics(constant(m, m.Arg(id, 2)))
	return semantics&orderings != 0 && semantics&memories != 0
}

// RelaxAtomics leaves only relaxed atomics. One that ordered memory gets memory barriers around it. Call FreezeSizes first.
func RelaxAtomics(m *ir.Module) {
	if !anyInst(m, func(id ir.ID) bool { return IsAtomic(m.Op(id)) && OrdersMemory(m, id) }) {
		return
	}
	e := edit(m)
	e.rewrite(func(id ir.ID) bool {
		if !IsAtomic(m.Op(id)) || !OrdersMemory(m, id) {
			return true
		}
		e.fence(id)
		return false
	})
	e.finish()
}

// fence places an atomic, relaxed, between the barriers that give its ordering.
func (e *editor) fence(atomic ir.ID) {
	semantics, relaxed := grammar.MemorySemantics(constant(e.Module, e.Arg(atomic, 2))), e.ConstUint(0)
	barrierUnless := func(only grammar.MemorySemantics) {
		if semantics&orderings != only {
			e.Emit(grammar.OpMemoryBarrier, 0, e.Arg(atomic, 1), e.ConstUint(uint32(semantics&memories|grammar.MemorySemanticsAcquireRelease)))
		}
	}
	barrierUnless(grammar.MemorySemanticsAcquire)
	if e.Args(atomic)[2] = relaxed; e.Op(atomic) == grammar.OpAtomicCompareExchange {
		e.Args(atomic)[3] = relaxed
	}
	e.Place(atomic)
	barrierUnless(grammar.MemorySemanticsRelease)
}

// InitializeWorkgroup has the entry point zero the workgroup variables that have an initializer, and wait for that.
// The invocations share out the elements of an array, by the workgroup's default size, so freeze that first.
func InitializeWorkgroup(m *ir.Module) {
	if !slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return IsInitializedWorkgroup(m, id) }) {
		return
	}
	e := edit(m)
	size, _ := analysis.New(m).WorkgroupSize(analysis.EntryPoints(m)[0])
	invocations := e.ConstUint(uint32(size[0].Value * size[1].Value * size[2].Value))
	zero := e.helper("zero_workgroup", 0, e.Void(), nil, func(h *editor, _ []ir.ID) ir.ID {
		first := e.builtInInputs().load(h, grammar.BuiltInLocalInvocationIndex, e.Int(32, false))
		for _, id := range m.Sections[ir.Globals] {
			if !IsInitializedWorkgroup(m, id) {
				continue
			}
			if typ := m.Pointee(m.Type(id)); m.IsArray(typ) {
				h.loop(first, h.ConstUint(uint32(m.PartCount(typ))), invocations, func(i ir.ID) { h.Store(h.chain(id, i), h.Null(m.Arg(typ, 0))) })
			} else {
				h.loop(first, h.ConstUint(1), invocations, func(ir.ID) { h.Store(id, h.Null(typ)) })
			}
			m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
		}
		return 0
	})
	e.atStart(entryFunction(m), func() {
		e.call(zero)
		workgroup := e.ConstUint(uint32(grammar.ScopeWorkgroup))
		e.Emit(grammar.OpControlBarrier, 0, workgroup, workgroup, e.ConstUint(uint32(grammar.MemorySemanticsAcquireRelease|grammar.MemorySemanticsWorkgroupMemory)))
	})
	e.finish()
}

// IsInitializedWorkgroup reports whether a global is a workgroup variable with an initializer.
func IsInitializedWorkgroup(m *ir.Module, id ir.ID) bool {
	return m.Op(id) == grammar.OpVariable && grammar.StorageClass(m.Arg(id, 0)) == grammar.StorageClassWorkgroup && m.Arg(id, 1) != 0
}
