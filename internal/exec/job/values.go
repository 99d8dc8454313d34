package job

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// MaxSlots bounds the numbers in one value.
const MaxSlots = 1 << 20

// SpecConstant is a constant that a job may set.
type SpecConstant struct {
	Name   string
	ID     uint32
	Scalar eval.Scalar
	Bits   uint64
}

// SpecConstants lists those of a module, with Bits left zero.
func SpecConstants(m *ir.Module) (list []SpecConstant) {
	index := ir.NewIndex(m)
	for _, id := range m.Sections[ir.Globals] {
		if number, ok := index.Value(id, grammar.DecorationSpecId); ok {
			t, _ := eval.TypeOf(m, m.Type(id))
			list = append(list, SpecConstant{Name: index.Name(id), ID: number, Scalar: t.Scalar})
		}
	}
	return list
}

// declareConstant returns the slots of a constant, or nil if it has none that can be known.
func (s *Shader) declareConstant(id ir.ID) []uint64 {
	m, t := s.Module, s.Types[s.Module.Type(id)]
	if t.Slots > MaxSlots || t.Kind == Other {
		return nil
	}
	if number, ok := s.Index.Value(id, grammar.DecorationSpecId); ok {
		for _, set := range s.Spec {
			if set.ID == number {
				return []uint64{set.Bits & t.Scalar.Mask()}
			}
		}
	}
	op, args := m.Op(id), m.Args(id)
	switch op {
	case grammar.OpConstantComposite, grammar.OpSpecConstantComposite:
		op = grammar.OpCompositeConstruct
	case grammar.OpConstantCompositeReplicateEXT, grammar.OpSpecConstantCompositeReplicateEXT:
		op = grammar.OpCompositeConstructReplicateEXT
	case grammar.OpSpecConstantOp:
		op, args = grammar.Op(args[0]), args[1:]
	default:
		return eval.Literal(m, id, t.Scalar, t.Slots)
	}
	for _, operand := range m.Refs(id) {
		if s.Values[operand] == nil {
			return nil
		}
	}
	return s.Compute(eval.Immediate{}, eval.Instruction{Op: op}, t, args, func(id ir.ID) []uint64 { return s.Values[id] })
}

// TypeOf returns the type of a value.
func (s *Shader) TypeOf(id ir.ID) *Type { return s.Types[s.Module.Type(id)] }

// Compute carries out an instruction that makes a value from values, which are lists of
// the machine's names for their slots. It returns nil for any other instruction.
func (s *Shader) Compute(machine eval.Machine, in eval.Instruction, result *Type, args []ir.Word, value func(ir.ID) []uint64) []uint64 {
	switch in.Op {
	case grammar.OpCopyObject, grammar.OpCopyLogical, grammar.OpExpectKHR:
		return value(args[0])
	case grammar.OpCompositeConstruct:
		slots := make([]uint64, 0, result.Slots)
		for _, part := range args {
			slots = append(slots, value(part)...)
		}
		return slots
	case grammar.OpCompositeConstructReplicateEXT:
		return slices.Repeat(value(args[0]), result.Parts())
	case grammar.OpCompositeExtract:
		return value(args[0])[s.TypeOf(args[0]).slotOf(args[1:]):][:result.Slots]
	case grammar.OpCompositeInsert:
		slots := slices.Clone(value(args[1]))
		copy(slots[result.slotOf(args[2:]):], value(args[0]))
		return slots
	case grammar.OpVectorShuffle:
		return eval.Shuffle(value(args[0]), value(args[1]), args[2:])
	case grammar.OpSelect:
		condition, yes, no := value(args[0]), value(args[1]), value(args[2])
		slots, kernel := make([]uint64, result.Slots), eval.KernelOf(in, eval.Uint64, eval.Uint64)
		for i := range slots {
			slots[i] = machine.Apply(kernel, condition[i%len(condition)], yes[i], no[i])
		}
		return slots
	case grammar.OpSDot, grammar.OpUDot, grammar.OpSUDot:
		args = args[:2] // without the literal that names the packing
	case grammar.OpSDotAccSat, grammar.OpUDotAccSat, grammar.OpSUDotAccSat:
		args = args[:3]
	}
	operands := make([]eval.Value, len(args))
	for i, arg := range args {
		operands[i] = eval.Value{Type: s.TypeOf(arg).shape(), Bits: value(arg)}
	}
	slots := make([]uint64, result.Slots)
	if !eval.Expand(machine, in, result.shape(), slots, operands...) {
		return nil
	}
	return slots
}

func (t *Type) slotOf(path []ir.Word) (slot int) {
	for _, index := range path {
		part := t.Part(int(index))
		t, slot = part.Type, slot+part.Slot
	}
	return slot
}

// shape describes a number, a pointer, a vector or a matrix to eval.
func (t *Type) shape() eval.Type {
	switch t.Kind {
	case Vector:
		return eval.Type{Scalar: t.Elem.Scalar, Rows: uint8(t.Len), Cols: 1}
	case Matrix:
		return eval.Type{Scalar: t.Elem.Elem.Scalar, Rows: uint8(t.Elem.Len), Cols: uint8(t.Len)}
	}
	return eval.Type{Scalar: t.Scalar, Rows: 1, Cols: 1}
}

// Component returns the type of the numbers in a number, a vector or a matrix.
func (t *Type) Component() eval.Scalar { return t.shape().Scalar }
