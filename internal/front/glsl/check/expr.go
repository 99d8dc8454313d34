package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// expression checks an expression whose value may go unread.
func (c *Checker) expression(s *syntax.Expr) expr {
	switch s.Kind {
	case syntax.Name:
		return c.name(s)
	case syntax.Number:
		return c.numberLiteral(s)
	case syntax.String:
		return c.stringLiteral(s)
	case syntax.True, syntax.False:
		return c.constant(types.Bool, s.Pos, truth(s.Kind == syntax.True))
	case syntax.Call:
		return c.call(s)
	case syntax.Member:
		return c.member(s)
	case syntax.Index:
		return c.index(s)
	case syntax.Prefix, syntax.Postfix:
		return c.unary(s)
	case syntax.Binary:
		return c.binary(s)
	case syntax.Assign:
		return c.assignment(s)
	case syntax.Conditional:
		return c.conditional(s)
	case syntax.NonUniform:
		return c.nonUniform(c.expression(&s.Operands[0]), s.Pos)
	case syntax.TypeExpr:
		return c.errorf(s.Pos, "expected an expression, found the type '%s'", c.text(s.Type.Name))
	case syntax.List:
		return c.errorf(s.Pos, "a list cannot stand here")
	case syntax.NoExpr:
		return c.errorf(s.Pos, "expected an expression")
	case syntax.BadExpr:
		if c.options.Record != nil {
			c.recordBroken(s)
		}
	}
	return expr{}
}

// nonUniform marks a value, or else one of an array of blocks, which is not read as a whole.
func (c *Checker) nonUniform(e expr, pos diag.Pos) expr {
	if e.Kind != program.Index || !e.Type.IsStruct() || !c.isLaidOutBlock(e.Type) {
		e = c.read(e)
	}
	if e.Type == types.Void || e.Type == types.String {
		return c.errorf(pos, "nonuniformEXT does not apply to %s", c.typeName(e.Type))
	}
	if c.Types.Base(e.Type).Kind() == types.KindAtomicCounter { // any index is within one buffer
		return e
	}
	return c.Node(program.NewExpr(program.NonUniform, e.Type, pos).WithPrecision(e.Precision), e)
}

// value checks an expression that is read.
func (c *Checker) value(s *syntax.Expr) (e expr) {
	if e = c.expression(s); isPlain(&e) {
		return e
	}
	return c.read(e)
}

// discarded checks an expression whose value is not used, so that it need not be readable.
func (c *Checker) discarded(s *syntax.Expr) (e expr) {
	if e = c.expression(s); e.Type == types.Function {
		return c.read(e)
	}
	return e
}

// isPlain reports whether nothing can be wrong with reading e, as for nearly every expression.
func isPlain(e *expr) bool {
	return e.Traits&program.Unreadable == 0 && e.Type.Kind() < types.KindString
}

// lenientValue is value with readLeniently.
func (c *Checker) lenientValue(s *syntax.Expr) (e expr) {
	if e = c.expression(s); isPlain(&e) {
		return e
	}
	return c.readLeniently(e)
}

func (c *Checker) read(e expr) expr {
	switch {
	case isPlain(&e):
	case e.Traits&program.Unreadable != 0 && !c.Types.Base(e.Type).IsOpaque():
		return c.errorIn(e.Pos, "%s cannot be read: it is %s", c.describe(&e), c.whyUnreadable(&e))
	case e.Type.Kind() >= types.KindArray && c.Types.Holds(e.Type, types.HoldsOpaque) && c.origin(&e).storage.IsHeap():
		return c.errorIn(e.Pos, "%s holds descriptors, so only its parts can be used", c.describe(&e))
	case e.Type == types.Function:
		return c.errorIn(e.Pos, "'%s' is a function, and is not called", c.Functions[e.Ref].Name)
	case c.Types.Holds(e.Type, types.HoldsUnsized):
		return c.errorIn(e.Pos, "%s has no size yet, so it cannot be used as a whole", c.describe(&e))
	case e.Type.IsArray() && c.isLaidOutBlock(e.Type):
		return c.errorIn(e.Pos, "%s is an array of blocks, so it can only be indexed", c.describe(&e))
	}
	return e
}

