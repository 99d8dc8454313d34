package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// function is a node of the call graph.
type function struct {
	*ir.Function
	callee
	calls      int32 // from functions that are in use
	edge, last int32 // its callees in callGraph.edges that the search has yet to follow
	entry      bool
	needed     bool // it stays in the module
	seen, open bool // by the search, and still on its path
	recursive  bool
	optimized  bool
}

// callGraph counts the calls of each function and finds recursion, which is what inlining needs
// beyond what analysis.CallGraph says. It describes the module as it was before any pass.
type callGraph struct {
	m         *ir.Module
	functions []function
	index     ir.Table[int32] // by OpFunction
	order     []*function     // the functions in use, callees first
	edges     []*function
	path      []*function
}

func (g *callGraph) node(id ir.ID) *function { return &g.functions[g.index.Get(id)] }

func (g *callGraph) build(mod *module) {
	m := mod.m
	g.m, g.functions, g.edges, g.order = m, ir.Zeroed(g.functions, len(m.Functions)), g.edges[:0], g.order[:0]
	g.index.Reset(m)
	for i, f := range m.Functions {
		g.functions[i] = function{Function: f, needed: mod.has(f.ID, exposed)}
		g.index.Set(f.ID, int32(i))
	}
	for _, id := range m.Sections[ir.EntryPoints] {
		fn := g.node(m.Arg(id, 1))
		fn.entry, fn.needed = true, true
	}
	for i := range g.functions {
		if fn := &g.functions[i]; fn.needed && !fn.seen {
			g.search(fn)
		}
	}
}

// search goes depth first, with no recursion, since a chain of calls may be long.
func (g *callGraph) search(root *function) {
	open := func(fn *function) {
		fn.seen, fn.open, fn.edge = true, true, int32(len(g.edges))
		g.eachCallee(fn.Function, func(callee *function) { g.edges = append(g.edges, callee) })
		fn.last, g.path = int32(len(g.edges)), append(g.path, fn)
	}
	for open(root); len(g.path) > 0; {
		fn := g.path[len(g.path)-1]
		if fn.edge == fn.last {
			fn.open, g.order, g.path = false, append(g.order, fn), g.path[:len(g.path)-1]
			continue
		}
		callee := g.edges[fn.edge]
		fn.edge++
		callee.calls++
		callee.recursive = callee.recursive || callee.open
		if !callee.seen {
			open(callee)
		}
	}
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
