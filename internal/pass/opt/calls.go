package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// function is a node of the call graph.
type function struct {
	*ir.Function
	shape
	calls      int32 // from functions that are in use
	edge, last int32 // its callees in callGraph.edges that the search has yet to follow
	entry      bool
	needed     bool // it stays in the module
	seen, open bool // by the search, and still on its path
	recursive  bool
	optimized  bool
}

type callGraph struct {
	functions []function
	index     ir.Table[int32] // by OpFunction
	edges     []int32
	order     []int32 // the functions in use, callees first
	path      []int32
}

func (g *callGraph) node(id ir.ID) *function { return &g.functions[g.index.Get(id)] }

// optimizeFunctions optimizes each function that stays, and each that will be copied more
// than once. One with a single call is inlined as it is, and so goes through the passes once.
func (o *Optimizer) optimizeFunctions() {
	g := &o.calls
	o.buildCallGraph()
	o.noteSignals()
	o.inliner.sites = o.inliner.sites[:0]
	o.inliner.tails.Reset(o.m)
	for _, i := range g.order {
		if fn := &g.functions[i]; fn.calls > 1 || fn.calls > 0 && fn.needed {
			o.optimize(fn)
		}
	}
	for _, i := range slices.Backward(g.order) {
		if fn := &g.functions[i]; fn.needed {
			if !fn.optimized {
				o.optimize(fn)
			}
			o.eachCallee(fn.Function, func(callee int32) { g.functions[callee].needed = true })
		}
	}
}

func (o *Optimizer) buildCallGraph() {
	m, g := o.m, &o.calls
	g.functions, g.edges, g.order = ir.Zeroed(g.functions, len(m.Functions)), g.edges[:0], g.order[:0]
	g.index.Reset(m)
	for i, f := range m.Functions {
		g.functions[i] = function{Function: f, needed: o.has(f.ID, exposed)}
		g.index.Set(f.ID, int32(i))
	}
	for _, id := range m.Sections[ir.EntryPoints] {
		fn := g.node(m.Arg(id, 1))
		fn.entry, fn.needed = true, true
	}
	for i := range g.functions {
		if fn := &g.functions[i]; fn.needed && !fn.seen {
			o.searchCalls(int32(i))
		}
	}
}

// searchCalls goes depth first, with no recursion, since a chain of calls may be long.
func (o *Optimizer) searchCalls(root int32) {
	g := &o.calls
	open := func(i int32) {
		fn := &g.functions[i]
		fn.seen, fn.open, fn.edge = true, true, int32(len(g.edges))
		o.eachCallee(fn.Function, func(callee int32) { g.edges = append(g.edges, callee) })
		fn.last, g.path = int32(len(g.edges)), append(g.path, i)
	}
	for open(root); len(g.path) > 0; {
		top := g.path[len(g.path)-1]
		fn := &g.functions[top]
		if fn.edge == fn.last {
			fn.open, g.order, g.path = false, append(g.order, top), g.path[:len(g.path)-1]
			continue
		}
		next := g.edges[fn.edge]
		fn.edge++
		callee := &g.functions[next]
		callee.calls++
		callee.recursive = callee.recursive || callee.open
		if !callee.seen {
			open(next)
		}
	}
}

func (o *Optimizer) eachCallee(f *ir.Function, visit func(int32)) {
	if len(o.m.Functions) == 1 && o.calls.functions[0].entry { // which nothing may call
		return
	}
	for i := range f.Blocks {
		for _, id := range f.Blocks[i].Insts {
			if o.m.Op(id) == grammar.OpFunctionCall {
				visit(o.calls.index.Get(o.m.Arg(id, 0)))
			}
		}
	}
}
