package syntax

import "github.com/goshade/goshade/internal/front/glsl/token"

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

// Each rule sets the node that it is given, so that no node is moved more than once.

// wrap makes e the first of a new node's operands. That takes its place, and the current token as its operator.
func (p *Parser) wrap(e *Expr, kind ExprKind, count int) []Expr {
	operands := p.exprs.Make(count)
	operands[0] = *e
	e.Kind, e.Op, e.Pos, e.Name, e.Operands, e.Type = kind, p.tok.Kind, p.tok.Pos, 0, operands, nil
	p.advance()
	return operands
}

// measure completes a node whose operands have been parsed.
func (p *Parser) measure(e *Expr) {
	var height uint16
	for i := range e.Operands {
		height = max(height, e.Operands[i].height)
	}
	if e.height, e.last = height+1, int32(p.at-1); height >= MaxHeight {
		p.stop("this expression is", MaxHeight)
	}
}

// discardIfFailed follows the parsing of a whole expression.
func (p *Parser) discardIfFailed(e *Expr) {
	if p.failed {
		*e = Expr{Kind: BadExpr, Pos: p.tok.Pos, Operands: p.exprs.List(*e)}
	}
}

func (p *Parser) wholeExpression(e *Expr) {
	p.expression(e)
	p.discardIfFailed(e)
}

func (p *Parser) wholeConditional(e *Expr) {
	p.conditional(e)
	p.discardIfFailed(e)
}

func (p *Parser) expression(e *Expr) {
	for p.assignment(e); p.tok.Kind == token.Comma; p.measure(e) {
		p.assignment(&p.wrap(e, Binary, 2)[1])
	}
}

// endsOperand marks the tokens after which an operand has no operator.
var endsOperand = [256]bool{token.Comma: true, token.RightParen: true, token.RightBracket: true, token.Semicolon: true}

// loneOperand parses a name or a number that no operator follows, as half of all arguments are.
func (p *Parser) loneOperand(e *Expr) bool {
	if !p.atLeaf() || !endsOperand[p.tokens[p.at+1].Kind] {
		return false
	}
	p.leaf(e)
	return true
}

// atLeaf reports whether the token is a number, or a name that is free for use.
func (p *Parser) atLeaf() bool {
	return leafKinds[p.tok.Kind] != NoExpr && p.keyword == NoKeyword && !p.reserved
}

var leafKinds = [256]ExprKind{token.Ident: Name, token.Number: Number}

// leaf is the short way through primary, if atLeaf holds.
func (p *Parser) leaf(e *Expr) {
	*e = Expr{Kind: leafKinds[p.tok.Kind], Pos: p.tok.Pos, Name: p.tok.Name, last: int32(p.at)}
	p.seek(p.at + 1)
}

func (p *Parser) assignment(e *Expr) {
	if p.loneOperand(e) {
		return
	}
	if !p.enter() {
		*e = Expr{}
	} else if p.binary(e, 1); p.tok.Kind == token.Question {
		p.arms(e)
	}
	if p.tok.Kind >= token.AddAssign && p.tok.Kind <= token.Assign {
		p.assignment(&p.wrap(e, Assign, 2)[1])
		p.measure(e)
	}
	p.leave()
}

func (p *Parser) conditional(e *Expr) {
	if p.loneOperand(e) {
		return
	}
	if p.binary(e, 1); p.tok.Kind == token.Question {
		p.arms(e)
	}
}

// arms parses what follows the condition e in a conditional.
func (p *Parser) arms(e *Expr) {
	operands := p.wrap(e, Conditional, 3)
	p.expression(&operands[1])
	p.expect(token.Colon)
	p.assignment(&operands[2])
	p.measure(e)
}

func (p *Parser) binary(e *Expr, least uint8) {
	if p.atLeaf() {
		p.leaf(e)
	} else {
		p.unary(e)
	}
	for ; startsPostfix[p.tok.Kind]; p.measure(e) {
		p.postfix(e)
	}
	for ; precedence[p.tok.Kind] >= least; p.measure(e) {
		tighter := precedence[p.tok.Kind] + 1
		p.binary(&p.wrap(e, Binary, 2)[1], tighter)
	}
}

