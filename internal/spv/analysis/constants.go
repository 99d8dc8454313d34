package analysis

import (
	"strconv"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// MaxSlots bounds the numbers in one value.
const MaxSlots = 1 << 20

// Constants larger than smallSlots share a budget, because one short instruction can copy a long array.
const (
	smallSlots = 64
	slotBudget = 1 << 25
)

type constant struct{ slots []uint64 }

// Value returns the numbers in a constant or a specialization constant, in the order of
// Type.Leaves and each zero-extended. OpUndef gives zeros. The result is shared, and nil if id
// is no constant, has more than MaxSlots numbers, or depends on what only a driver knows.
func (a *Info) Value(id ir.ID) []uint64 {
	if op := a.Module.Op(id); !ir.IsConstant(op) && !ir.IsSpecConstant(op) && op != grammar.OpUndef {
		return nil
	}
	c := a.values.Get(id)
	if c == nil {
		c = &constant{}
		a.values.Set(id, c) // first, so that a constant made of itself has no value
		c.slots = a.evaluate(id)
	}
	return c.slots
}

// Scalar is Value for a constant that is one number or Boolean.
func (a *Info) Scalar(id ir.ID) (bits uint64, ok bool) {
	if value := a.Value(id); len(value) == 1 && a.TypeOf(id).Kind == Number {
		return value[0], true
	}
	return 0, false
}

func (a *Info) evaluate(id ir.ID) []uint64 {
	t := a.TypeOf(id)
	if t == nil || t.Kind == Other || t.Slots > MaxSlots || a.Module.Malformed(id) != nil {
		return nil
	}
	if t.Slots > smallSlots {
		if a.spent+t.Slots > slotBudget {
			return nil
		}
		a.spent += t.Slots
	}
	if slots := a.slotsOf(id, t); len(slots) == t.Slots {
		return slots
	}
	return nil
}

func (a *Info) slotsOf(id ir.ID, t *Type) []uint64 {
	m := a.Module
	if len(a.overrides) > 0 {
		specID, settable := a.Index.Value(id, grammar.DecorationSpecId)
		if bits, set := a.overrides[specID]; settable && set {
			if t.Scalar == eval.Bool { // the bits may be meant for a number that shares its id
				bits = min(bits, 1)
			}
			return []uint64{bits & t.Scalar.Mask()}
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
	if op == grammar.OpCompositeExtract && len(args) > 0 {
		return a.extract(args[0], args[1:], t)
	}
	operands := 0
	for _, operand := range m.Refs(id) {
		if operands++; a.Value(operand) == nil {
			return nil
		}
	}
	if operands < len(args) && op != grammar.OpCompositeInsert && op != grammar.OpVectorShuffle {
		return nil // no other operation on constants has literals
	}
	return a.Compute(eval.Immediate{}, eval.Instruction{Op: op}, t, args, a.Value)
}

// extract goes through constituents as far as it can, so that the whole need have no value.
func (a *Info) extract(composite ir.ID, path []ir.Word, result *Type) []uint64 {
	m := a.Module
	for ; len(path) > 0; path = path[1:] {
		switch m.Op(composite) {
		case grammar.OpConstantComposite, grammar.OpSpecConstantComposite:
			composite = m.Arg(composite, int(min(path[0], ir.MaxOperands)))
		case grammar.OpConstantCompositeReplicateEXT, grammar.OpSpecConstantCompositeReplicateEXT:
			composite = m.Arg(composite, 0)
		case grammar.OpConstantNull, grammar.OpUndef:
			return make([]uint64, result.Slots)
		default:
			return partOf(a.Value(composite), a.TypeOf(composite), path)
		}
	}
	return a.Value(composite)
}

// Extent is a length or a count, which specialization may change.
type Extent struct {
	Value       uint64
	Constant    ir.ID    // the scalar that gives it, or zero if none does
	Specialized bool     // it depends on specialization constants
	SpecID      Optional // it is that specialization constant
}

// Extent describes the constant that gives a length. If its value is unknown, Err says so.
func (a *Info) Extent(id ir.ID) Extent {
	e := Extent{Constant: id, Specialized: ir.IsSpecConstant(a.Module.Op(id))}
	e.SpecID.Value, e.SpecID.Set = a.Index.Value(id, grammar.DecorationSpecId)
	var known bool
	if e.Value, known = a.Scalar(id); !known {
		a.failf("a length is given by an %v, whose value cannot be worked out", a.Module.Op(id))
	}
	return e
}

// SpecConstant is a constant that the host may set.
type SpecConstant struct {
	ID     ir.ID
	Name   string
	SpecID uint32
	Type   *Type
	Bits   uint64 // its override, or else its default
}

// IsNamed reports whether name is the constant's name, or its SpecId in decimal.
func (c SpecConstant) IsNamed(name string) bool {
	return name != "" && name == c.Name || name == strconv.FormatUint(uint64(c.SpecID), 10)
}

// SpecConstants lists the constants that have a SpecId, in the module's order.
func (a *Info) SpecConstants() (list []SpecConstant) {
	for _, id := range a.Module.Sections[ir.Globals] {
		if specID, settable := a.Index.Value(id, grammar.DecorationSpecId); settable {
			if bits, known := a.Scalar(id); known {
				list = append(list, SpecConstant{id, a.Index.Name(id), specID, a.TypeOf(id), bits})
			}
		}
	}
	return list
}
