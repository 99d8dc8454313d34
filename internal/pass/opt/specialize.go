package opt

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Spec gives a specialization constant, by its name or its constant_id, a value in Go's syntax.
type Spec struct{ Name, Value string }

func specialize(m *ir.Module, specs []Spec, freeze bool) error {
	if len(specs) > 0 {
		overrides, err := parseSpecs(m, specs)
		if err != nil {
			return err
		}
		info := analysis.New(m, overrides...)
		if err := info.CheckOverlap(); err != nil {
			return err
		}
		for _, c := range info.SpecConstants() {
			setDefault(m, c)
		}
	}
	if freeze {
		Freeze(m, func(ir.ID) bool { return true })
	}
	return nil
}

// parseSpecs gives the bits for each id. As with a host's values, all constants that share an id get them.
func parseSpecs(m *ir.Module, specs []Spec) (overrides []analysis.Override, err error) {
	constants := analysis.New(m).SpecConstants()
	for _, spec := range specs {
		earlier := len(overrides)
		for _, c := range slices.Backward(constants) { // so the first that has an id decides its type
			if !c.IsNamed(spec.Name) {
				continue
			}
			bits, err := parseScalar(c.Type.Scalar, spec.Value)
			if err != nil {
				return nil, fmt.Errorf("specialization constant %s: %q is not a value of type %s", spec.Name, spec.Value, typeName(m, c.Type.ID))
			}
			overrides = append(overrides, analysis.Override{SpecID: c.SpecID, Bits: bits})
		}
		if len(overrides) == earlier {
			return nil, fmt.Errorf("the module has no specialization constant with the name or id %q", spec.Name)
		}
	}
	return overrides, nil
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

func setDefault(m *ir.Module, c analysis.SpecConstant) {
	switch typ := c.Type.ID; {
	case c.Type.Scalar != eval.Bool:
		m.Define(c.ID, grammar.OpSpecConstant, typ, m.AppendLiteral(nil, typ, c.Bits)...)
	case c.Bits != 0:
		m.Define(c.ID, grammar.OpSpecConstantTrue, typ)
	default:
		m.Define(c.ID, grammar.OpSpecConstantFalse, typ)
	}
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
	m.Ungroup()
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		return m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationSpecId && chosen(m.Arg(id, 0))
	})
	// The globals are listed afresh, so that each new constant stands before its first use.
	info, globals := analysis.New(m), m.Sections[ir.Globals]
	m.Sections[ir.Globals] = nil
	m.Reintern()
	for _, id := range globals {
		op := m.Op(id)
		if settable := op >= grammar.OpSpecConstantTrue && op <= grammar.OpSpecConstant; ir.IsSpecConstant(op) && (!settable || chosen(id)) {
			freeze(info, id)
		}
		m.Sections[ir.Globals] = append(m.Sections[ir.Globals], id)
	}
	m.Reintern()
	mendIndexes(m)
}

// freeze makes a constant of a specialization constant whose operands are all constants.
func freeze(info *analysis.Info, id ir.ID) {
	m := info.Module
	for _, operand := range m.Refs(id) {
		if !ir.IsConstant(m.Op(operand)) && m.Op(operand) != grammar.OpUndef {
			return
		}
	}
	switch op, typ := m.Op(id), m.Type(id); op {
	case grammar.OpSpecConstantCompositeReplicateEXT:
		m.Define(id, grammar.OpConstantCompositeReplicateEXT, typ, m.Args(id)...)
	case grammar.OpSpecConstantOp:
		if slots := info.Value(id); slots != nil {
			if value := constantFrom(m, info.Type(typ), slots); value != 0 {
				m.Define(id, m.Op(value), typ, m.Args(value)...)
			}
		}
	default:
		m.Define(id, op-grammar.OpSpecConstantTrue+grammar.OpConstantTrue, typ, m.Args(id)...)
	}
}

// constantFrom returns the constant that holds those numbers, or zero if no instruction can.
func constantFrom(m *ir.Module, t *analysis.Type, slots []uint64) ir.ID {
	if t.Kind == analysis.Number {
		return m.Const(t.ID, slots[0])
	}
	if n := m.PartCount(t.ID); n == 0 || n != t.Parts() || n > ir.MaxOperands {
		return 0
	}
	parts := make([]ir.Word, t.Parts())
	for i := range parts {
		part := t.Part(i)
		if parts[i] = constantFrom(m, part.Type, slots[part.Slot:][:part.Slots]); parts[i] == 0 {
			return 0
		}
	}
	return m.Intern(grammar.OpConstantComposite, t.ID, parts...)
}