func (p *Parser) unary(e *Expr) {
	switch p.tok.Kind {
	case token.Add, token.Sub, token.Not, token.Tilde, token.Increment, token.Decrement:
		if *e = (Expr{}); p.enter() {
			p.unary(&p.wrap(e, Prefix, 1)[0])
			p.measure(e)
		}
		p.leave()
	default:
		for p.primary(e); startsPostfix[p.tok.Kind]; p.measure(e) {
			p.postfix(e)
		}
	}
}

var startsPostfix = [256]bool{token.Dot: true, token.LeftBracket: true, token.LeftParen: true, token.Increment: true, token.Decrement: true}

func (p *Parser) postfix(e *Expr) {
	switch p.tok.Kind {
	case token.Dot:
		p.wrap(e, Member, 1)
		if e.Pos, e.Name = p.tok.Pos, p.tok.Name; !p.accept(token.Ident) {
			p.expected("a member or a swizzle after '.'")
		}
	case token.LeftBracket:
		index := &p.wrap(e, Index, 2)[1]
		if *index = (Expr{Pos: e.Pos}); p.tok.Kind != token.RightBracket {
			p.expression(index)
		}
		p.expect(token.RightBracket)
	case token.LeftParen:
		p.call(e)
	default:
		p.wrap(e, Postfix, 1)
	}
}

func (p *Parser) call(e *Expr) {
	const usualOperands = 4
	pos := e.Pos
	operands := p.wrap(e, Call, usualOperands)[:1]
	if p.atVoidList() {
		p.advance()
	}
	for more := p.tok.Kind != token.RightParen; more; more = p.accept(token.Comma) {
		p.assignment(p.exprs.Extend(&operands))
	}
	p.expect(token.RightParen)
	e.Pos, e.Operands = pos, operands
}

// atVoidList reports whether a list of arguments or parameters is the lone word void.
func (p *Parser) atVoidList() bool {
	return p.keyword == TypeName && p.peek(1).Kind == token.RightParen && p.builtinType().Name == "void"
}

func (p *Parser) primary(e *Expr) {
	*e = Expr{Pos: p.tok.Pos, Name: p.tok.Name, last: int32(p.at)}
	switch {
	case p.atName():
		e.Kind = Name
	case p.tok.Kind == token.Number:
		e.Kind = Number
	case p.keyword == TypeName || p.keyword == SPIRVType:
		e.Kind, e.Type = TypeExpr, p.types.New()
		p.typeSpec(e.Type)
		return
	case p.accept(token.LeftParen):
		p.expression(e)
		p.expect(token.RightParen)
		return
	case p.tok.Kind == token.String:
		e.Kind = String
	case p.keyword == KeywordTrue:
		e.Kind = True
	case p.keyword == KeywordFalse:
		e.Kind = False
	case p.keyword == KeywordNonUniform:
		operand := &p.wrap(e, NonUniform, 1)[0]
		p.expect(token.LeftParen)
		p.assignment(operand)
		p.expect(token.RightParen)
		p.measure(e)
		return
	default:
		p.expected("an expression")
	}
	if p.reserved {
		e.Kind = BadExpr
	}
	p.takeKeyword()
}

func (p *Parser) wholeInitializer(e *Expr) {
	p.initializer(e)
	p.discardIfFailed(e)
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
	*e = Expr{Kind: List, Op: p.tok.Kind, Pos: p.tok.Pos}
	p.advance()
	for more := p.enter(); more && p.tok.Kind != closing; more = p.accept(token.Comma) {
		item(p, p.exprs.Extend(&e.Operands))
	}
	p.leave()
	p.expect(closing)
	p.measure(e)
}

// dimensions parses any number of array sizes.
func (p *Parser) dimensions() (sizes []Expr) {
	for p.tok.Kind == token.LeftBracket && !p.atAttributes() {
		size := p.exprs.Extend(&sizes)
		*size = Expr{Pos: p.tok.Pos}
		if p.advance(); p.tok.Kind != token.RightBracket {
			p.wholeConditional(size)
		}
		p.expect(token.RightBracket)
	}
	return sizes
}
