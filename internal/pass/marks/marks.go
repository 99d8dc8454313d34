// Package marks spreads the decorations that are about more than the instruction they are on.
//
// A front end decorates only what the source names. This pass follows those values through
// variables, arguments and results, so the outcome does not depend on which values are kept in
// variables, or on how the program is divided into functions and libraries:
//
//   - NonUniform goes forward, to the pointers and handles of the resources that a value selects.
//   - NoContraction goes backward, to all floating-point arithmetic that a value is computed from.
//   - Coherent and Volatile go from a parameter to the variables that are passed to it.
package marks

import (
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Spreader keeps its memory from one module to the next. The zero value is ready.
type Spreader struct {
	graph    flowGraph
	varying  varying
	features features.Deriver
}

// Spread is Spreader.Spread for a single use.
func Spread(m *ir.Module) { new(Spreader).Spread(m) }

// Spread spreads every mark. It belongs after linking and before optimizing, which relies on the
// marks. A module that has none costs one look at its decorations.
func (s *Spreader) Spread(m *ir.Module) {
	var nonUniform, precise, qualified bool
	for _, id := range m.Sections[ir.Annotations] {
		switch decorationOf(m, id) {
		case grammar.DecorationNonUniform:
			nonUniform = true
		case grammar.DecorationNoContraction:
			precise = true
		case grammar.DecorationCoherent, grammar.DecorationVolatile:
			qualified = qualified || m.Op(m.Arg(id, 0)) == grammar.OpFunctionParameter
		}
	}
	if nonUniform {
		s.nonUniform(m, decorated(m, grammar.DecorationNonUniform))
	}
	if precise {
		s.precise(m)
	}
	if qualified {
		s.toArguments(m, grammar.DecorationCoherent)
		s.toArguments(m, grammar.DecorationVolatile)
	}
}

// decorationOf returns the decoration of an OpDecorate. For other annotations it is one that no pass spreads.
func decorationOf(m *ir.Module, annotation ir.ID) grammar.Decoration {
	if m.Op(annotation) != grammar.OpDecorate {
		return grammar.DecorationRelaxedPrecision
	}
	return grammar.Decoration(m.Arg(annotation, 1))
}

// decorated returns the targets of a decoration.
func decorated(m *ir.Module, decoration grammar.Decoration) (targets []ir.ID) {
	for _, id := range m.Sections[ir.Annotations] {
		if decorationOf(m, id) == decoration {
			targets = append(targets, m.Arg(id, 0))
		}
	}
	return targets
}

// setOf returns a side table that is true for the IDs.
func setOf(m *ir.Module, ids []ir.ID) []bool {
	set := make([]bool, m.Len())
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// toArguments gives a parameter's memory qualifier to the variables behind its arguments.
// Otherwise it would vanish when the call is inlined, here or in a driver.
func (s *Spreader) toArguments(m *ir.Module, qualifier grammar.Decoration) {
	g, arguments := s.graph.build(m, m.Functions, backward), new(edges)
	arguments.reset(m)
	for _, call := range g.calls {
		for i, param := range g.callee(call).Params {
			arguments.add(param, g.root(m.Arg(call, 1+i)))
		}
	}
	seeds := decorated(m, qualifier)
	has := setOf(m, seeds)
	for _, id := range arguments.reach(seeds, nil) {
		if op := m.Op(id); !has[id] && (op == grammar.OpVariable || op == grammar.OpFunctionParameter) {
			m.Decorate(id, qualifier)
		}
	}
}
