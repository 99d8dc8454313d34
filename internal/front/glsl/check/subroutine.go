package check

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// Subroutines have no form in SPIR-V, so they are only ever checked.

func (c *Checker) declareSubroutineType(d *syntax.Decl, signature *program.Function) {
	if d.Body != nil {
		c.errorf(signature.Pos, "a subroutine type has no body; write subroutine(Type) before a function that has one")
	}
	typ := c.Types.NewSubroutine(signature.Name)
	if c.subroutines == nil {
		c.subroutines = map[types.Type]*program.Function{}
	}
	c.subroutines[typ] = signature
	c.declare(symbol{kind: typeSymbol, name: d.Names[0].Name, pos: signature.Pos, ref: uint32(typ)})
}

// checkSubroutine checks a function against the subroutine types that it claims to have.
func (c *Checker) checkSubroutine(word *syntax.Qualifier, d *syntax.Decl, f *program.Function) {
	if d.Body == nil {
		c.errorf(f.Pos, "subroutine(...) goes on a function's definition, not on its prototype")
	}
	if c.local(d.Names[0].Name).kind == functionSymbol && !sameParameters(c.Functions[c.local(d.Names[0].Name).ref], f) {
		c.errorf(f.Pos, "a subroutine cannot be overloaded")
	}
	sameStorage := func(a, b *program.Variable) bool { return a.Storage == b.Storage }
	for _, arg := range word.Args {
		typ := c.namedType(arg.Name, arg.Pos)
		switch signature := c.subroutines[typ]; {
		case typ == types.Invalid:
		case signature == nil:
			c.errorf(arg.Pos, "'%s' is not a subroutine type", c.text(arg.Name))
		case signature.Result != f.Result || !sameParameters(signature, f) || !slices.EqualFunc(signature.Params, f.Params, sameStorage):
			c.errorf(arg.Pos, "'%s' does not have the result and the parameters of '%s'", f.Name, signature.Name)
		}
	}
}

// callSubroutine checks a call of something other than a name of functions.
func (c *Checker) callSubroutine(callee *syntax.Expr, args []expr) expr {
	target := c.expression(callee)
	signature := c.subroutines[target.Type]
	switch {
	case target.Type == types.Invalid:
		return expr{}
	case signature == nil:
		return c.errorIn(callee.Pos, "%s is %s, not a function", c.describe(&target), c.typeName(target.Type))
	case c.fit(candidate{function: signature}, args) == noFit:
		return c.errorIn(callee.Pos, "%s cannot take %s", c.signature(candidate{function: signature}), c.typeList(args))
	}
	for i, param := range signature.Params {
		c.passTo(signature, param, args[i])
	}
	return program.NewExpr(program.Call, signature.Result, callee.Pos).WithTraits(program.Effects)
}
