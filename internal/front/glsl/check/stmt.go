package check

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

type stmt = program.Stmt

// MaxCases is SPIR-V's limit on the labels of a switch.
const MaxCases = 16383

func (c *Checker) add(s stmt) { c.statements = append(c.statements, s) }

// group completes a statement with those added since the mark as its children.
func (c *Checker) group(s stmt, mark int) stmt {
	s.First, s.Count = uint32(len(c.Stmts)), uint32(len(c.statements)-mark)
	c.Stmts, c.statements = append(c.Stmts, c.statements[mark:]...), c.statements[:mark]
	return s
}

// scoped checks a statement in a scope of its own.
func (c *Checker) scoped(s *syntax.Stmt) stmt {
	outer := c.openScope()
	checked := c.unscoped(s)
	if c.scopeHasNames() {
		checked = c.asScope(checked, s.Pos)
	}
	c.closeScope(outer)
	return checked
}

// asScope makes a statement a scope, which a debugger is told of.
func (c *Checker) asScope(s stmt, pos diag.Pos) stmt {
	if s.Kind == program.Block {
		s.Kind = program.Scope
		return s
	}
	c.add(s)
	return c.group(stmt{Kind: program.Scope, Pos: pos}, len(c.statements)-1)
}

// unscoped checks a statement in the current scope, even if it has braces.
func (c *Checker) unscoped(s *syntax.Stmt) stmt {
	mark, inSwitchBody := len(c.statements), c.inSwitchBody
	c.inSwitchBody = false
	if s.Kind == syntax.Compound {
		c.statementList(s)
	} else {
		c.statement(s)
	}
	if c.inSwitchBody = inSwitchBody; len(c.statements) == mark+1 {
		only := c.statements[mark]
		c.statements = c.statements[:mark]
		return only
	}
	return c.group(stmt{Kind: program.Block, Pos: s.Pos}, mark)
}

// statementsPerPoll is how often a long body looks whether the check has been cancelled.
const statementsPerPoll = 1 << 10

func (c *Checker) statementList(s *syntax.Stmt) {
	c.damaged = c.damaged || s.Damaged
	for i := 0; i < len(s.Body) && !c.list.Full(); i++ {
		if i%statementsPerPoll == statementsPerPoll-1 && c.ctx.Err() != nil {
			c.damaged = true
			return
		}
		c.statement(&s.Body[i])
	}
}

func (c *Checker) statement(s *syntax.Stmt) {
	c.applyDirectives(s.Directives)
	hint := c.hint(s)
	switch s.Kind {
	case syntax.ExprStmt:
		c.expressionStatement(s)
	case syntax.DeclStmt:
		c.declaration(s.Decl)
	case syntax.Compound:
		c.add(c.scoped(s))
	case syntax.If:
		c.ifStatement(s, hint)
	case syntax.For, syntax.While, syntax.DoWhile:
		c.loop(s, hint)
	case syntax.Switch:
		c.switchStatement(s, hint)
	case syntax.Case:
		c.errorf(s.Pos, "a case label must stand directly in a switch")
	case syntax.Jump:
		c.jump(s)
	case syntax.Empty:
		if c.options.Record != nil {
			c.recordBroken(&s.Expr)
		}
	}
}

func (c *Checker) expressionStatement(s *syntax.Stmt) {
	if s.Expr.Kind == syntax.Name && c.lookup(s.Expr.Name).kind == typeSymbol {
		c.namedType(s.Expr.Name, s.Expr.Pos)
		return // it declares no variable of that type
	}
	c.add(stmt{Kind: program.Evaluate, Pos: s.Pos, Expr: c.discarded(&s.Expr)})
}

func (c *Checker) declareLocal(v *program.Variable) {
	if c.inSwitchBody && !v.IsConstant() {
		v.Uses |= program.Addressed
	}
	c.add(stmt{Kind: program.Declare, Pos: v.Pos, Ref: v.Index})
}

func (c *Checker) ifStatement(s *syntax.Stmt, hint uint32) {
	test, mark := c.condition(&s.Expr), len(c.statements)
	c.controlDepth++
	for i := range s.Body {
		c.add(c.scoped(&s.Body[i]))
	}
	c.controlDepth--
	c.add(c.group(stmt{Kind: program.If, Pos: s.Pos, Expr: test, Ref: hint}, mark))
}

