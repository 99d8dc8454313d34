package analysis

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// CallGraph lists, for each function, the functions and global variables that it names, and
// finds what an entry point reaches through them. One value serves any number of modules in
// turn, without clearing or allocating once it has grown.
//
// Make one with Build. A caller that already looks at every operand can save that second
// look: Begin; then, for each of the module's functions in turn, Use and NextFunction.
type CallGraph struct {
	m     *ir.Module
	uses  []ir.ID
	ends  []int32 // by function: where its uses end, and the next one's begin
	slots []int32 // by ID: its index in nodes, whose first entry is for all that have none
	nodes []node
	stamp uint64 // new for each function and each walk, so that nothing is cleared

	reached, stack []ir.ID
	path           []frame
}

// frame is a function that Walk is in, and the uses that it has yet to follow.
type frame struct {
	function *ir.Function
	rest     []ir.ID
}

type node struct {
	stamp    uint64
	function int32 // an index into Module.Functions; stale for what is no function
	onPath   bool
}

// Build makes the graph of a module. What only debug information names is not used.
func (g *CallGraph) Build(m *ir.Module) {
	g.Begin(m)
	for _, f := range m.Functions {
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				for _, operand := range m.Refs(id) {
					if (m.Op(operand) == grammar.OpFunction || IsGlobalVariable(m, operand)) && !m.IsDebugInfo(id) {
						g.Use(operand)
					}
				}
			}
		}
		g.NextFunction()
	}
}

// Begin starts the graph of a module, at its first function.
func (g *CallGraph) Begin(m *ir.Module) {
	if len(g.slots) < m.Len() {
		g.slots, g.nodes = ir.Sparse(g.slots, m.Len()), append(g.nodes[:0], node{})
	}
	for i, f := range m.Functions {
		g.node(f.ID).function = int32(i)
	}
	g.m, g.uses, g.ends = m, g.uses[:0], append(g.ends[:0], 0)
	g.stamp++
}

// Use notes that the current function names a function or a global variable.
func (g *CallGraph) Use(id ir.ID) {
	if g.mark(id) {
		g.uses = append(g.uses, id)
	}
}

// NextFunction ends the current function's uses.
func (g *CallGraph) NextFunction() {
	g.ends = append(g.ends, int32(len(g.uses)))
	g.stamp++
}

// node returns an ID's node, which it makes the first time. Few IDs ever have one.
func (g *CallGraph) node(id ir.ID) *node {
	if g.slots[id] == 0 {
		g.slots[id], g.nodes = int32(len(g.nodes)), append(g.nodes, node{})
	}
	return &g.nodes[g.slots[id]]
}

func (g *CallGraph) mark(id ir.ID) (isNew bool) {
	n := g.node(id)
	isNew, n.stamp = n.stamp != g.stamp, g.stamp
	return isNew
}

// Function returns the function that id declares, or nil.
func (g *CallGraph) Function(id ir.ID) *ir.Function {
	if int(id) < len(g.slots) {
		if i := int(g.nodes[g.slots[id]].function); i < min(len(g.ends)-1, len(g.m.Functions)) && g.m.Functions[i].ID == id {
			return g.m.Functions[i]
		}
	}
	return nil
}

// Uses returns what a function names, each once, in the order of first use. It is empty for anything else.
func (g *CallGraph) Uses(function ir.ID) []ir.ID {
	if g.Function(function) == nil {
		return nil
	}
	i := g.node(function).function
	return g.uses[g.ends[i]:g.ends[i+1]]
}

// AllUses returns the Uses of every function, one after another.
func (g *CallGraph) AllUses() []ir.ID { return g.uses }

// Reach returns the roots and then all the functions and global variables that they reach,
// each once. The list is valid until the next walk.
func (g *CallGraph) Reach(roots ...ir.ID) []ir.ID {
	g.stamp++
	g.reached, g.stack = g.reached[:0], g.stack[:0]
	for next := roots; ; {
		for _, id := range next {
			if g.mark(id) {
				if g.reached = append(g.reached, id); g.m.Op(id) == grammar.OpFunction {
					g.stack = append(g.stack, id)
				}
			}
		}
		last := len(g.stack) - 1
		if last < 0 {
			return g.reached
		}
		next, g.stack = g.Uses(g.stack[last]), g.stack[:last]
	}
}

// Reached reports whether the last walk, by any method, came to a function or a global variable.
func (g *CallGraph) Reached(id ir.ID) bool {
	return int(id) < len(g.slots) && g.nodes[g.slots[id]].stamp == g.stamp
}

// CalleesFirst returns the functions that the roots reach, each after those that it calls,
// unless the call is recursive.
func (g *CallGraph) CalleesFirst(roots ...ir.ID) (order []*ir.Function) {
	g.Walk(roots, func(f *ir.Function) { order = append(order, f) }, func(_, _ *ir.Function) {})
	return order
}

// Walk visits the functions in the order of CalleesFirst, and reports each call that closes a cycle.
func (g *CallGraph) Walk(roots []ir.ID, visit func(*ir.Function), recursive func(caller, callee *ir.Function)) {
	g.stamp++
	g.path = g.path[:0]
	for _, root := range roots {
		for g.open(root); len(g.path) > 0; {
			top := &g.path[len(g.path)-1]
			if len(top.rest) == 0 {
				g.node(top.function.ID).onPath, g.path = false, g.path[:len(g.path)-1]
				visit(top.function)
				continue
			}
			caller, id := top.function, top.rest[0]
			if top.rest = top.rest[1:]; g.Reached(id) && g.node(id).onPath {
				recursive(caller, g.Function(id))
			}
			g.open(id)
		}
	}
}

// open puts a function on the path, the first time that a walk comes to it.
func (g *CallGraph) open(id ir.ID) {
	if !g.mark(id) {
		return
	}
	f := g.Function(id)
	if g.node(id).onPath = f != nil; f != nil {
		g.path = append(g.path, frame{f, g.Uses(id)})
	}
}
