package syntax

import "github.com/goshade/goshade/internal/base/diag"

// WGSL gives only some pairs of operators a precedence. The functions here follow its grammar,
// so that an operator left over after an expression is one that needs parentheses.

func (p *Parser) expression() ID {
	x := p.unary()
	if p.tok < tIncrement {
		return x
	}
	switch op := p.tok; op {
	case And, Or, Xor:
		for p.tok == op {
			x = p.binary(x, (*Parser).unary)
		}
	case Plus, Minus, tDecrement, Star, Slash, Percent, ShiftLeft, ShiftRight, Less, Greater, LessEqual, GreaterEqual,
		Equal, NotEqual, AndAnd, OrOr:
		x = p.relationalAfter(x)
		for op := p.tok; op.ShortCircuits() && p.tok == op; {
			x = p.binary(x, (*Parser).relational)
		}
	case tIncrement:
	default:
		return x
	}
	switch last := p.tree.Node(x).Op; {
	case p.tok >= Plus && p.tok <= OrOr && last == p.tok:
		p.fail("one '%s' cannot follow another without parentheses", last)
	case p.tok >= Plus && p.tok <= OrOr:
		p.fail("mixing '%s' and '%s' needs parentheses", p.rightmostOperator(x), p.tok)
	case p.tok == tIncrement:
		p.fail("'++' is a statement of its own, and has no value")
	}
	return x
}

// rightmostOperator returns the operator of an expression that the current one cannot be mixed with.
func (p *Parser) rightmostOperator(x ID) Token {
	n := p.tree.Node(x)
	for !p.tok.ShortCircuits() && (!p.tok.Compares() || !n.Op.Compares()) && p.tree.Kind(n.B) == Binary {
		n = p.tree.Node(n.B)
	}
	return n.Op
}

// binary reads the operator after x, and then the other operand.
func (p *Parser) binary(x ID, operand func(*Parser) ID) ID {
	pos, height := p.current.start, p.height
	op := p.operator()
	y := operand(p)
	id := p.around(Binary, x, y, height)
	n := p.tree.Node(id)
	n.Op, n.Pos = op, pos
	return id
}

// operator takes the current one. Of a "--", which in an expression is two minus signs, it takes the first half.
func (p *Parser) operator() Token {
	if op := p.tok; op != tDecrement {
		p.advance()
		return op
	}
	if next := p.peek(); next == tSemicolon || next == tCloseParen || next == tCloseBracket || next == tComma {
		p.fail("'--' is a statement of its own, and has no value")
		return Minus
	}
	p.current.kind, p.current.start, p.tok = Minus, p.current.start+1, Minus
	return Minus
}

// around makes a node that starts with the expression x, of that height, and goes on with y.
func (p *Parser) around(kind Kind, x, y ID, height int) ID {
	if p.height = max(p.height, height) + 1; p.height > MaxChain {
		p.abandon("an expression can have at most %d operations in a row", MaxChain)
	}
	start := p.tree.Node(x).Start
	id, n := p.tree.add()
	n.Kind, n.Start, n.Pos = kind, start, start
	p.finish(n, x, y, 0)
	return id
}

func (p *Parser) relational() ID { return p.relationalAfter(p.unary()) }

func (p *Parser) relationalAfter(x ID) ID {
	if x = p.shiftAfter(x); p.tok.Compares() {
		x = p.binary(x, (*Parser).shift)
	}
	return x
}

func (p *Parser) shift() ID { return p.shiftAfter(p.unary()) }

func (p *Parser) shiftAfter(x ID) ID {
	if p.tok.IsShift() {
		return p.binary(x, (*Parser).unary)
	}
	for x = p.productAfter(x); p.tok == Plus || p.tok == Minus || p.tok == tDecrement; {
		x = p.binary(x, (*Parser).product)
	}
	return x
}

func (p *Parser) product() ID { return p.productAfter(p.unary()) }

