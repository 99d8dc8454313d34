package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
)

// body is where in a function the checker is.
type body struct {
	function   *program.Function // nil at module scope
	enclosing  []breakable       // the loops and switches around the statement
	continuing int               // how many of them are in their continuing blocks
}

// breakable is a loop or a switch.
type breakable struct {
	node          syntax.ID
	firstContinue syntax.ID
	continuing    syntax.ID // once that is reached
}

// statement checks a statement, and returns its behavior.
func (c *Checker) statement(id syntax.ID) program.Behavior {
	n, outer, behavior := c.Node(id), c.filters, program.Next
	if n.Flags&syntax.Broken != 0 && n.Kind != syntax.Block {
		c.salvageStatement(id)
		return program.Next
	}
	if n.Attributes != 0 {
		c.attributes(id, onStatement)
	}
	if n.Kind >= syntax.If && n.Kind <= syntax.While {
		c.body.function.Branches = true
	}
	switch n.Kind {
	case syntax.Block:
		behavior = c.block(id)
	case syntax.Var:
		c.variable(id)
	case syntax.Let:
		c.let(id)
	case syntax.Const:
		c.constDeclaration(id)
	case syntax.Assert:
		c.assertion(id)
	case syntax.Assign:
		c.assignment(id)
	case syntax.Increment:
		if typ := &c.Info(n.A).Type; c.writable(n.A) && c.load(n.A) && *typ != types.I32 && *typ != types.U32 {
			c.errorf(id, "'%s%[1]s' needs an i32 or a u32, not '%s'", n.Op, *typ)
		}
	case syntax.CallStmt:
		c.callStatement(n.A)
	case syntax.Discard:
		c.forbid(id, front.Vertex, front.Compute)
	case syntax.If:
		c.condition(n.A, "if")
		if behavior = c.statement(n.B); n.C == 0 {
			behavior |= program.Next
		} else {
			behavior |= c.statement(n.C)
		}
	case syntax.Switch:
		behavior = c.switchStatement(id)
	case syntax.Loop, syntax.For, syntax.While:
		behavior = c.loop(id)
	case syntax.Continuing:
		behavior = c.continuing(id)
	case syntax.Return:
		behavior = c.returnStatement(id)
	default:
		behavior = c.jump(id)
	}
	c.filters, c.Info(id).Behavior = outer, behavior
	return behavior
}

// salvageStatement learns what it can about a statement with a syntax error, and says nothing more about it.
func (c *Checker) salvageStatement(id syntax.ID) {
	n, messages := c.Node(id), c.messages
	c.messages, c.muted = new(diag.List), true
	for _, part := range [...]syntax.ID{n.A, n.B} {
		if c.Kind(part).IsExpression() {
			c.expression(part)
		}
	}
	c.messages, c.muted = messages, false
}

func (c *Checker) block(id syntax.ID) program.Behavior {
	behavior := program.Next
	for s := range c.List(c.Node(id).A) {
		if c.messages.Full() {
			break
		}
		own, reached := c.statement(s), behavior&program.Next != 0
		if c.Kind(s) == syntax.Continuing {
			reached = behavior&(program.Next|program.Continue) != 0
		}
		if reached {
			behavior = behavior&^program.Next | own
		}
	}
	return behavior
}

func (c *Checker) assignment(id syntax.ID) {
	n := c.Node(id)
	if n.A == 0 {
		c.value(n.B)
		return
	}
	if ok := c.writable(n.A); c.value(n.B) == types.Invalid || !ok {
		return
	}
	target := c.Info(n.A).Type
	if n.Op == 0 {
		c.assignable(n.B, target, "'%[1]s' cannot be assigned to '%[2]s'", 0)
		return
	}
	c.load(n.A)
	if result := c.operation(id); result != types.Invalid && result != target {
		c.errorf(id, "'%s=' gives a '%s', which cannot be assigned to '%s'", n.Op, result, target)
	}
}

func (c *Checker) returnStatement(id syntax.ID) program.Behavior {
	f, result := c.body.function, c.Node(id).A
	switch {
	case result != 0 && c.value(result) == types.Invalid || f.Result == types.Invalid:
	case c.body.continuing > 0:
		c.errorf(id, "a continuing block cannot return")
	case result == 0 && f.Result != types.Void:
		c.errorf(id, "'%s' must return a '%s'", f.Decl, f.Result)
	case result != 0 && f.Result == types.Void:
		c.errorf(result, "'%s' has no return type; declare one with '-> %s'", f.Decl, c.Types.Concrete(c.Info(result).Type))
	case result != 0:
		c.assignable(result, f.Result, "'%[1]s' cannot be returned from '%[3]s', whose result is '%[2]s'", f.Decl)
	}
	return program.Return
}

func (c *Checker) switchStatement(id syntax.ID) (behavior program.Behavior) {
	n := c.Node(id)
	c.selectors(id)
	c.attributes(n.B, onStatement)
	c.body.enclosing = append(c.body.enclosing, breakable{node: id})
	for clause := range c.List(c.Node(n.B).A) {
		if c.Node(clause).Flags&syntax.Broken == 0 {
			behavior |= c.statement(c.Node(clause).B)
		}
	}
	c.body.enclosing = c.body.enclosing[:len(c.body.enclosing)-1]
	if behavior&program.Break != 0 || behavior == 0 {
		behavior = behavior&^program.Break | program.Next
	}
	return behavior
}

// selectors checks the expression of a switch, and those of its cases.
func (c *Checker) selectors(id syntax.ID) {
	scalars, valid := types.Ints&^types.Abstract, true
	narrow := func(x syntax.ID) {
		typ := c.value(x)
		if typ.IsScalar() && scalars.Accepting(typ) != 0 {
			scalars = scalars.Accepting(typ)
			return
		}
		if valid = false; typ != types.Invalid {
			c.errorf(x, "a switch and its cases must be all i32 or all u32, and this is '%s'", typ)
		}
	}
	narrow(c.Node(id).A)
	var cases []syntax.ID
	var fallback syntax.ID
	for clause := range c.List(c.Node(c.Node(id).B).A) {
		for s := range c.List(c.Node(clause).A) {
			switch {
			case c.Kind(s) != syntax.Default:
				narrow(s)
				cases = append(cases, s)
			case fallback != 0:
				c.errorf(s, "a switch can have only one 'default'")
				c.notef(fallback, "the first one is here")
			default:
				fallback = s
			}
		}
	}
	if fallback == 0 && c.Node(c.body.function.Decl).Flags&syntax.Damaged == 0 {
		c.errorf(id, "a switch must have a 'default'")
	}
	if len(cases) > build.MaxCases {
		c.errorf(id, "a switch can have at most %d cases", build.MaxCases)
	} else if valid && c.convert(c.Node(id).A, scalars.Best()) {
		c.distinctCases(cases, scalars.Best())
	}
}

func (c *Checker) distinctCases(cases []syntax.ID, typ types.Type) {
	seen := map[int64]syntax.ID{}
	for _, s := range cases {
		if !c.checkPhase(s, program.Const, "a case") || !c.convert(s, typ) {
			continue
		}
		if first := seen[c.intOf(s)]; first != 0 {
			c.errorf(s, "the switch already has a case %d", c.intOf(s))
			c.notef(first, "the first one is here")
		}
		seen[c.intOf(s)] = s
	}
}
