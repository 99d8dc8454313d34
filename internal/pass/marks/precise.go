package marks

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// precise forbids contraction in all arithmetic that can flow into a marked value. The mark
// may start on any value, and stays only where it has a meaning. Callers of one function are not
// told apart, which errs on the exact side.
func (s *Spreader) precise(m *ir.Module) {
	g := s.graph.build(m, m.Functions, backward)
	for _, call := range g.calls {
		g.connect(call)
	}
	seeds := decorated(m, grammar.DecorationNoContraction)
	isSeed, hasOwnMode := setOf(m, seeds), setOf(m, decorated(m, grammar.DecorationFPFastMathMode))
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], func(id ir.ID) bool {
		return decorationOf(m, id) == grammar.DecorationNoContraction
	})
	for _, id := range g.reach(seeds, nil) {
		if !hasOwnMode[id] && (g.canContract(id) || isSeed[id] && m.Op(id).Info().Class == grammar.ClassArithmetic) {
			m.Decorate(id, grammar.DecorationNoContraction)
		}
	}
}

// connect joins a call to its callee.
func (g *flowGraph) connect(call ir.ID) {
	f := g.callee(call)
	g.flows(f.ID, call)
	for i, param := range f.Params {
		argument := g.m.Arg(call, 1+i)
		if g.flows(argument, param); isPointer(g.m, param) {
			g.flows(param, g.root(argument))
		}
		if len(f.Blocks) == 0 {
			g.flows(param, call)
			g.flows(call, param)
		}
	}
}

func (g *flowGraph) canContract(id ir.ID) bool {
	m := g.m
	switch op := m.Op(id); op {
	case grammar.OpFunctionCall: // of an import: the mark waits there for the linker
		f := g.callee(id)
		return f != nil && len(f.Blocks) == 0
	case grammar.OpExtInst:
		return m.IsFloat(m.Type(id)) && m.ExtSet(m.Arg(id, 0)).IsGLSL()
	default:
		return m.IsFloat(m.Type(id)) && op.Info().Class == grammar.ClassArithmetic
	}
}