func (p *Parser) productAfter(x ID) ID {
	for p.tok >= Star && p.tok <= Percent {
		x = p.binary(x, (*Parser).unary)
	}
	return x
}

func (p *Parser) unary() (x ID) {
	if p.expressionDepth++; p.expressionDepth > MaxExpressionDepth {
		p.abandon("expressions can be nested at most %d deep", MaxExpressionDepth)
	}
	const prefixes uint64 = 1<<Minus | 1<<tDecrement | 1<<Not | 1<<Tilde | 1<<Star | 1<<And
	if prefixes>>p.tok&1 != 0 {
		x = p.open(Unary)
		p.tree.Node(x).Op = p.operator()
		p.close(x, p.unary(), 0, 0)
		p.height++
	} else if x = p.primary(); p.tok == tDot || p.tok == tOpenBracket {
		x = p.accesses(x)
	}
	p.expressionDepth--
	return x
}

func (p *Parser) accesses(x ID) ID {
	for {
		switch height := p.height; p.tok {
		case tOpenBracket:
			p.advance()
			index := p.expression()
			p.expect(tCloseBracket)
			x = p.around(Index, x, index, height)
		case tDot:
			p.advance()
			x = p.around(Select, x, 0, height)
			n := p.tree.Node(x)
			n.Pos = p.lastEnd
			p.name(x, "the name of a member")
			p.finish(n, n.A, 0, 0)
		default:
			return x
		}
	}
}

func (p *Parser) primary() ID {
	p.height = 0
	switch p.tok {
	case tName, tReserved:
		x := p.identifier("an expression")
		height := p.height
		if !p.accept(tOpenParen) {
			return x
		}
		return p.around(Call, x, p.separated(tCloseParen, (*Parser).expression), height)
	case tInt:
		return p.literal(IntLit)
	case tFloat:
		return p.literal(FloatLit)
	case True, False:
		return p.literal(BoolLit)
	case tOpenParen:
		id := p.open(Paren)
		p.advance()
		inner := p.expression()
		p.expect(tCloseParen)
		p.height++
		return p.close(id, inner, 0, 0)
	case Plus:
		p.fail("WGSL has no unary '+'")
	default:
		p.expected("an expression")
	}
	return p.close(p.open(None), 0, 0, 0)
}

func (p *Parser) literal(kind Kind) ID {
	op := p.tok
	id, n := p.leaf(kind)
	n.Op, n.Name = op, 0
	return id
}

// identifier reads a name and its template list.
func (p *Parser) identifier(what string) ID {
	if p.tok == tName {
		id, n := p.leaf(Ident)
		name := n.Name
		if p.tok == tTemplateOpen {
			return p.close(id, p.templateList(), p.scopes.use(id, name), 0)
		}
		n.B = p.scopes.use(id, name)
		return id
	}
	id := p.open(Ident)
	p.name(id, what)
	var arguments ID
	if p.tok == tTemplateOpen {
		arguments = p.templateList()
	}
	return p.close(id, arguments, p.scopes.use(id, p.tree.Node(id).Name), 0)
}

func (p *Parser) typeName() ID { return p.identifier("a type") }

func (p *Parser) templateList() ID {
	if p.advance(); p.tok == tTemplateClose {
		p.expected("a template argument")
	}
	open := p.lastEnd - 1
	arguments := p.separated(tTemplateClose, (*Parser).expression)
	if p.tok == tName || p.tok == tInt || p.tok == tFloat {
		p.misreadComparison(open)
	}
	return arguments
}

// misreadComparison explains an operand after a template list, as in f(a < b, c > d).
func (p *Parser) misreadComparison(open diag.Pos) {
	if p.expressionDepth > 0 && !p.startsLine() {
		p.expected("an operator")
		p.messages.Notef(open, "this '<' and the '>' after it were read as a template list; put a comparison in parentheses")
	}
}
