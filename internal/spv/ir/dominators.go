package ir

import "slices"

// Dominators is the dominator tree of the nodes that a graph's root reaches.
//
// It is found by Lengauer and Tarjan's algorithm, without recursion, so that neither a
// long chain of blocks nor a wide switch costs more than n log n.
type Dominators struct {
	// Order lists the reachable nodes in reverse postorder: each after its dominators.
	Order []int32

	nodes    []domNode
	preorder []int32 // nodes by depth-first number
	stack    []int32
}

type domNode struct {
	idom        int32
	enter, size int32 // the node's span in a preorder walk of the tree; size is zero if unreachable

	// The rest serves only while building.
	number, semi    int32 // depth-first numbers, from one
	parent          int32
	ancestor, label int32 // the forest for eval
	bucket, next    int32 // the nodes that this one semidominates, as a linked list
	cursor          int32 // the next edge to follow, and later the next free place in the span
}

// Build finds the dominators, reusing d's memory.
func (d *Dominators) Build(g *Graph, root int32) {
	d.nodes, d.Order, d.preorder = Zeroed(d.nodes, g.Len()), resized(d.Order, g.Len()), resized(d.preorder, g.Len())
	for i := range d.nodes {
		n := &d.nodes[i]
		n.idom, n.ancestor, n.bucket, n.label = NoNode, NoNode, NoNode, int32(i)
	}
	if g.Len() == 0 {
		return
	}
	d.search(g, root)
	d.findIdoms(g)
	d.assignSpans()
}

func (d *Dominators) search(g *Graph, root int32) {
	nodes, preorder, order := d.nodes, d.preorder, d.Order
	reached, left := int32(0), len(order)
	for node, parent := root, int32(NoNode); node != NoNode; {
		n := &nodes[node]
		if n.number == 0 {
			preorder[reached] = node
			reached++
			n.number, n.semi, n.parent, n.cursor = reached, reached, parent, g.succStart[node]
		}
		if n.cursor == g.succStart[node+1] {
			left--
			order[left], node = node, n.parent
			continue
		}
		next := g.succs[n.cursor]
		if n.cursor++; nodes[next].number == 0 {
			node, parent = next, node
		}
	}
	d.preorder, d.Order = preorder[:reached], order[:copy(order, order[left:])]
}

func (d *Dominators) findIdoms(g *Graph) {
	nodes := d.nodes
	for _, node := range slices.Backward(d.preorder[1:]) {
		n := &nodes[node]
		for _, pred := range g.Preds(node) {
			if p := &nodes[pred]; p.ancestor != NoNode {
				n.semi = min(n.semi, nodes[d.eval(pred)].semi)
			} else if p.number != 0 {
				n.semi = min(n.semi, p.semi)
			}
		}
		parent := &nodes[n.parent]
		if n.ancestor = n.parent; n.semi == parent.number { // as for most blocks, which then need not wait
			n.idom = n.parent
		} else {
			semi := &nodes[d.preorder[n.semi-1]]
			n.next, semi.bucket = semi.bucket, node
		}
		for waiting := parent.bucket; waiting != NoNode; waiting = nodes[waiting].next {
			nodes[waiting].idom = n.parent
			if least := d.eval(waiting); nodes[least].semi < nodes[waiting].semi {
				nodes[waiting].idom = least
			}
		}
		parent.bucket = NoNode
	}
	for _, node := range d.preorder[1:] {
		if n := &nodes[node]; n.idom != d.preorder[n.semi-1] {
			n.idom = nodes[n.idom].idom
		}
	}
}

// eval returns the node of least semidominator on the forest path to node, and shortens that path.
func (d *Dominators) eval(node int32) int32 {
	nodes, path := d.nodes, d.stack[:0]
	for at := node; nodes[at].ancestor != NoNode && nodes[nodes[at].ancestor].ancestor != NoNode; at = nodes[at].ancestor {
		path = append(path, at)
	}
	for _, at := range slices.Backward(path) {
		n, above := &nodes[at], &nodes[nodes[at].ancestor]
		if nodes[above.label].semi < nodes[n.label].semi {
			n.label = above.label
		}
		n.ancestor = above.ancestor
	}
	d.stack = path
	return nodes[node].label
}

func (d *Dominators) assignSpans() {
	for _, node := range slices.Backward(d.Order) {
		n := &d.nodes[node]
		if n.size++; n.idom != NoNode {
			d.nodes[n.idom].size += n.size
		}
	}
	for _, node := range d.Order {
		n := &d.nodes[node]
		if n.idom != NoNode {
			n.enter = d.nodes[n.idom].cursor
			d.nodes[n.idom].cursor += n.size
		}
		n.cursor = n.enter + 1
	}
}

// Reachable reports whether a path leads from the root to the node.
func (d *Dominators) Reachable(node int32) bool { return d.nodes[node].size != 0 }

// Idom returns the node's immediate dominator, or NoNode.
func (d *Dominators) Idom(node int32) int32 { return d.nodes[node].idom }

// Dominates reports whether b is reachable and every path to it passes through a.
func (d *Dominators) Dominates(a, b int32) bool {
	return d.nodes[b].size != 0 && uint32(d.nodes[b].enter-d.nodes[a].enter) < uint32(d.nodes[a].size)
}

// AppendTreeOrder appends the reachable nodes in a preorder walk of the tree, with
// siblings in reverse postorder. The nodes that one dominates follow it without a gap.
func (d *Dominators) AppendTreeOrder(list []int32) []int32 {
	start := len(list)
	list = append(list, d.Order...)
	for _, node := range d.Order {
		list[start+int(d.nodes[node].enter)] = node
	}
	return list
}
