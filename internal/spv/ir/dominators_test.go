package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// reachedWithout marks the nodes that a path from the root reaches without entering one of them.
func reachedWithout(g *Graph, avoided int32) []bool {
	reached := make([]bool, g.Len())
	var visit func(node int32)
	visit = func(node int32) {
		if node != avoided && !reached[node] {
			reached[node] = true
			for _, next := range g.Succs(node) {
				visit(next)
			}
		}
	}
	visit(0)
	return reached
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var (
		g Graph
		d Dominators
	)
	for trial := range 3000 {
		n := 1 + random.Int32N(16)
		g.Begin(int(n))
		for range n {
			for range random.IntN(4) {
				g.Edge(random.Int32N(n))
			}
			g.NextNode()
		}
		g.Finish()
		d.Build(&g, 0)
		reachable := reachedWithout(&g, NoNode)
		for a := range n {
			bypassed := reachedWithout(&g, a)
			for b := range n {
				want := reachable[b] && !bypassed[b]
				if d.Dominates(a, b) != want || d.Reachable(b) != reachable[b] {
					t.Fatalf("trial %d: Dominates(%d, %d) is not %t", trial, a, b, want)
				}
				if want && a != b && (!d.Dominates(a, d.Idom(b)) || slices.Index(d.Order, a) > slices.Index(d.Order, b)) {
					t.Fatalf("trial %d: %d is a closer or later dominator of %d than its idom", trial, a, b)
				}
				if slices.Contains(g.Succs(a), b) != slices.Contains(g.Preds(b), a) {
					t.Fatalf("trial %d: successors and predecessors disagree", trial)
				}
			}
		}
	}
}

// Every node of the chain also branches back to the start, the worst case for simple algorithms.
func TestDominatorsOfALongChain(t *testing.T) {
	const n = 300_000
	var (
		g Graph
		d Dominators
	)
	g.Begin(n)
	for node := range int32(n) {
		g.Edge(min(node+1, n-1))
		g.Edge(1)
		g.NextNode()
	}
	g.Finish()
	if d.Build(&g, 0); d.Idom(n-1) != n-2 || !d.Dominates(1, n-1) {
		t.Errorf("the last node's immediate dominator is %d", d.Idom(n-1))
	}
}
