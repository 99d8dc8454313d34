package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

func (c *Checker) callBuiltin(o *builtin.Overload, args []expr, pos diag.Pos) expr {
	e := program.NewExpr(program.BuiltinCall, o.Result, pos)
	c.require(o.Need, pos, o.Name)
	if o.Lanewise {
		if e.Type = c.lanewiseResult(o, args, pos); e.Type == types.Invalid {
			return expr{}
		}
	}
	for i := range args {
		if i >= len(o.Params) {
			args[i] = c.read(args[i])
		} else if !passesAsItIs(&o.Params[i], &args[i]) {
			args[i] = c.passToBuiltin(o, i, args[i])
		}
		if args[i].Type == types.Invalid {
			return expr{}
		}
	}
	if o.NeedsCheck() && !c.checkSite(o, args, &e) {
		return expr{}
	}
	if o.Unconditional.Has(c.Stage) {
		c.requireUnconditional(o.Name, pos)
	}
	e.Ref, c.Overloads = uint32(len(c.Overloads)), append(c.Overloads, o)
	switch o.Precision {
	case builtin.FromFirst:
		e.Precision = args[0].Precision
	case builtin.AlwaysHigh:
		e.Precision = types.High
	case builtin.AlwaysMedium:
		e.Precision = types.Medium
	}
	if o.Foldable && (c.Version > 110 || c.IsES() || c.emitsSPIRV() || c.function == nil) {
		return c.operation(e, args...)
	}
	for i := range args {
		if o.Precision == builtin.FromArguments {
			e.Precision = max(e.Precision, args[i].Precision)
		}
		if i < len(o.Params) && o.Params[i].Mode != builtin.In || o.Result == types.Void || o.Params[0].Forbids.Has(types.ReadOnly) {
			e.Traits = program.Effects
		}
	}
	return c.Node(e, args...)
}

// lanewiseResult returns the result type of an overload whose vectors may be long ones.
func (c *Checker) lanewiseResult(o *builtin.Overload, args []expr, pos diag.Pos) types.Type {
	var shape types.Type
	for i := range o.Params {
		if !o.Params[i].Type.IsVector() {
			continue
		}
		if shape == types.Invalid {
			shape = args[i].Type
		} else if (isLongVector(shape) || isLongVector(args[i].Type)) && c.Types.WithScalar(args[i].Type, shape.Scalar()) != shape {
			return c.errorf(pos, "no overload of '%s' takes %s", o.Name, c.typeList(args)).Type
		}
	}
	if isLongVector(shape) && o.Result.IsVector() {
		return c.Types.WithScalar(shape, o.Result.Scalar())
	}
	return o.Result
}

func passesAsItIs(p *builtin.Param, arg *expr) bool {
	return arg.Type == p.Type && isPlain(arg) && p.Mode == builtin.In && p.Constness == builtin.NotConstant && p.Forbids == 0
}

func (c *Checker) passToBuiltin(o *builtin.Overload, n int, arg expr) expr {
	p := &o.Params[n]
	forbidden := p.Forbids
	if p.Mode == builtin.Atomic && c.emitsSPIRV() { // glslc overlooks it, as in readLeniently
		forbidden &^= types.WriteOnly
	}
	if forbidden.Has(types.ReadOnly) {
		c.overlookReadOnly(&arg)
	}
	if forbidden != 0 {
		if conflict := c.origin(&arg).flags & forbidden; conflict != 0 {
			return c.errorIn(arg.Pos, "'%s' cannot take %s, which is %s", o.Name, c.describe(&arg), flagName(conflict))
		}
	}
	switch p.Mode {
	case builtin.Out, builtin.InOut:
		if !c.write(&arg, arg.Pos) {
			return expr{}
		} else if c.Types.Holds(arg.Type, types.HoldsUnsized) {
			return c.read(arg)
		}
		return arg
	case builtin.Atomic, builtin.Buffer, builtin.Interpolant, builtin.Object:
		return c.memoryArgument(o, p, arg)
	}
	if arg.Type == types.Function {
		c.noteCall(c.Functions[arg.Ref], arg.Pos)
		return arg
	}
	if arg = c.readLeniently(arg); arg.Type != p.Type && arg.Type != types.Invalid {
		typ, _ := c.param(candidate{overload: o}, n, arg.Type)
		arg = c.coerce(arg, typ, arg.Pos, "an argument")
	}
	switch {
	case arg.Type == types.Invalid:
	case arg.Kind != program.Constant && (p.Constness == builtin.Constant || p.Mode != builtin.In),
		p.Constness == builtin.SpecConstant && !arg.IsConstantOrSpec():
		return c.errorIn(arg.Pos, "argument %d of '%s' must be a constant expression", n+1, o.Name)
	case p.Mode == builtin.Payload:
		return c.payload(p.Storage, arg)
	}
	return arg
}