// readLeniently is read where glslc overlooks writeonly. Builds rely on that, and on silence.
func (c *Checker) readLeniently(e expr) expr {
	if e.Traits&program.Unreadable != 0 && c.emitsSPIRV() && c.origin(&e).flags.Has(types.WriteOnly) &&
		!c.Types.Holds(e.Type, types.HoldsOpaque|types.HoldsUnsized) {
		if c.options.AllWarnings {
			c.list.Warnf(e.Pos, "%s is writeonly, so reading it is undefined", c.describe(&e))
		}
		return e
	}
	return c.read(e)
}

func (c *Checker) whyUnreadable(e *expr) string {
	if c.origin(e).flags.Has(types.WriteOnly) {
		return "writeonly"
	}
	return "only for interpolateAtVertexAMD"
}

// describe names an expression in a message.
func (c *Checker) describe(e *expr) string {
	for e.Kind == program.Index || e.Kind == program.Swizzle {
		e = c.Operand(e, 0)
	}
	switch e.Kind {
	case program.Var:
		return "'" + c.Variables[e.Ref].Name + "'"
	case program.Member:
		return "'" + c.Members(c.Operand(e, 0).Type)[e.Ref].Name + "'"
	}
	return "this value"
}

// condition checks an expression that decides something.
func (c *Checker) condition(s *syntax.Expr) expr {
	e := c.lenientValue(s)
	if e.Type != types.Bool && e.Type != types.Invalid {
		return c.errorIn(s.Pos, "a condition must be a bool, and this is %s", c.typeName(e.Type))
	}
	return e
}

func (c *Checker) name(s *syntax.Expr) expr {
	sym := c.lookup(s.Name)
	if sym.kind == functionSymbol && c.separateNamespaces(sym.kind, c.symbols[sym.hidden].kind) {
		sym = &c.symbols[sym.hidden]
	}
	if c.options.Record != nil {
		c.recordSymbol(sym, s.Name, s.Pos, false)
	}
	switch sym.kind {
	case variableSymbol:
		return c.variable(c.Variables[sym.ref], s.Pos)
	case memberSymbol:
		return c.selectMember(c.variable(c.Variables[sym.ref], s.Pos), int(sym.member), s.Pos)
	case functionSymbol:
		return program.NewExpr(program.FunctionName, types.Function, s.Pos).WithRef(sym.ref)
	case typeSymbol:
		return c.errorf(s.Pos, "expected an expression, found the type '%s'", c.text(s.Name))
	case blockSymbol:
		return c.errorf(s.Pos, "'%s' is the name of a block, not of its instance", c.text(s.Name))
	case badSymbol:
		return expr{}
	}
	return c.builtinName(s)
}

const unreadable = types.WriteOnly | types.ExplicitInterpolation

// variable returns the expression that names v.
func (c *Checker) variable(v *program.Variable, pos diag.Pos) expr {
	if v.Uses&program.Named != 0 {
		v.Uses |= program.UsedMoreThanOnce
	}
	v.Uses |= program.Named
	e := program.NewExpr(program.Var, v.Type, pos).WithRef(v.Index).WithPrecision(v.Precision)
	switch {
	case v.Flags&(types.Const|unreadable) == 0:
	case v.Flags.Has(unreadable):
		e.Traits = program.Unreadable
	case v.Init.IsSpec() || v.Layout.Has(types.ConstantID):
		e.Traits = program.Spec
	case v.Init.Kind == program.Constant:
		e.Kind, e.Ref = program.Constant, v.Init.Ref
	}
	return e
}

// drop forgets the pending operands from the mark on.
func (c *Checker) drop(mark int) { c.pending = c.pending[:mark] }