func (c *Checker) loop(s *syntax.Stmt, hint uint32) {
	start, test, step, body := &s.Body[0], &s.Body[1], &s.Body[2], &s.Body[3]
	loop := stmt{Kind: program.While, Pos: s.Pos, Ref: hint}
	outer, first, inSwitchBody := c.openScope(), len(c.statements), c.inSwitchBody
	c.inSwitchBody = false
	c.statement(start)
	c.controlDepth, c.loops, c.breakables = c.controlDepth+1, c.loops+1, c.breakables+1
	var prelude, after, checked stmt
	if s.Kind == syntax.DoWhile {
		loop.Kind, checked = program.DoWhile, c.scoped(body)
	}
	switch test.Kind {
	case syntax.ExprStmt:
		loop.Expr = c.condition(&test.Expr)
	case syntax.DeclStmt:
		prelude = c.unscoped(test)
		loop.Expr = c.condition(&syntax.Expr{Kind: syntax.Name, Name: test.Decl.Names[0].Name, Pos: test.Pos})
	}
	if after = c.unscoped(step); s.Kind == syntax.While || s.Kind == syntax.For && c.AtLeast(130, 100) && c.Rules != dialect.Relaxed {
		checked = c.unscoped(body)
	} else if s.Kind != syntax.DoWhile {
		checked = c.scoped(body)
	}
	c.controlDepth, c.loops, c.breakables, c.inSwitchBody = c.controlDepth-1, c.loops-1, c.breakables-1, inSwitchBody
	mark := len(c.statements)
	c.statements = append(c.statements, prelude, checked, after)
	if c.add(c.group(loop, mark)); c.scopeHasNames() {
		c.add(c.group(stmt{Kind: program.Scope, Pos: s.Pos}, first))
	}
	c.closeScope(outer)
}

func (c *Checker) switchStatement(s *syntax.Stmt, hint uint32) {
	selector := c.selector(&s.Expr)
	outer, mark, inSwitchBody := c.openScope(), len(c.statements), c.inSwitchBody
	c.controlDepth, c.breakables, c.inSwitchBody, c.damaged = c.controlDepth+1, c.breakables+1, true, c.damaged || s.Damaged
	labels, started := caseLabels{values: map[uint64]bool{}}, false
	for i := range s.Body {
		child := &s.Body[i]
		switch {
		case child.Kind == syntax.Empty && (c.emitsSPIRV() || s.Damaged):
			if c.options.Record != nil {
				c.recordBroken(&child.Expr)
			}
			continue
		case child.Kind == syntax.Case:
			c.add(stmt{Kind: program.Case, Pos: child.Pos, Expr: c.caseLabel(child, selector.Type, &labels)})
			if i == len(s.Body)-1 && !s.Damaged && (c.Rules == dialect.OpenGL || c.IsES() && c.Version != 310) {
				c.errorf(child.Pos, "the last label of a switch needs a statement after it")
			}
		case !started && !s.Damaged:
			c.errorf(child.Pos, "a switch must start with a case label")
			fallthrough
		default:
			c.statement(child)
		}
		started = true
	}
	c.controlDepth, c.breakables, c.inSwitchBody = c.controlDepth-1, c.breakables-1, inSwitchBody
	c.closeScope(outer)
	c.add(c.group(stmt{Kind: program.Switch, Pos: s.Pos, Expr: selector, Ref: hint}, mark))
}

// selector checks what a switch is on. A narrow one is widened, as comparing it with a label would.
func (c *Checker) selector(s *syntax.Expr) expr {
	switch e := c.lenientValue(s); {
	case e.Type == types.Invalid:
		return e
	case !isInteger(e.Type):
		return c.errorIn(s.Pos, "a switch needs an integer, and this is %s", c.typeName(e.Type))
	case e.Type.Scalar().Bits() < 32:
		return c.convert(e, withBits(e.Type.Scalar(), 32))
	default:
		return e
	}
}

type caseLabels struct {
	values     map[uint64]bool
	hasDefault bool
}

