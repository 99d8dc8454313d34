package uniformity

import "github.com/goshade/goshade/internal/front/wgsl/syntax"

// node stands for a value or for the control flow at some point. An edge leads from it to each
// thing that must be uniform for it to be. Node zero is uniform.
type node int32

// input is something that a function's uniformity can depend on.
type input int32

// The inputs. Each parameter has two more: see valueOf and contentsOf.
const (
	interior input = iota // the node is none
	varying               // a source of values that differ between invocations
	callSite              // the control flow of the call
	firstParam
)

func valueOf(param int) input    { return firstParam + 2*input(param) }
func contentsOf(param int) input { return valueOf(param) + 1 }

type vertex struct {
	edges   int32 // the first, which leads to the rest; zero if it has none
	input   input
	at      syntax.ID // the source or the condition that it stands for, for messages
	search  int32     // the last search that met it
	reached node      // where that search came from
}

type edge struct {
	to   node
	next int32
}

// graph holds the dependencies in one function.
type graph struct {
	vertices []vertex
	edges    []edge
	searches int32
	queue    []node
	found    []node
}

func (g *graph) reset() {
	g.vertices, g.edges, g.searches = append(g.vertices[:0], vertex{}), append(g.edges[:0], edge{}), 0
}

func (g *graph) add(in input, at syntax.ID) node {
	g.vertices = append(g.vertices, vertex{input: in, at: at})
	return node(len(g.vertices) - 1)
}

func (g *graph) link(from, to node) {
	if to != 0 && to != from {
		g.edges = append(g.edges, edge{to, g.vertices[from].edges})
		g.vertices[from].edges = int32(len(g.edges) - 1)
	}
}

// above returns a new node that depends on another.
func (g *graph) above(n node, at syntax.ID) node {
	above := g.add(interior, at)
	g.link(above, n)
	return above
}

// join returns a node that is uniform if both are.
func (g *graph) join(a, b node) node {
	if a == b || a == 0 || b == 0 {
		return max(a, b)
	}
	both := g.above(a, 0)
	g.link(both, b)
	return both
}

// forget makes the next search start afresh.
func (g *graph) forget() { g.searches++ }

// inputs returns those that a node depends on, nearest first. It passes over whatever the searches
// since forget have met, so together they take linear time.
func (g *graph) inputs(from node) []node {
	g.found, g.queue = g.found[:0], g.queue[:0]
	g.visit(from, 0)
	for i := 0; i < len(g.queue); i++ {
		n := g.queue[i]
		if g.vertices[n].input != interior {
			g.found = append(g.found, n)
		}
		for e := g.vertices[n].edges; e != 0; e = g.edges[e].next {
			g.visit(g.edges[e].to, n)
		}
	}
	return g.found
}

func (g *graph) visit(n, from node) {
	if v := &g.vertices[n]; v.search != g.searches {
		v.search, v.reached, g.queue = g.searches, from, append(g.queue, n)
	}
}
