package legalize

import (
	"errors"
	"slices"

	"github.com/goshade/goshade/internal/pass/lower"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// LowerWidths does the arithmetic of some integer types in 32 bits. names is a list for lower.Set, such as "int8,int64".
// A specialization constant that would become two words is frozen.
func LowerWidths(m *ir.Module, names string) error {
	var set lower.Set
	if err := set.Add(names); err != nil {
		return err
	}
	isSplit := func(id ir.ID) bool { return m.Op(id) == grammar.OpSpecConstant && set.Splits(m, m.Type(id)) }
	if slices.ContainsFunc(m.Sections[ir.Globals], isSplit) {
		opt.Freeze(m, isSplit)
	}
	return asUnsupported(m, lower.Run(m, set))
}

// asUnsupported restates what package lower refuses.
func asUnsupported(m *ir.Module, err error) error {
	if refusal, ok := errors.AsType[*lower.Error](err); ok {
		return Refuse(m, refusal.Inst, refusal.Feature, "")
	}
	return err
}

// HasOtherWidths reports whether the module has integers that are not 32 bits wide.
func HasOtherWidths(m *ir.Module) bool {
	return slices.ContainsFunc(m.Sections[ir.Globals], func(id ir.ID) bool { return m.Op(id) == grammar.OpTypeInt && m.Width(id) != 32 })
}
