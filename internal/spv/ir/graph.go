package ir

// NoNode stands for no node of a Graph.
const NoNode = -1

// Graph is a directed graph with no repeated edges. Make one by calling Begin; then, for
// each node in turn, Edge for each successor and NextNode; then Finish.
type Graph struct {
	succStart, succs []int32
	predStart, preds []int32
	mark             []int32
}

// Begin starts a graph of n nodes, reusing g's memory.
func (g *Graph) Begin(n int) {
	g.succStart, g.succs, g.mark = append(g.succStart[:0], 0), g.succs[:0], Zeroed(g.mark, n)
}

// Edge adds an edge from the current node.
func (g *Graph) Edge(to int32) {
	if stamp := int32(len(g.succStart)); g.mark[to] != stamp {
		g.mark[to] = stamp
		g.succs = append(g.succs, to)
	}
}

// NextNode ends the current node's edges.
func (g *Graph) NextNode() { g.succStart = append(g.succStart, int32(len(g.succs))) }

// Finish works out the predecessors.
func (g *Graph) Finish() {
	n, succs, succStart := g.Len(), g.succs, g.succStart
	start, preds := Zeroed(g.predStart, n+1), resized(g.preds, len(succs))
	for _, to := range succs {
		start[to]++
	}
	end := int32(0)
	for i, count := range start {
		end += count
		start[i] = end
	}
	// Each node's list fills from its end, which leaves start at its beginning.
	from := n - 1
	for edge := len(succs) - 1; edge >= 0; edge-- {
		for int(succStart[from]) > edge {
			from--
		}
		at := &start[succs[edge]]
		*at--
		preds[*at] = int32(from)
	}
	g.predStart, g.preds = start, preds
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.succStart) - 1 }

// Succs returns a node's successors, in the order they were added.
func (g *Graph) Succs(node int32) []int32 { return g.succs[g.succStart[node]:g.succStart[node+1]] }

// Preds returns a node's predecessors, in ascending order.
func (g *Graph) Preds(node int32) []int32 { return g.preds[g.predStart[node]:g.predStart[node+1]] }
