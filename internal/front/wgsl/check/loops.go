package check

import (
	"slices"

	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
)

func (c *Checker) loop(id syntax.ID) (behavior program.Behavior) {
	n, errors := c.Node(id), c.messages.Errors
	if n.A != 0 {
		c.statement(n.A)
	}
	if n.B != 0 {
		keyword := "for"
		if n.Kind == syntax.While {
			keyword = "while"
		}
		c.condition(n.B, keyword)
		behavior = program.Break
	}
	if n.C != 0 {
		c.statement(n.C)
	}
	c.body.enclosing = append(c.body.enclosing, breakable{node: id})
	behavior |= c.statement(n.D)
	c.body.enclosing = c.body.enclosing[:len(c.body.enclosing)-1]
	switch {
	case behavior&program.Break != 0:
		return behavior&program.Return | program.Next
	case behavior&program.Return == 0 && c.messages.Errors == errors && c.Node(c.body.function.Decl).Flags&syntax.Damaged == 0:
		c.errorf(id, "this loop never ends: it needs a 'break' or a 'return'")
	}
	return program.Return
}

// innermost returns the loop, or the loop or switch, around the statement. It is nil if there is none.
func (c *Checker) innermost(orSwitch bool) *breakable {
	for i, around := range slices.Backward(c.body.enclosing) {
		if orSwitch || c.Kind(around.node) != syntax.Switch {
			return &c.body.enclosing[i]
		}
	}
	return nil
}

// isLastIn reports whether a statement ends a block.
func (c *Checker) isLastIn(block, id syntax.ID) bool {
	if c.Node(id).Next != 0 {
		return false
	}
	for s := range c.List(c.Node(block).A) {
		if s == id {
			return true
		}
	}
	return false
}

func (c *Checker) continuing(id syntax.ID) program.Behavior {
	loop := c.innermost(true)
	if loop == nil || c.Kind(loop.node) != syntax.Loop || !c.isLastIn(c.Node(loop.node).D, id) {
		c.errorf(id, "'continuing' must be the last thing in the body of a 'loop'")
		return program.Next
	}
	loop.continuing = id
	c.body.continuing++
	behavior := c.statement(c.Node(id).A)
	c.body.continuing--
	return behavior
}

func (c *Checker) jump(id syntax.ID) program.Behavior {
	kind := c.Kind(id)
	target := c.innermost(kind != syntax.Continue)
	switch {
	case kind == syntax.BreakIf:
		if target == nil || target.continuing == 0 || !c.isLastIn(c.Node(target.continuing).A, id) {
			c.errorf(id, "'break if' must be the last statement of a continuing block")
		}
		c.condition(c.Node(id).A, "break if")
		return program.Break | program.Next
	case target == nil && kind == syntax.Break:
		c.errorf(id, "'break' must be in a loop or a switch")
	case target == nil:
		c.errorf(id, "'continue' must be in a loop")
	case target.continuing != 0 && kind == syntax.Break:
		c.errorf(id, "'break' cannot leave a continuing block; end the block with 'break if'")
	case target.continuing != 0:
		c.errorf(id, "'continue' cannot be in a continuing block")
	case kind == syntax.Break:
		return program.Break
	default:
		if target.firstContinue == 0 {
			target.firstContinue = id
		}
		return program.Continue
	}
	return program.Next
}

// checkBypass checks that no 'continue' skips a local declaration that a continuing block uses.
func (c *Checker) checkBypass(use, decl syntax.ID) {
	if c.body.continuing == 0 {
		return
	}
	for i := range c.body.enclosing {
		// A statement's ID is above those of the statements before it.
		if loop := &c.body.enclosing[i]; loop.firstContinue != 0 && loop.firstContinue < decl && decl < loop.continuing {
			c.errorf(loop.firstContinue, "'continue' skips the declaration of '%s', which the continuing block uses", decl)
			c.notef(decl, "it is declared here")
			c.notef(use, "and used here")
			loop.firstContinue = 0
		}
	}
}
