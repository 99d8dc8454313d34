package syntax

import "github.com/goshade/goshade/internal/glsl/token"

// precedence is how tightly each binary operator binds; zero for other tokens.
var precedence = [256]uint8{
	token.LogicalOr: 1, token.LogicalXor: 2, token.LogicalAnd: 3,
	token.Or: 4, token.Xor: 5, token.And: 6,
	token.Equal: 7, token.NotEqual: 7,
	token.Less: 8, token.Greater: 8, token.LessEqual: 8, token.GreaterEqual: 8,
	token.Shl: additive - 1, token.Shr: additive - 1,
	token.Add: additive, token.Sub: additive,
	token.Mul: 11, token.Div: 11, token.Rem: 11,
}

const additive = 10

// setOperands completes a node.
func (p *Parser) setOperands(e *Expr, operands []Expr) {
	var height uint16
	for i := range operands {
		height = max(height, operands[i].height)
	}
	if height >= MaxHeight {
		p.stop("this expression is", MaxHeight)
	}
	e.Operands, e.height = operands, height+1
}

// wrap makes e the first operand of a new node, which takes its place. The other
// operands, if any, have been pushed since the mark and after e itself.
func (p *Parser) wrap(e *Expr, kind ExprKind, operator token.Token, mark int) {
	*e = Expr{Kind: kind, Op: operator.Kind, Pos: operator.Pos}
	p.setOperands(e, p.exprs.Finish(mark))
}

// push parses an expression with the given rule, as the next item of a list.
func (p *Parser) push(rule func(*Parser, *Expr)) {
	e := p.exprs.New(Expr{})
	rule(p, e)
	p.exprs.Push(*e)
}

// open starts a list of operands with e, consumes the operator, and returns both for wrap.
func (p *Parser) open(e *Expr) (operator token.Token, mark int) {
	operator, mark = p.tok, p.exprs.Mark()
	p.exprs.Push(*e)
	p.advance()
	return operator, mark
}

// whole parses with the rule, and discards an expression that has a syntax error in it.
func (p *Parser) whole(rule func(*Parser, *Expr)) Expr {
	e := p.exprs.New(Expr{})
	if rule(p, e); p.failed {
		return Expr{Kind: BadExpr, Pos: p.tok.Pos}
	}
	return *e
}

func (p *Parser) expression(e *Expr) {
	for p.assignment(e); p.tok.Kind == token.Comma; {
		operator, mark := p.open(e)
		p.assignment(e)
		p.exprs.Push(*e)
		p.wrap(e, Binary, operator, mark)
	}
}

// endsOperand marks the tokens after which an operand has no operator.
var endsOperand = [256]bool{token.Comma: true, token.RightParen: true, token.RightBracket: true, token.Semicolon: true}

func (p *Parser) assignment(e *Expr) {
	if (p.atName() || p.tok.Kind == token.Number) && endsOperand[p.peek(1).Kind] { // as half of all arguments are
		p.primary(e)
		return
	}
	if p.enter() {
		p.conditional(e)
	}
	if p.tok.Kind >= token.AddAssign && p.tok.Kind <= token.Assign {
		operator, mark := p.open(e)
		p.assignment(e)
		p.exprs.Push(*e)
		p.wrap(e, Assign, operator, mark)
	}
	p.leave()
}

func (p *Parser) conditional(e *Expr) {
	if p.binary(e, 1); p.tok.Kind != token.Question {
		return
	}
	operator, mark := p.open(e)
	p.expression(e)
	p.exprs.Push(*e)
	p.expect(token.Colon)
	p.assignment(e)
	p.exprs.Push(*e)
	p.wrap(e, Conditional, operator, mark)
}

func (p *Parser) binary(e *Expr, least uint8) {
	for p.unary(e); precedence[p.tok.Kind] >= least; {
		operator, mark := p.open(e)
		p.binary(e, precedence[operator.Kind]+1)
		p.exprs.Push(*e)
		p.wrap(e, Binary, operator, mark)
	}
}

