package analysis

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Compute carries out an instruction that makes a value from values. It extends eval.Expand to
// arrays, structs and the instructions that only rearrange: a value is a list of the machine's
// names for its slots. It returns nil for any other instruction, or operands that do not fit.
func (a *Info) Compute(machine eval.Machine, in eval.Instruction, result *Type, args []ir.Word, value func(ir.ID) []uint64) []uint64 {
	switch op, n := in.Op, len(args); {
	case op == grammar.OpCompositeConstruct:
		slots := make([]uint64, 0, result.Slots)
		for i := 0; i < n && len(slots) <= result.Slots; i++ {
			slots = append(slots, value(args[i])...)
		}
		return slots
	case n == 0:
		return nil
	case op == grammar.OpCopyObject, op == grammar.OpCopyLogical, op == grammar.OpExpectKHR:
		return value(args[0])
	case op == grammar.OpCompositeConstructReplicateEXT:
		if part := value(args[0]); int64(len(part))*int64(result.Parts()) == int64(result.Slots) {
			return slices.Repeat(part, result.Parts())
		}
		return nil
	case op == grammar.OpCompositeExtract:
		return partOf(value(args[0]), a.TypeOf(args[0]), args[1:])
	case op == grammar.OpCompositeInsert && n >= 2:
		slots := slices.Clone(value(args[1]))
		part := partOf(slots, result, args[2:])
		if part == nil {
			return nil
		}
		copy(part, value(args[0]))
		return slots
	case op == grammar.OpVectorShuffle && n >= 2:
		return eval.Shuffle(value(args[0]), value(args[1]), args[2:])
	case op == grammar.OpSelect && n == 3:
		return choose(machine, value(args[0]), value(args[1]), value(args[2]))
	case op == grammar.OpSDot, op == grammar.OpUDot, op == grammar.OpSUDot:
		args = args[:min(n, 2)] // without the literal that names the packing
	case op == grammar.OpSDotAccSat, op == grammar.OpUDotAccSat, op == grammar.OpSUDotAccSat:
		args = args[:min(n, 3)]
	}
	operands := make([]eval.Value, len(args))
	for i, arg := range args {
		operands[i] = eval.Value{Type: a.TypeOf(arg).Shape(), Bits: value(arg)}
	}
	slots := make([]uint64, result.Slots)
	if !eval.Expand(machine, in, result.Shape(), slots, operands...) {
		return nil
	}
	return slots
}

func choose(machine eval.Machine, condition, yes, no []uint64) []uint64 {
	if len(condition) == 0 || len(yes) != len(no) {
		return nil
	}
	slots, kernel := make([]uint64, len(yes)), eval.KernelOf(eval.Instruction{Op: grammar.OpSelect}, eval.Uint64, eval.Uint64)
	for i := range slots {
		slots[i] = machine.Apply(kernel, condition[i%len(condition)], yes[i], no[i])
	}
	return slots
}

// partOf returns the slots that a path of indexes picks from a value of type t, or nil if it leaves the type.
func partOf(slots []uint64, t *Type, path []ir.Word) []uint64 {
	if slots == nil || len(slots) != t.Slots {
		return nil
	}
	for _, index := range path {
		if uint64(index) >= uint64(t.Parts()) {
			return nil
		}
		part := t.Part(int(index))
		t, slots = part.Type, slots[part.Slot:][:part.Slots]
	}
	return slots
}
