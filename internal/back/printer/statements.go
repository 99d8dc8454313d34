package printer

import (
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Body writes the statements of the function given to Begin.
func (p *Printer) Body() {
	start, f := len(p.out), p.planner.f
	list := p.shaper.function()
	if last := len(list) - 1; endsWith(list, exitStmt) && p.m.Op(list[last].id) == grammar.OpReturn && p.op(list[last].id).Form == Core {
		list = list[:last]
	}
	p.scopes.open(false)
	p.statements(list, 0)
	if hasValue(p.m, f.ID) && !p.leaves(list, true) {
		p.beginStatement(0)
		p.Indent()
		p.returnAnything()
		p.End()
	}
	p.addDeclarations(start)
}

// returnAnything is for where control cannot come, though a compiler may think that it can.
func (p *Printer) returnAnything() {
	p.text("return")
	if f := p.planner.f; hasValue(p.m, f.ID) {
		p.char(' ')
		p.Expr(p.m.Null(p.m.Type(f.ID)))
	}
}

// statements writes a list that level constructs are around.
func (p *Printer) statements(list []stmt, level int) {
	for i := range list {
		s := &list[i]
		if s.kind == assignStmt {
			p.beginStatement(s.value)
		} else {
			p.beginStatement(s.id)
		}
		switch s.kind {
		case ifStmt:
			p.hint(s)
			p.ifChain(s, level)
		case switchStmt:
			p.hint(s)
			p.switchStatement(s, level)
		case loopStmt:
			p.hint(s)
			p.loop(s, level)
		case breakStmt:
			p.Line("break;")
		case continueStmt:
			p.Line("continue;")
		default:
			if s.kind != assignStmt {
				if row := p.op(s.id); row.Flags&Statement != 0 {
					p.longStatement(s.id, row)
					continue
				}
			}
			p.Indent()
			p.simple(s, true)
			p.End()
		}
	}
}

// hint starts the line of an if, a switch or a loop.
func (p *Printer) hint(s *stmt) {
	p.Indent()
	control := 1
	if s.kind == loopStmt {
		control = 2
	}
	if p.m.Arg(s.merge, control) != 0 {
		p.lang.Hint(s.merge)
	}
}

// block writes an opening brace, the statements, and the closing brace without ending its line.
func (p *Printer) block(s *stmt, list []stmt, level int) {
	p.openBlock(s, level)
	p.statements(list, level+1)
	p.closeBlock()
}

func (p *Printer) openBlock(s *stmt, level int) {
	if limit := p.syntax.MaxDepth; limit != 0 && level >= limit {
		p.Refuse(s.id, "statements nested more than "+strconv.Itoa(limit)+" deep", "")
	}
	p.Open()
	p.scopes.open(false)
}

func (p *Printer) closeBlock() {
	p.scopes.close()
	p.closeBrace()
}

// test writes a keyword and its condition.
func (p *Printer) test(keyword string, id ir.ID, negated bool) {
	p.text(keyword)
	if !p.syntax.WGSL {
		p.char('(')
	}
	if p.condition(id, negated, loosest); !p.syntax.WGSL {
		p.char(')')
	}
}

func (p *Printer) ifChain(s *stmt, level int) {
	for {
		p.test("if ", s.value, s.negated)
		p.block(s, s.body, level)
		if len(s.other) != 1 || s.other[0].kind != ifStmt || p.m.Arg(s.other[0].merge, 1) != 0 {
			break
		}
		p.text(" else ")
		s, level = &s.other[0], level+1
	}
	if len(s.other) > 0 {
		p.text(" else")
		p.block(s, s.other, level)
	}
	p.char('\n')
}

func (p *Printer) switchStatement(s *stmt, level int) {
	p.test("switch ", s.value, false)
	p.text(" {\n")
	for i, c := range s.cases {
		body, onlyBreaks := c.body, len(c.body) == 1 && c.body[0].kind == breakStmt
		if c.Default && onlyBreaks && !p.syntax.WGSL && len(s.cases) > 1 && (i == 0 || !s.cases[i-1].FallsThrough) {
			continue
		}
		switch {
		case p.syntax.WGSL && endsWith(body, breakStmt):
			body = body[:len(body)-1]
		case !p.syntax.WGSL && !c.FallsThrough && (!p.leaves(body, false) || endsWith(body, ifStmt)):
			body = append(slices.Clip(body), stmt{kind: breakStmt}) // FXC wants each case to end in a jump
		}
		p.labels(c, p.m.Type(s.value))
		p.block(s, body, level+1)
		p.char('\n')
	}
	p.Line("}")
}

func (p *Printer) labels(c switchCase, typ ir.ID) {
	p.Indent()
	if p.syntax.WGSL {
		if c.Default {
			p.text("default")
			return
		}
		for i, value := range c.Values {
			p.text([...]string{"case ", ", "}[min(i, 1)])
			p.lang.Literal(typ, value)
		}
		return
	}
	for i, value := range c.Values {
		p.text("case ")
		p.lang.Literal(typ, value)
		if p.char(':'); i+1 < len(c.Values) || c.Default {
			p.char('\n')
			p.Indent()
		}
	}
	if c.Default {
		p.text("default:")
	}
}

func (p *Printer) loop(s *stmt, level int) {
	p.scopes.open(true)
	switch {
	case s.form == forLoop:
		p.forHead(s)
		p.block(s, s.body, level+1)
	case s.form == doLoop:
		p.text("do")
		p.block(s, s.body, level+1)
		p.test(" while ", s.value, s.negated)
		p.char(';')
	case s.form == continuingLoop:
		p.continuingLoop(s, level)
	case s.form == endlessFor:
		counter := p.Temporary()
		p.Write("for (int ", counter, " = 0; ", counter, " < 1; ", counter, " += 0)")
		p.block(s, s.body, level)
	case s.value != 0:
		p.test("while ", s.value, s.negated)
		p.block(s, s.body, level+1)
	case p.syntax.WGSL:
		p.text("loop")
		p.block(s, s.body, level)
	default:
		p.text("for (;;)")
		p.block(s, s.body, level)
	}
	p.scopes.close()
	p.char('\n')
}

func (p *Printer) forHead(s *stmt) {
	p.text("for (")
	for i := range s.init {
		p.simple(&s.init[i], true)
	}
	if p.char(';'); s.value != 0 {
		p.char(' ')
		p.condition(s.value, s.negated, loosest)
	}
	for i := range s.other {
		p.text([...]string{"; ", ", "}[min(i, 1)])
		p.simple(&s.other[i], false)
	}
	p.char(')')
}

func (p *Printer) continuingLoop(s *stmt, level int) {
	p.text("loop")
	p.openBlock(s, level)
	p.statements(s.body, level+1)
	p.scopes.close() // a continue may skip the body's declarations, so the rest must not see them
	p.Indent()
	p.text("continuing")
	p.openBlock(s, level+1)
	p.statements(s.other, level+2)
	if s.value != 0 {
		p.beginStatement(s.value)
		p.Indent()
		p.test("break if ", s.value, !s.negated)
		p.End()
	}
	p.closeBlock()
	p.char('\n')
	p.closeBrace()
}
