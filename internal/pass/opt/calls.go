package opt

import (
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// function is a node of the call graph.
type function struct {
	*ir.Function
	callee
	calls     int32 // from functions that are in use
	entry     bool
	needed    bool // it stays in the module
	recursive bool
	optimized bool
}

// callGraph is what the passes know of each function. It describes the calls as they were before any pass.
type callGraph struct {
	m         *ir.Module
	functions []function
	index     ir.Table[int32] // by OpFunction
	order     []*function     // the functions in use, callees first
	graph     analysis.CallGraph
	roots     []ir.ID
}

func (g *callGraph) node(id ir.ID) *function { return &g.functions[g.index.Get(id)] }

func (g *callGraph) build(mod *module) {
	m := mod.m
	g.m, g.functions, g.roots, g.order = m, ir.Zeroed(g.functions, len(m.Functions)), g.roots[:0], g.order[:0]
	g.index.Reset(m)
	for i, f := range m.Functions {
		g.functions[i] = function{Function: f, needed: mod.has(f.ID, exposed)}
		g.index.Set(f.ID, int32(i))
	}
	for _, id := range m.Sections[ir.EntryPoints] {
		fn := g.node(m.Arg(id, 1))
		fn.entry, fn.needed = true, true
	}
	g.graph.Begin(m)
	for i := range g.functions {
		fn := &g.functions[i]
		if fn.needed {
			g.roots = append(g.roots, fn.ID)
		}
		g.eachCallee(fn.Function, func(callee *function) { g.graph.Use(callee.ID) })
		g.graph.NextFunction()
	}
	g.graph.Walk(g.roots, func(f *ir.Function) {
		if g.order = append(g.order, g.node(f.ID)); len(g.graph.Uses(f.ID)) > 0 {
			g.eachCallee(f, func(callee *function) { callee.calls++ })
		}
	}, func(_, callee *ir.Function) { g.node(callee.ID).recursive = true })
}

// eachCallee visits the callee of each call that f has now.
func (g *callGraph) eachCallee(f *ir.Function, visit func(*function)) {
	if len(g.functions) == 1 && g.functions[0].entry { // which nothing may call
		return
	}
	for i := range f.Blocks {
		for _, id := range f.Blocks[i].Insts {
			if g.m.Op(id) == grammar.OpFunctionCall {
				visit(g.node(g.m.Arg(id, 0)))
			}
		}
	}
}
