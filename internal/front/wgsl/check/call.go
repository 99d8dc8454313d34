package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

func (c *Checker) call(id syntax.ID) {
	name := c.Node(id).A
	callee, args, valid := c.expression(name), arguments{first: c.Node(id).B}, true
	for arg := range c.List(args.first) {
		valid = c.value(arg) != types.Invalid && valid
		args.count, args.phase = args.count+1, max(args.phase, c.Info(arg).Phase)
	}
	if !valid {
		return
	}
	switch callee.Class {
	case program.Invalid:
	case program.TypeName:
		c.construct(id, callee.Type, args)
	case program.Generator:
		c.infer(id, callee, args)
	case program.Bitcast:
		c.bitcast(id, args)
	case program.Builtin:
		c.callBuiltin(id, args)
	case program.Declared:
		c.callDeclared(id, &c.Functions[callee.Index], args)
	default:
		c.errorf(name, "'%s' cannot be called: it is %s", name, c.describe(name))
		c.noteDeclaration(name)
	}
}

func (c *Checker) argumentTypes(first syntax.ID) string {
	var names []string
	for arg := range c.List(first) {
		names = append(names, c.Types.String(c.Info(arg).Type))
	}
	return strings.Join(names, ", ")
}

func (c *Checker) callDeclared(id syntax.ID, f *program.Function, args arguments) {
	if f.Stage != front.NoStage {
		c.errorf(id, "'%s' is an entry point, which cannot be called", f.Decl)
		return
	}
	param, pointers := c.Node(f.Decl).A, false
	if want := c.Count(param); want != args.count {
		c.errorf(id, "'%s' takes %s, and is given %d", f.Decl, diag.Count(want, "argument"), args.count)
		c.noteDeclaration(c.Node(id).A)
		return
	}
	for arg := range c.List(args.first) {
		typ := c.Info(param).Type
		if typ == types.Invalid || !c.assignable(arg, typ, "'%[1]s' cannot be passed as '%[3]s', whose type is '%[2]s'", param) {
			return
		}
		param, pointers = c.Node(param).Next, pointers || typ.Kind() == types.Pointer
	}
	if pointers {
		c.passPointers(id, f)
	}
	if f.Result != types.Invalid {
		c.setValue(id, f.Result, program.Runtime)
	}
}

func (c *Checker) callBuiltin(id syntax.ID, args arguments) {
	callee := c.Info(c.Node(id).A)
	overloads := c.Library.Overloads(builtin.Function(callee.Index))
	given := make([]types.Type, 0, builtin.MaxParams)
	for arg := range c.List(args.first) {
		given = append(given, c.Info(arg).Type)
	}
	var params [builtin.MaxParams]types.Type
	for i := range overloads {
		o := &overloads[i]
		if result, ok := o.Match(&c.Types, given, args.phase == program.Const, params[:]); ok {
			callee.Overload = uint8(i)
			c.applyBuiltin(id, o, result, params[:len(given)], args)
			return
		}
	}
	c.explainOverloads(id, overloads, slices.Clone(given))
}

func (c *Checker) explainOverloads(id syntax.ID, overloads []builtin.Overload, given []types.Type) {
	const mostListed = 3
	name := c.Node(id).A
	c.errorf(name, "'%s' cannot be called with (%s)", name, c.argumentTypes(c.Node(id).B))
	nearness := func(o *builtin.Overload) int {
		return 2*o.Fits(&c.Types, given) - min(max(len(o.Params)-len(given), len(given)-len(o.Params)), 1)
	}
	overloads = slices.Clone(overloads)
	slices.SortStableFunc(overloads, func(a, b builtin.Overload) int { return cmp.Compare(nearness(&b), nearness(&a)) })
	for i := range overloads[:min(len(overloads), mostListed)] {
		if nearness(&overloads[i]) >= nearness(&overloads[0])-1 {
			c.notef(name, "there is %s", overloads[i].String())
		}
	}
}

func (c *Checker) applyBuiltin(id syntax.ID, o *builtin.Overload, result types.Type, params []types.Type, args arguments) {
	operands := make([]constant.Operand, 0, builtin.MaxParams)
	for arg := range c.List(args.first) {
		i := len(operands)
		if !c.convert(arg, params[i]) || !c.checkRange(arg, o.Params[i].Role) {
			return
		}
		if operands = append(operands, c.Info(arg).Operand()); params[i].Kind() == types.Pointer {
			c.accessed(arg, o.Flags.Access())
		}
	}
	if o.Flags&builtin.Const == 0 {
		c.setValue(id, result, program.Runtime)
		c.restrictBuiltin(id, o.Flags)
		return
	}
	c.setValue(id, result, args.phase)
	value, err := constant.Value(0), c.Constants.CheckArguments(o.Row, operands)
	if args.phase == program.Const && err == nil {
		value, err = c.Constants.Call(o.Row, result, operands)
	}
	if args.phase == program.Const || !c.unevaluated {
		c.evaluated(id, value, err)
	}
}

// ranges holds the limits on arguments, by their roles. One that is fixed must be a constant.
var ranges = [builtin.NumRoles]struct {
	low, high int64
	fixed     bool
}{
	builtin.Offset: {-8, 7, true}, builtin.Component: {0, 3, true}, builtin.QuadLane: {0, 3, true},
	builtin.FixedLane: {0, 127, true}, builtin.Lane: {0, 127, false}, builtin.Delta: {0, 127, false},
}

func (c *Checker) checkRange(arg syntax.ID, role builtin.Role) bool {
	limits, info := &ranges[role], c.Info(arg)
	if limits.high == 0 || info.Phase != program.Const {
		return !limits.fixed || c.checkPhase(arg, program.Const, "the "+role.String())
	}
	for i := range info.Type.Len() {
		if n := c.Constants.Int(info.Operand(), i); n < limits.low || n > limits.high {
			c.errorf(arg, "the %s must be from %d to %d, and is %d", role, limits.low, limits.high, n)
			return false
		}
	}
	return true
}

// restrictBuiltin notes the stages and the control flow that a call needs.
func (c *Checker) restrictBuiltin(id syntax.ID, flags builtin.Flags) {
	name := c.Node(id).A
	callee := c.Info(name)
	switch {
	case flags&builtin.Derivative != 0:
		c.forbid(name, front.Vertex, front.Compute)
		callee.Severity = c.filters.derivative
	case flags&builtin.Barrier != 0:
		c.forbid(name, front.Vertex, front.Fragment)
	case flags&builtin.Subgroup != 0:
		c.needs(name, c.NameOf(name), builtin.Subgroups)
		c.forbid(name, front.Vertex)
		callee.Severity = c.filters.subgroup
	}
	if callee.Severity != program.Off && c.body.function != nil {
		c.body.function.Collective |= flags
	}
}

func (c *Checker) callStatement(call syntax.ID) {
	if c.expression(call).Class == program.Invalid {
		return
	}
	name := c.Node(call).A
	switch callee := c.Info(name); {
	case callee.Class == program.Declared && !c.Functions[callee.Index].MustUse:
	case callee.Class == program.Builtin && c.Overload(name).Flags&builtin.Effect != 0:
	default:
		c.errorf(call, "the result of '%s' must be used; to discard it, write '_ = %s(...)'", name, name)
	}
}
