package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SeparateArguments leaves no call that passes two pointers which may overlap, for the languages whose
// parameters are copied in and out. Such calls are rare, so it simply has the optimizer inline them all.
func SeparateArguments(m *ir.Module) error { return separate(m, true) }

// SeparateVariables is SeparateArguments for a language in which any two pointers into one variable overlap.
func SeparateVariables(m *ir.Module) error { return separate(m, false) }

func separate(m *ir.Module, byPart bool) error {
	if aliasingCall(m, byPart) == 0 {
		return nil
	}
	opt.Apply(m, opt.Inline)
	Prune(m, false)
	if call := aliasingCall(m, byPart); call != 0 {
		return Refuse(m, call, "a call that passes two pointers to the same variable", "")
	}
	return nil
}

func aliasingCall(m *ir.Module, byPart bool) (call ir.ID) {
	if !slices.ContainsFunc(m.Functions, func(f *ir.Function) bool { return len(f.Params) > 1 }) {
		return 0
	}
	type place struct {
		root    ir.ID
		indexes []ir.ID
	}
	var places []place
	anyInst(m, func(id ir.ID) bool {
		if m.Op(id) != grammar.OpFunctionCall {
			return false
		}
		places = places[:0]
		for _, arg := range m.Args(id)[1:] {
			if typ := m.Type(arg); m.Op(typ) != grammar.OpTypePointer || m.StorageClass(typ) != grammar.StorageClassFunction {
				continue
			}
			root, indexes := offsets.Path(m, arg)
			if slices.ContainsFunc(places, func(p place) bool { return p.root == root && (!byPart || !diverge(m, p.indexes, indexes)) }) {
				call = id
			}
			places = append(places, place{root, indexes})
		}
		return call != 0
	})
	return call
}

// diverge reports whether two lists of indexes surely lead to different parts.
func diverge(m *ir.Module, a, b []ir.ID) bool {
	for i := range min(len(a), len(b)) {
		x, xKnown := m.ConstBits(a[i])
		if y, yKnown := m.ConstBits(b[i]); xKnown && yKnown && x != y {
			return true
		}
	}
	return false
}
