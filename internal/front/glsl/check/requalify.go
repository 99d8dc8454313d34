package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// requalify checks a declaration that adds qualifiers to earlier names, such as "invariant gl_Position;".
func (c *Checker) requalify(d *syntax.Decl) {
	c.requalified = true
	c.reuse.forgetStructs()
	if c.atGlobalScope() && hasKeyword(d.Qualifiers, syntax.Buffer) {
		c.forwardReference(d)
		return
	}
	if c.specializeLimit(d) {
		return
	}
	q := c.words(d.Qualifiers)
	if q.Flags&^(types.Invariant|types.Precise) != 0 || q.Storage != types.Temporary || q.Precision != types.NoPrecision ||
		hasKeyword(d.Qualifiers, syntax.Layout) {
		c.errorf(d.Names[0].Pos, "expected a type; only 'invariant' and 'precise' can be added to a variable afterwards")
		return
	}
	for _, name := range d.Names {
		c.addFlags(&name, q.Flags)
	}
}

func (c *Checker) addFlags(name *syntax.Declarator, flags types.Flags) {
	used := c.isUsed(name.Name)
	e := c.name(&syntax.Expr{Kind: syntax.Name, Name: name.Name, Pos: name.Pos})
	var q *types.Qualifiers
	switch e.Kind {
	case program.NoExpr:
		return
	case program.Var:
		if q = &c.Variables[e.Ref].Qualifiers; !used {
			c.Variables[e.Ref].Uses &^= program.Named
		}
	case program.Member:
		q = &c.Members(c.Operand(&e, 0).Type)[e.Ref].Qualifiers
		c.forgetMemberUse(c.text(name.Name), used)
	default:
		c.errorf(name.Pos, "'%s' is not a variable", c.text(name.Name))
		return
	}
	switch {
	case flags.Has(types.Invariant) && !c.atGlobalScope():
		c.errorf(name.Pos, "'invariant' cannot be added inside a function")
	case used:
		c.errorf(name.Pos, "'%s' cannot be made %s after it is used", c.text(name.Name), flagName(flags))
	case !c.atGlobalScope() && c.local(name.Name).kind == noSymbol && c.Rules == dialect.OpenGL:
		c.errorf(name.Pos, "'%s' can be made precise only in the scope that declares it", c.text(name.Name))
	case flags.Has(types.Invariant):
		c.checkInvariant(q, c.text(name.Name), name.Pos)
	}
	q.Flags |= flags
}

func (c *Checker) checkInvariant(q *types.Qualifiers, name string, pos diag.Pos) {
	switch {
	case q.Storage == types.Output && (c.Stage != front.Fragment || c.AtLeast(130, 100)):
	case q.Storage == types.Input && c.Stage != front.Vertex && name != "gl_FrontFacing" && !c.AtLeast(0, 300) &&
		(!c.AtLeast(420, 0) || c.Rules != dialect.Vulkan):
	default:
		c.errorf(pos, "'%s' cannot be invariant: it is not an output", name)
	}
}