func (p *Parser) unary(e *Expr) {
	switch operator := p.tok; operator.Kind {
	case token.Add, token.Sub, token.Not, token.Tilde, token.Increment, token.Decrement:
		if p.enter() {
			p.advance()
			p.unary(e)
		}
		p.leave()
		mark := p.exprs.Mark()
		p.exprs.Push(*e)
		p.wrap(e, Prefix, operator, mark)
	default:
		p.primary(e)
		p.postfix(e)
	}
}

func (p *Parser) postfix(e *Expr) {
	for {
		switch p.tok.Kind {
		case token.Dot:
			_, mark := p.open(e)
			member := p.tok
			if !p.accept(token.Ident) {
				p.expected("a member or a swizzle after '.'")
			}
			p.wrap(e, Member, member, mark)
			e.Name = member.Name
		case token.LeftBracket:
			operator, mark := p.open(e)
			if *e = (Expr{Pos: operator.Pos}); p.tok.Kind != token.RightBracket {
				p.expression(e)
			}
			p.exprs.Push(*e)
			p.expect(token.RightBracket)
			p.wrap(e, Index, operator, mark)
		case token.LeftParen:
			p.call(e)
		case token.Increment, token.Decrement:
			operator, mark := p.open(e)
			p.wrap(e, Postfix, operator, mark)
		default:
			return
		}
	}
}

func (p *Parser) call(e *Expr) {
	callee := token.Token{Pos: e.Pos}
	_, mark := p.open(e)
	if p.atVoidList() {
		p.advance()
	}
	for more := p.tok.Kind != token.RightParen; more; more = p.accept(token.Comma) {
		p.assignment(e)
		p.exprs.Push(*e)
	}
	p.expect(token.RightParen)
	p.wrap(e, Call, callee, mark)
}

// atVoidList reports whether a list of arguments or parameters is the lone word void.
func (p *Parser) atVoidList() bool {
	return p.keyword == TypeName && p.typeName.Name == "void" && p.peek(1).Kind == token.RightParen
}

func (p *Parser) primary(e *Expr) {
	*e = Expr{Pos: p.tok.Pos, Name: p.tok.Name}
	switch {
	case p.atName():
		e.Kind = Name
	case p.tok.Kind == token.Number:
		e.Kind = Number
	case p.tok.Kind == token.String:
		e.Kind = String
	case p.keyword == KeywordTrue:
		e.Kind = True
	case p.keyword == KeywordFalse:
		e.Kind = False
	case p.keyword == TypeName || p.keyword == SPIRVType:
		e.Kind, e.Type = TypeExpr, p.types.New(p.typeSpec())
		return
	case p.keyword == KeywordNonUniform:
		p.advance()
		p.expect(token.LeftParen)
		mark := p.exprs.Mark()
		p.push((*Parser).assignment)
		p.expect(token.RightParen)
		p.wrap(e, NonUniform, token.Token{Pos: e.Pos}, mark)
		return
	case p.accept(token.LeftParen):
		p.expression(e)
		p.expect(token.RightParen)
		return
	default:
		p.expected("an expression")
	}
	if p.reserved {
		e.Kind = BadExpr
	}
	p.takeKeyword()
}

func (p *Parser) initializer(e *Expr) {
	if p.tok.Kind != token.LeftBrace {
		p.assignment(e)
		return
	}
	p.items(e, token.RightBrace, (*Parser).initializer)
}

// items parses a List from its opening token to its closing one. A comma may end it.
func (p *Parser) items(e *Expr, closing token.Kind, item func(*Parser, *Expr)) {
	opening, mark := p.tok, p.exprs.Mark()
	p.advance()
	for more := p.enter(); more && p.tok.Kind != closing; more = p.accept(token.Comma) {
		item(p, e)
		p.exprs.Push(*e)
	}
	p.leave()
	p.expect(closing)
	p.wrap(e, List, opening, mark)
}

// dimensions parses any number of array sizes.
func (p *Parser) dimensions() []Expr {
	if p.tok.Kind != token.LeftBracket {
		return nil
	}
	mark := p.exprs.Mark()
	for p.tok.Kind == token.LeftBracket && !p.atAttributes() {
		size := Expr{Pos: p.tok.Pos}
		if p.advance(); p.tok.Kind != token.RightBracket {
			size = p.whole((*Parser).conditional)
		}
		p.exprs.Push(size)
		p.expect(token.RightBracket)
	}
	return p.exprs.Finish(mark)
}