func (c *Checker) caseLabel(s *syntax.Stmt, selector types.Type, seen *caseLabels) expr {
	if s.Expr.Kind == syntax.NoExpr {
		if seen.hasDefault {
			c.errorf(s.Pos, "the switch already has a default label")
		}
		seen.hasDefault = true
		return expr{}
	}
	label := c.value(&s.Expr)
	switch {
	case label.Type == types.Invalid || selector == types.Invalid:
		return expr{}
	case label.Kind != program.Constant || !isInteger(label.Type):
		return c.errorIn(s.Expr.Pos, "a case label must be a constant integer expression")
	case !c.converts(label.Type, selector) && !c.converts(selector, label.Type) && !c.emitsSPIRV():
		return c.errorIn(s.Expr.Pos, "this label is %s, and the switch is on %s", c.typeName(label.Type), c.typeName(selector))
	}
	bits := convertBits(c.Values[label.Ref], label.Type.Scalar(), selector.Scalar())
	if label.Type.Scalar().Bits() > selector.Scalar().Bits() && convertBits(bits, selector.Scalar(), label.Type.Scalar()) != c.Values[label.Ref] {
		return c.errorIn(s.Expr.Pos, "the switch is on %s, which cannot be %d", c.typeName(selector), c.integer(label))
	}
	if seen.values[bits] {
		return c.errorIn(s.Expr.Pos, "the switch already has a label for %d", c.integer(label))
	}
	if seen.values[bits] = true; len(seen.values) == MaxCases+1 {
		return c.errorf(s.Pos, "a switch cannot have more than %d labels", MaxCases)
	}
	return c.constant(selector, s.Pos, bits)
}

// exits are the jumps that end or demote an invocation.
var exits = [...]struct {
	op    grammar.Op
	stage front.Stage
}{
	syntax.Discard:             {grammar.OpKill, front.Fragment},
	syntax.Demote:              {grammar.OpDemoteToHelperInvocation, front.Fragment},
	syntax.TerminateInvocation: {grammar.OpTerminateInvocation, front.Fragment},
	syntax.TerminateRay:        {grammar.OpTerminateRayKHR, front.AnyHit},
	syntax.IgnoreIntersection:  {grammar.OpIgnoreIntersectionKHR, front.AnyHit},
}

func (c *Checker) jump(s *syntax.Stmt) {
	switch s.Keyword {
	case syntax.Break:
		if c.add(stmt{Kind: program.Break, Pos: s.Pos}); c.breakables == 0 {
			c.errorf(s.Pos, "'break' must be inside a loop or a switch")
		}
	case syntax.Continue:
		if c.add(stmt{Kind: program.Continue, Pos: s.Pos}); c.loops == 0 {
			c.errorf(s.Pos, "'continue' must be inside a loop")
		}
	case syntax.Return:
		c.returned = true
		c.add(stmt{Kind: program.Return, Pos: s.Pos, Expr: c.result(s)})
	default:
		exit := exits[s.Keyword]
		if c.add(stmt{Kind: program.Exit, Pos: s.Pos, Ref: uint32(exit.op)}); c.Stage != exit.stage {
			c.errorf(s.Pos, "'%v' is available only in %v shaders", s.Keyword, exit.stage)
		}
	}
}

func (c *Checker) result(s *syntax.Stmt) expr {
	f := c.function
	if s.Expr.Kind == syntax.NoExpr {
		if f.Result != types.Void && f.Result != types.Invalid {
			c.errorf(s.Pos, "'%s' must return %s", f.Name, c.typeName(f.Result))
		}
		return expr{}
	}
	switch e := c.lenientValue(&s.Expr); {
	case e.Type == types.Invalid:
		return e
	case f.Result == types.Void:
		return c.errorIn(s.Expr.Pos, "'%s' is void, so it cannot return a value", f.Name)
	case e.Type != f.Result && c.converts(e.Type, f.Result) && c.Rules == dialect.OpenGL && !c.IsES():
		c.require(pack420, s.Pos, "converting a returned value")
		fallthrough
	default:
		return c.coerce(e, f.Result, s.Expr.Pos, "a return")
	}
}
