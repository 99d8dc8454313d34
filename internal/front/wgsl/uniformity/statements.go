package uniformity

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// output is what a pointer parameter points to when its function returns.
type output struct {
	param int32
	node  node
}

// arrive adds the current path to a merge.
func (a *Analyzer) arrive(merge int) {
	if !a.isTooLarge() {
		a.locals.arrive(&a.graph, merge)
	}
}

// isTooLarge stops the one thing that can make a graph grow much faster than its source.
func (a *Analyzer) isTooLarge() bool {
	const spare, perNode = 1 << 20, 4
	return len(a.vertices) > spare+perNode*len(a.Nodes)
}

func (a *Analyzer) leaveFunction() {
	for slot, out := range a.outputs {
		a.link(out.node, a.locals.values[slot])
	}
}

// statement takes the control flow before a statement, and returns that after it.
func (a *Analyzer) statement(control node, id syntax.ID) node {
	switch n := a.Node(id); n.Kind {
	case syntax.Block:
		control, _, _ = a.sequence(control, n.A)
	case syntax.Var:
		a.bindings[id] = a.locals.declare(a.value(control, n.B))
	case syntax.Let:
		a.bindings[id] = int32(a.value(control, n.B))
	case syntax.Assign, syntax.Increment:
		a.assign(control, n)
	case syntax.CallStmt:
		a.value(control, n.A)
	case syntax.If, syntax.Switch:
		return a.selection(control, id)
	case syntax.Loop, syntax.For, syntax.While:
		return a.loop(control, id)
	case syntax.BreakIf:
		control = a.condition(control, n.A)
		a.arrive(a.locals.breaks)
	case syntax.Break:
		a.arrive(a.locals.breaks)
	case syntax.Continue:
		a.arrive(a.locals.restarts)
	case syntax.Return:
		a.link(a.result, a.value(control, n.A))
		a.leaveFunction()
	}
	return control
}

// sequence follows the statements that can be reached, up to a continuing block, which it returns.
func (a *Analyzer) sequence(control node, first syntax.ID) (after node, next bool, continuing syntax.ID) {
	next = true
	for s := range a.List(first) {
		if a.Kind(s) == syntax.Continuing {
			continuing = a.Node(s).A
		} else if next {
			control, next = a.statement(control, s), a.Info(s).Behavior&program.Next != 0
		}
	}
	return control, next, continuing
}

func (a *Analyzer) assign(control node, n *syntax.Node) {
	if n.A == 0 {
		a.value(control, n.B)
		return
	}
	target, old := a.Info(n.A), node(0)
	address := a.address(control, n.A)
	if n.Op != 0 {
		old = a.contents(n.A)
	}
	if value := a.value(control, n.B); target.Space == types.Function {
		a.store(n.A, a.join(a.join(address, old), value))
	}
}

// slot returns the slot of the local variable that a reference or a pointer leads into.
func (a *Analyzer) slot(view syntax.ID) int32 {
	root := a.Info(view).Root
	if a.Kind(root) == syntax.Param {
		return a.slots[root]
	}
	return a.bindings[root]
}

func (a *Analyzer) store(view syntax.ID, value node) {
	slot := a.slot(view)
	if a.Info(view).Flags&program.Partial != 0 {
		value = a.join(value, a.locals.values[slot])
	}
	a.locals.set(slot, value)
}

// condition returns the control flow that depends on an expression.
func (a *Analyzer) condition(control node, id syntax.ID) node {
	return a.above(a.value(control, id), id)
}

func (a *Analyzer) selection(control node, id syntax.ID) node {
	n := a.Node(id)
	inner, after := a.condition(control, n.A), node(0)
	whole := a.locals.begin()
	before, end := whole.log, a.locals.newMerge()
	arm := func(body syntax.ID) {
		before = a.locals.undo(before)
		if after = a.join(after, a.statement(inner, body)); body == 0 || a.Info(body).Behavior&program.Next != 0 {
			a.arrive(end)
		}
	}
	if n.Kind == syntax.If {
		arm(n.B)
		arm(n.C)
	} else {
		a.locals.breaks = end
		for clause := range a.List(a.Node(n.B).A) {
			arm(a.Node(clause).B)
		}
	}
	a.locals.resume(end)
	if a.locals.end(whole); a.Info(id).Behavior == program.Next {
		return control // the invocations are together again
	}
	return after
}

func (a *Analyzer) loop(control node, id syntax.ID) node {
	n, v := a.Node(id), &a.locals
	whole := v.begin()
	a.statement(control, n.A)
	start, mark := a.above(control, 0), len(a.carried)
	a.openVariables(id)
	v.breaks, v.restarts = v.newMerge(), v.newMerge()

	inner := start
	if n.B != 0 {
		inner = a.condition(start, n.B)
		a.arrive(v.breaks)
	}
	inner, next, continuing := a.sequence(inner, a.Node(n.D).A)
	if next {
		a.arrive(v.restarts)
	}
	if v.resume(v.restarts) {
		inner = a.statement(inner, max(continuing, n.C))
		a.link(start, inner)
		for _, c := range a.carried[mark:] {
			a.link(c.atTop, v.values[c.slot])
		}
	}
	v.resume(v.breaks)
	v.end(whole)
	a.carried = a.carried[:mark]
	if a.Info(id).Behavior&program.Return == 0 {
		return control
	}
	return inner
}

// carried is a variable that a loop may change, and its value at the top of a turn.
type carried struct {
	slot  int32
	atTop node
}

// openVariables gives a new node to each variable that a loop may change, to which its value at the
// end of a turn will be added.
func (a *Analyzer) openVariables(loop syntax.ID) {
	if a.isTooLarge() {
		return
	}
	first, start := node(len(a.vertices)), a.Node(loop).A
	for id := range a.Within(loop) {
		info := a.Info(id)
		assigned := info.Flags&program.Assigned != 0 && info.Space == types.Function
		if outlivesTurn := info.Root != 0 && (info.Root < loop || info.Root == start); !outlivesTurn || !assigned && !a.pointsToLocal(id) {
			continue
		}
		if slot := a.slot(id); a.locals.values[slot] < first {
			a.locals.set(slot, a.above(a.locals.values[slot], 0))
			a.carried = append(a.carried, carried{slot, a.locals.values[slot]})
		}
	}
}
