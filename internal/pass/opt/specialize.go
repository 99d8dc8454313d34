package opt

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Spec gives a specialization constant, by its name or its constant_id, a value in Go's syntax.
type Spec struct{ Name, Value string }

func specialize(m *ir.Module, specs []Spec, freeze bool) error {
	index := ir.NewIndex(m)
	for _, spec := range specs {
		found := false
		for _, id := range m.Sections[ir.Globals] {
			number, settable := index.Value(id, grammar.DecorationSpecId)
			if !settable || spec.Name != strconv.FormatUint(uint64(number), 10) && (spec.Name == "" || spec.Name != index.Name(id)) {
				continue
			}
			if found = true; !setDefault(m, id, spec.Value) {
				return fmt.Errorf("specialization constant %s: %q is not a value of type %s", spec.Name, spec.Value, typeName(m, m.Type(id)))
			}
		}
		if !found {
			return fmt.Errorf("the module has no specialization constant with the name or id %q", spec.Name)
		}
	}
	if freeze {
		freezeSpecs(m, func(ir.ID) bool { return true })
	}
	return nil
}

func typeName(m *ir.Module, typ ir.ID) string {
	name := "uint"
	switch {
	case m.IsBool(typ):
		return "bool"
	case m.IsFloat(typ):
		name = "float"
	case m.IsSigned(typ):
		name = "int"
	}
	return name + strconv.Itoa(m.Width(typ))
}

func setDefault(m *ir.Module, id ir.ID, text string) bool {
	t, ok := eval.TypeOf(m, m.Type(id))
	if !ok {
		return false
	}
	bits, err := parseScalar(t.Scalar, text)
	switch {
	case err != nil:
		return false
	case t.Scalar != eval.Bool:
		m.Define(id, grammar.OpSpecConstant, m.Type(id), m.AppendLiteral(nil, m.Type(id), bits)...)
	case bits != 0:
		m.Define(id, grammar.OpSpecConstantTrue, m.Type(id))
	default:
		m.Define(id, grammar.OpSpecConstantFalse, m.Type(id))
	}
	return true
}

func parseScalar(s eval.Scalar, text string) (uint64, error) {
	switch {
	case s.IsFloat():
		value, err := strconv.ParseFloat(text, max(s.Bits(), 32))
		return s.FromFloat(value), err
	case s.IsSigned():
		value, err := strconv.ParseInt(text, 0, s.Bits())
		return uint64(value), err
	case s.IsInt():
		return strconv.ParseUint(text, 0, s.Bits())
	}
	if value, err := strconv.ParseBool(text); !value {
		return 0, err
	}
	return 1, nil
}

// Freeze turns the chosen specialization constants into constants, and so the expressions that use no others.
func Freeze(m *ir.Module, chosen func(constant ir.ID) bool) {
	freezeSpecs(m, chosen)
	mendIndexes(m)
}

// freezeSpecs turns the chosen specialization constants, and the expressions on them, into constants.
// It lists the globals afresh, so that each new constant stands before its first use.
func freezeSpecs(m *ir.Module, chosen func(ir.ID) bool) {
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		return m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationSpecId && chosen(m.Arg(id, 0))
	})
	globals := m.Sections[ir.Globals]
	m.Sections[ir.Globals] = nil
	m.Reintern()
	var f folder
	for _, id := range globals {
		op := m.Op(id)
		settable := op >= grammar.OpSpecConstantTrue && op <= grammar.OpSpecConstant
		if value := frozenValue(m, &f, id); value != 0 && (!settable || chosen(id)) {
			m.Define(id, m.Op(value), m.Type(id), m.Args(value)...)
		}
		m.Sections[ir.Globals] = append(m.Sections[ir.Globals], id)
	}
	m.Reintern()
}

// frozenValue returns the constant that a global becomes, or zero.
func frozenValue(m *ir.Module, f *folder, id ir.ID) ir.ID {
	op, typ, args := m.Op(id), m.Type(id), m.Args(id)
	if !ir.IsSpecConstant(op) {
		return 0
	}
	for _, operand := range m.Refs(id) {
		if !ir.IsConstant(m.Op(operand)) && m.Op(operand) != grammar.OpUndef {
			return 0
		}
	}
	switch op {
	case grammar.OpSpecConstantCompositeReplicateEXT:
		return m.NewInst(grammar.OpConstantCompositeReplicateEXT, typ, args...)
	case grammar.OpSpecConstantOp:
		return foldSpecOp(m, f, grammar.Op(args[0]), typ, args[1:])
	}
	return m.NewInst(op-grammar.OpSpecConstantTrue+grammar.OpConstantTrue, typ, args...)
}

func foldSpecOp(m *ir.Module, f *folder, op grammar.Op, typ ir.ID, args []ir.Word) ir.ID {
	switch op {
	case grammar.OpCompositeExtract:
		value := args[0]
		for _, index := range args[1:] {
			value = knownPart(m, value, int(index))
		}
		return value
	case grammar.OpCompositeInsert:
		return insertConstant(m, args[0], args[1], args[2:], ir.MaxOperands)
	case grammar.OpVectorShuffle:
		parts, left := slices.Clone(args[2:]), ir.Word(m.Components(m.Type(args[0])))
		for i, lane := range parts {
			if lane == undefinedLane {
				lane = 0
			}
			if lane < left {
				parts[i] = knownPart(m, args[0], int(lane))
			} else {
				parts[i] = knownPart(m, args[1], int(lane-left))
			}
		}
		return m.Intern(grammar.OpConstantComposite, typ, parts...)
	case grammar.OpSelect:
		if condition, scalar := m.ConstBits(args[0]); scalar {
			return args[2-condition]
		}
	}
	return f.fold(m, eval.Instruction{Op: op}, typ, args)
}
