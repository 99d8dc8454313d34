package uniformity

import (
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// value returns the node of an expression's value. That of a pointer says only where it points.
func (a *Analyzer) value(control node, id syntax.ID) node {
	n, info := a.Node(id), a.Info(id)
	switch {
	case info.Phase != program.Runtime:
		return control
	case info.Class == program.Reference:
		return a.load(control, id)
	}
	switch n.Kind {
	case syntax.Ident:
		return a.join(control, node(a.bindings[n.B]))
	case syntax.Unary:
		if n.Op == syntax.And {
			return a.address(control, n.A)
		}
	case syntax.Select:
		if a.Info(n.A).Type.Kind() == types.Pointer {
			return a.load(control, n.A)
		}
	case syntax.Binary, syntax.Index:
		if n.Op.ShortCircuits() {
			return a.shortCircuit(control, n)
		}
		return a.join(a.value(control, n.A), a.value(control, n.B))
	case syntax.Call:
		return a.call(control, id)
	}
	return a.value(control, n.A)
}

// shortCircuit follows && or ||. A call on the right may change a variable, or may not run.
func (a *Analyzer) shortCircuit(control node, n *syntax.Node) node {
	control = a.condition(control, n.A)
	whole, after := a.locals.begin(), a.locals.newMerge()
	a.arrive(after)
	result := a.value(control, n.B)
	a.arrive(after)
	a.locals.resume(after)
	a.locals.end(whole)
	return result
}

func (a *Analyzer) load(control node, view syntax.ID) node {
	address := a.address(control, view)
	return a.join(address, a.contents(view))
}

// address returns the node of where a reference or a pointer points.
func (a *Analyzer) address(control node, id syntax.ID) node {
	switch n := a.Node(id); {
	case a.Info(id).Class != program.Reference:
		return a.value(control, id)
	case n.Kind == syntax.Ident:
		return control
	case n.Kind == syntax.Index:
		return a.join(a.address(control, n.A), a.value(control, n.B))
	default:
		return a.address(control, n.A)
	}
}

// contents returns the node of what is stored behind a reference or a pointer.
func (a *Analyzer) contents(view syntax.ID) node {
	info := a.Info(view)
	space, access := info.Space, info.Access
	if info.Class != program.Reference {
		space, access = a.Types.Memory(info.Type)
	}
	switch {
	case space == types.Function:
		return a.locals.values[a.slot(view)]
	case access == types.Read:
		return 0
	}
	return a.add(varying, view)
}

type argument struct {
	id     syntax.ID
	value  node
	stored node // what the callee leaves behind a pointer
}

func (a *Analyzer) call(control node, id syntax.ID) node {
	name, mark := a.Node(id).A, len(a.args)
	for arg := range a.List(a.Node(id).B) {
		value := a.value(control, arg)
		a.args = append(a.args, argument{id: arg, value: value})
	}
	args, result := a.args[mark:], a.above(control, 0)
	if a.Info(name).Class == program.Declared {
		a.callDeclared(control, id, result, args)
	} else if a.Info(name).Class != program.Builtin || a.callBuiltin(control, id, result, args) {
		for _, arg := range args {
			a.link(result, arg.value)
		}
	}
	a.args = a.args[:mark]
	return result
}

func (a *Analyzer) require(r requirement) {
	if r.severity != program.Off {
		a.requirements = append(a.requirements, r)
	}
}

// callBuiltin reports whether the result depends on the arguments.
func (a *Analyzer) callBuiltin(control node, call syntax.ID, result node, args []argument) bool {
	name := a.Node(call).A
	o, guarded := a.Overload(name), builtin.Derivative|builtin.Barrier
	if a.scope == builtin.SubgroupScope {
		guarded = builtin.Subgroup
	}
	if severity := a.Info(name).Severity; o.Flags&guarded != 0 {
		a.require(requirement{node: control, severity: severity, at: name, callee: name, inner: -1})
		if last := len(args) - 1; o.Form == builtin.UniformLoad || last >= 0 && o.Params[last].Role == builtin.Delta {
			a.require(requirement{node: args[last].value, severity: severity, at: args[last].id, callee: name, inner: -1})
		}
	}
	switch {
	case o.Flags&builtin.SameInGroup != 0 && a.scope == builtin.SubgroupScope:
	case o.Flags&(builtin.Derivative|builtin.Subgroup) != 0 || o.Form == builtin.Atomic,
		o.Form == builtin.Load && a.Info(args[0].id).Type.Texture().Access == types.ReadWrite:
		a.link(result, a.add(varying, call))
	}
	return o.Form != builtin.UniformLoad
}

func (a *Analyzer) callDeclared(control node, call syntax.ID, result node, args []argument) {
	name := a.Node(call).A
	callee := a.Info(name).Index
	for _, d := range a.dependencies[a.summaries[callee]:a.summaries[callee+1]] {
		source, at := control, name
		if param := int(d.input-firstParam) / 2; d.input == varying {
			source = a.add(varying, call)
		} else if d.input == valueOf(param) {
			source, at = args[param].value, args[param].id
		} else if d.input != callSite {
			source, at = a.join(args[param].value, a.contents(args[param].id)), args[param].id
		}
		switch d.kind {
		case required:
			a.require(requirement{node: source, severity: a.requirements[d.index].severity, at: at, callee: name, inner: d.index})
		case returned:
			a.link(result, source)
		case stored:
			args[d.index].stored = a.join(args[d.index].stored, source)
		}
	}
	for _, arg := range args {
		if a.pointsToLocal(arg.id) {
			a.store(arg.id, a.join(arg.stored, arg.value))
		}
	}
}