// memoryArgument checks an argument that is passed as a pointer to itself.
func (c *Checker) memoryArgument(o *builtin.Overload, p *builtin.Param, arg expr) expr {
	from := c.origin(&arg)
	switch storage := from.storage; {
	case p.Mode == builtin.Interpolant:
		if storage != types.Input || arg.Kind == program.Swizzle && !c.AtLeast(440, 0) && c.Rules != dialect.Relaxed {
			return c.errorIn(arg.Pos, "the first argument of '%s' must be an input, or an element of one", o.Name)
		}
		return arg
	case p.Mode == builtin.Object && arg.Type.IsImage() && c.bindless():
		return arg
	case p.Mode == builtin.Object:
	case isShaderRecord(from.variable):
		return c.errorIn(arg.Pos, "this argument of '%s' cannot be in a shader record", o.Name)
	case storage == types.TaskPayload && (c.Stage == front.Task || p.Mode == builtin.Buffer && !p.Forbids.Has(types.ReadOnly)):
	case storage != types.Buffer && storage != types.Shared && (p.Mode == builtin.Atomic || storage != types.Uniform):
		return c.errorIn(arg.Pos, "this argument of '%s' must be in a buffer or in shared memory", o.Name)
	}
	return c.address(arg)
}

// payload returns the variable that has the given location.
func (c *Checker) payload(storage types.Storage, location expr) expr {
	for _, v := range c.Globals {
		incoming := v.Storage == storage+1 && (storage == types.RayPayload || storage == types.CallableData)
		if at, found := v.Layout.Get(types.Location); found && int64(at) == c.integer(location) && (v.Storage == storage || incoming) {
			return c.variable(v, location.Pos)
		}
	}
	return c.errorIn(location.Pos, "no %v variable is declared with location %d", storage, c.integer(location))
}

// checkSite applies the overload's own rules, which may also decide the result type.
func (c *Checker) checkSite(o *builtin.Overload, args []expr, call *expr) bool {
	c.arguments = c.arguments[:0]
	for i := range args {
		c.arguments = append(c.arguments, c.argument(args[i]))
	}
	result, fault := o.Check(&builtin.Site{Dialect: &c.Dialect, Types: &c.Types, Args: c.arguments})
	if fault != nil {
		if fault.Argument >= 0 && fault.Argument < len(args) {
			call.Pos = args[fault.Argument].Pos
		}
		c.errorIn(call.Pos, "%s", fault.Text)
		return false
	}
	if !isLongVector(call.Type) || call.Type.Index() == 0 {
		call.Type = result
	}
	return true
}

func (c *Checker) argument(e expr) builtin.Argument {
	o := c.origin(&e)
	a := builtin.Argument{Type: e.Type, Storage: o.storage, Flags: o.flags, Format: o.format}
	if e.Kind == program.FunctionName {
		a.Result = c.Functions[e.Ref].Result
		for _, param := range c.Functions[e.Ref].Params {
			a.Params = append(a.Params, param.Type)
		}
	}
	if value := c.defaultValue(e); value.Kind == program.Constant {
		if a.Constness, a.Value = builtin.Constant, c.Value(&value); e.IsSpec() {
			a.Constness, a.Spec = builtin.SpecConstant, c.specIndex(e)
		}
	}
	return a
}

func (c *Checker) requireUnconditional(name string, pos diag.Pos) {
	switch {
	case c.function == nil || c.function != c.Main:
		c.errorf(pos, "'%s' can be called only from main", name)
	case c.controlDepth > 0:
		c.errorf(pos, "'%s' cannot be called within flow control", name)
	case c.returned:
		c.errorf(pos, "'%s' cannot be called after a return", name)
	case name == "beginInvocationInterlockARB" || name == "beginInvocationInterlockNV":
		c.interlockStep(0, name, pos)
	case name == "endInvocationInterlockARB" || name == "endInvocationInterlockNV":
		c.interlockStep(1, name, pos)
	}
}

// interlockStep checks that the critical section begins once and then ends once.
func (c *Checker) interlockStep(step int, name string, pos diag.Pos) {
	if c.interlockSteps != step {
		c.errorf(pos, "'%s' is out of order: the interlock must begin once, and then end once", name)
	}
	c.interlockSteps, c.interlockPos, c.Interlocks = step+1, pos, true
}
