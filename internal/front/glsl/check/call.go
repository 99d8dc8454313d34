package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

func (c *Checker) call(s *syntax.Expr) expr {
	callee := &s.Operands[0]
	if callee.Kind == syntax.Member {
		return c.method(s)
	}
	typ, isConstructor := c.asType(callee)
	mark, ok := len(c.pending), true
	for i := range s.Operands[1:] {
		arg := c.expression(&s.Operands[1+i])
		if isConstructor {
			arg = c.read(arg)
		}
		c.pending, ok = append(c.pending, arg), ok && arg.Type != types.Invalid
	}
	if c.options.Record != nil {
		c.recordArguments(callee, c.pending[mark:])
	}
	var e expr
	switch args := c.pending[mark:]; {
	case !ok || isConstructor && typ == types.Invalid:
	case isConstructor:
		e = c.construct(typ, args, s.Pos)
	case callee.Kind == syntax.Name && !c.namesVariable(callee):
		e = c.callByName(callee, args)
	default:
		e = c.callSubroutine(callee, args)
	}
	c.drop(mark)
	return e
}

// asType returns the type that an expression spells, if it spells one.
func (c *Checker) asType(s *syntax.Expr) (typ types.Type, isType bool) {
	if s.Kind == syntax.TypeExpr {
		return c.typeOf(s.Type), true
	}
	var dims []syntax.Expr
	for ; s.Kind == syntax.Index; s = &s.Operands[0] {
		dims = append(dims, s.Operands[1])
	}
	if s.Kind != syntax.Name {
		return types.Invalid, false
	}
	if c.options.Record != nil {
		c.recordName(s.Name, s.Pos)
	}
	if sym := c.lookup(s.Name); sym.kind == typeSymbol {
		slices.Reverse(dims)
		return c.arrayOf(types.Type(sym.ref), dims), true
	}
	return types.Invalid, false
}

func (c *Checker) namesVariable(s *syntax.Expr) bool {
	sym := c.lookup(s.Name)
	return sym.kind == memberSymbol || sym.kind == variableSymbol && (c.Version != 110 || c.Variables[sym.ref].Flags.Has(types.Subroutine))
}

var longIndexing = &need{Extensions: exts{dialect.EXT_shader_64bit_indexing}}

func (c *Checker) method(s *syntax.Expr) expr {
	callee := &s.Operands[0]
	object := c.expression(&callee.Operands[0])
	if c.options.Record != nil {
		c.recordSelection(object.Type, callee)
	}
	switch name := c.text(callee.Name); {
	case name != "length" && name != "length64":
		return c.errorf(callee.Pos, "there is no method '%s'; the only one is length()", name)
	case len(s.Operands) > 1:
		return c.errorIn(s.Operands[1].Pos, "length() takes no arguments")
	case name == "length64" && c.require(longIndexing, callee.Pos, "length64()"):
		length := c.length(object, callee.Pos)
		if length.Kind == program.Length && object.Type.IsArray() {
			length.Type = types.Int64
		}
		return c.coerce(length, types.Int64, callee.Pos, "length64()")
	}
	return c.length(object, callee.Pos)
}

func (c *Checker) callByName(callee *syntax.Expr, args []expr) expr {
	if c.lookup(callee.Name).kind == badSymbol {
		return expr{}
	}
	chosen := c.resolve(callee, args)
	if c.options.Record != nil {
		c.recordCall(callee, chosen)
	}
	switch {
	case chosen.function != nil:
		return c.callFunction(chosen.function, args, callee.Pos)
	case chosen.overload != nil:
		return c.callBuiltin(chosen.overload, args, callee.Pos)
	}
	return expr{}
}

func (c *Checker) callFunction(f *program.Function, args []expr, pos diag.Pos) expr {
	ok := true
	for i := range args {
		if i < len(f.Params) {
			args[i] = c.passTo(f, f.Params[i], args[i])
		} else {
			args[i] = c.read(args[i])
		}
		ok = ok && args[i].Type != types.Invalid
	}
	c.noteCall(f, pos)
	if !ok {
		return expr{}
	}
	call := c.Node(program.NewExpr(program.Call, f.Result, pos).WithRef(f.Index).WithPrecision(f.Precision).WithTraits(program.Effects), args...)
	if f.NonUniform && f.Result != types.Void {
		return c.nonUniform(call, pos)
	}
	return call
}

func (c *Checker) noteCall(f *program.Function, pos diag.Pos) {
	if site := (program.CallSite{Callee: f, Pos: pos}); c.function == nil {
		c.initCalls = append(c.initCalls, site)
	} else {
		c.calls.Push(site)
	}
}

// passTo checks an argument against the qualifiers of its parameter.
func (c *Checker) passTo(f *program.Function, param *program.Variable, arg expr) expr {
	if base := c.Types.Base(arg.Type); base.IsStorageImage() && f.Instruction == nil {
		const kept = types.AnyCoherent | types.Volatile | types.ReadOnly | types.WriteOnly | types.NonPrivate
		if lost := c.origin(&arg).flags & kept &^ param.Flags; lost != 0 {
			return c.errorIn(arg.Pos, "this argument is %s, so the parameter of '%s' must be too", flagName(lost), f.Name)
		}
	}
	switch {
	case arg.Kind == program.Construct && arg.Type.IsOpaque() && f.Instruction == nil:
		return c.errorIn(arg.Pos, "a sampler can be constructed only as the argument of a built-in function")
	case param.Flags.Has(types.Literal) && arg.Kind != program.Constant:
		return c.errorIn(arg.Pos, "this argument must be a constant, because its parameter is spirv_literal")
	case param.Flags.Has(types.ByReference):
		return c.address(arg)
	case param.Storage == types.ParamIn:
		return c.coerce(c.readLeniently(arg), param.Type, arg.Pos, "an argument")
	case !c.write(&arg, arg.Pos):
		return expr{}
	case param.Storage == types.ParamInOut:
		return c.readLeniently(arg)
	}
	return arg
}

// address notes that a call gets a pointer to the argument itself.
func (c *Checker) address(arg expr) expr {
	o := c.origin(&arg)
	if !o.isMemory || arg.Kind == program.Swizzle && !arg.Type.IsScalar() {
		return c.errorIn(arg.Pos, "this argument must be a variable, or an element or a member of one")
	}
	if o.variable != nil {
		o.variable.Uses |= program.Addressed
	}
	return arg
}

func (c *Checker) typeList(args []expr) string {
	names := make([]string, len(args))
	for i := range args {
		names[i] = c.typeName(args[i].Type)
	}
	return "(" + strings.Join(names, ", ") + ")"
}
