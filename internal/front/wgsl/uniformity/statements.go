package uniformity

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// flow follows the values of local variables through a function.
type flow struct {
	state   []node // the value of each variable in scope, after those behind pointer parameters
	result  node
	outputs []output

	merges           []merge // a stack, whose memory is kept
	open             int
	breaks, restarts int // the merges that break and continue lead to
}

// output is what a pointer parameter points to when its function returns.
type output struct {
	param int32
	node  node
}

// merge is a point that several paths lead to.
type merge struct {
	state   []node
	reached bool
}

func (f *flow) reset() { f.state, f.outputs, f.open = f.state[:0], f.outputs[:0], 0 }

func (f *flow) declare(value node) int32 {
	f.state = append(f.state, value)
	return int32(len(f.state) - 1)
}

func (f *flow) push() int {
	if f.open++; f.open > len(f.merges) {
		f.merges = append(f.merges, merge{})
	}
	m := &f.merges[f.open-1]
	m.state, m.reached = m.state[:0], false
	return f.open - 1
}

// resume continues from a merge, and reports whether anything leads there.
func (f *flow) resume(at int) bool {
	copy(f.state, f.merges[at].state)
	return f.merges[at].reached
}

// arrive adds the current path to a merge.
func (a *Analyzer) arrive(at int) {
	m, state := &a.flow.merges[at], a.flow.state
	shared := min(len(m.state), len(state))
	for i, value := range state[:shared] {
		if m.state[i] != value {
			m.state[i] = a.join(m.state[i], value)
		}
	}
	m.state, m.reached = append(m.state, state[shared:]...), true
}

func (a *Analyzer) leaveFunction() {
	for i, out := range a.flow.outputs {
		a.link(out.node, a.flow.state[i])
	}
}

// statement takes the control flow before a statement, and returns that after it.
func (a *Analyzer) statement(control node, id syntax.ID) node {
	switch n := a.Node(id); n.Kind {
	case syntax.Block:
		return a.block(control, id)
	case syntax.Var:
		a.bindings[id] = a.flow.declare(a.value(control, n.B))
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
		a.arrive(a.flow.breaks)
	case syntax.Break:
		a.arrive(a.flow.breaks)
	case syntax.Continue:
		a.arrive(a.flow.restarts)
	case syntax.Return:
		a.link(a.flow.result, a.value(control, n.A))
		a.leaveFunction()
	}
	return control
}

func (a *Analyzer) block(control node, id syntax.ID) node {
	outer := len(a.flow.state)
	control, _, _ = a.sequence(control, a.Node(id).A)
	a.flow.state = a.flow.state[:outer]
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

// slot returns the place in the state of the local variable that a reference or a pointer leads into.
func (a *Analyzer) slot(view syntax.ID) int32 {
	root := a.Info(view).Root
	if a.Kind(root) == syntax.Param {
		return a.slots[root]
	}
	return a.bindings[root]
}

func (a *Analyzer) store(view syntax.ID, value node) {
	variable := &a.flow.state[a.slot(view)]
	if a.Info(view).Flags&program.Partial != 0 {
		value = a.join(value, *variable)
	}
	*variable = value
}

// condition returns the control flow that depends on an expression.
func (a *Analyzer) condition(control node, id syntax.ID) node {
	return a.above(a.value(control, id), id)
}

func (a *Analyzer) selection(control node, id syntax.ID) node {
	n := a.Node(id)
	inner, after := a.condition(control, n.A), node(0)
	before, end, outerBreaks := a.flow.push(), a.flow.push(), a.flow.breaks
	a.arrive(before)
	arm := func(body syntax.ID) {
		a.flow.resume(before)
		if after = a.join(after, a.statement(inner, body)); body == 0 || a.Info(body).Behavior&program.Next != 0 {
			a.arrive(end)
		}
	}
	if n.Kind == syntax.If {
		arm(n.B)
		arm(n.C)
	} else {
		a.flow.breaks = end
		for clause := range a.List(a.Node(n.B).A) {
			arm(a.Node(clause).B)
		}
	}
	a.flow.resume(end)
	if a.flow.open, a.flow.breaks = before, outerBreaks; a.Info(id).Behavior == program.Next {
		return control // the invocations are together again
	}
	return after
}

func (a *Analyzer) loop(control node, id syntax.ID) node {
	n, f := a.Node(id), &a.flow
	outer, outerBreaks, outerRestarts := len(f.state), f.breaks, f.restarts
	a.statement(control, n.A)
	top := f.push()
	f.breaks, f.restarts = f.push(), f.push()
	start, firstNew := a.above(control, 0), a.openVariables(id)
	a.arrive(top)

	inner := start
	if n.B != 0 {
		inner = a.condition(start, n.B)
		a.arrive(f.breaks)
	}
	inner, next, continuing := a.sequence(inner, a.Node(n.D).A)
	if next {
		a.arrive(f.restarts)
	}
	if f.resume(f.restarts) {
		inner = a.statement(inner, max(continuing, n.C))
		a.link(start, inner)
		for i, atTop := range f.merges[top].state {
			if atTop >= firstNew {
				a.link(atTop, f.state[i])
			}
		}
	}
	f.resume(f.breaks)
	f.state, f.open, f.breaks, f.restarts = f.state[:outer], top, outerBreaks, outerRestarts
	if a.Info(id).Behavior&program.Return == 0 {
		return control
	}
	return inner
}

// openVariables gives a new node to each variable that a loop may change, to which its value at the
// end of a turn will be added. It returns the first of them.
func (a *Analyzer) openVariables(loop syntax.ID) (first node) {
	first, start := node(len(a.vertices)), a.Node(loop).A
	for id := range a.Within(loop) {
		info := a.Info(id)
		assigned := info.Flags&program.Assigned != 0 && info.Space == types.Function
		if outlivesTurn := info.Root != 0 && (info.Root < loop || info.Root == start); !outlivesTurn || !assigned && !a.pointsToLocal(id) {
			continue
		}
		if variable := &a.flow.state[a.slot(id)]; *variable < first {
			*variable = a.above(*variable, 0)
		}
	}
	return first
}
