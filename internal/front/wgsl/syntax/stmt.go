package syntax

// block reads statements in braces, in a scope of their own.
func (p *Parser) block() ID {
	attributes := p.attributes()
	outer := p.scopes.enter()
	id := p.braced(attributes, (*Parser).statement)
	p.scopes.leave(outer)
	return id
}

func (p *Parser) nest() {
	if p.statementDepth++; p.statementDepth > MaxStatementDepth {
		p.abandon("statements can be nested at most %d deep, counting each 'else if'", MaxStatementDepth)
	}
}

// braced reads items in braces. After an error in one, it goes on with the next.
func (p *Parser) braced(attributes ID, item func(*Parser) ID) ID {
	id := p.open(Block)
	p.tree.Node(id).Attributes = attributes
	if !p.accept(tOpenBrace) {
		p.expected("'{'")
		return p.close(id, 0, 0, 0)
	}
	var items list
	for p.nest(); p.tok != tCloseBrace && p.tok != tEnd && !p.atGlobal(); {
		start := p.next
		next := item(p)
		if p.link(&items, next); p.failed {
			p.skipStatement(start)
			p.giveUp(next, start)
		}
	}
	if p.statementDepth--; p.tok != tCloseBrace && p.damaged {
		p.failQuietly()
	}
	p.expect(tCloseBrace)
	return p.close(id, items.first, 0, 0)
}

// atGlobal reports whether a declaration follows that only module scope can have, at the start of
// a line. The function before it has lost a brace.
func (p *Parser) atGlobal() bool {
	i := p.next
	for depth := 0; p.scanner.tokens[p.next].kind == tAt && i < min(p.next+maxAttributeTokens, len(p.scanner.tokens)-1); i++ {
		if kind := p.scanner.tokens[i].kind; kind == tOpenParen {
			depth++
		} else if kind == tCloseParen {
			depth--
		} else if depth == 0 && kind != tAt && p.scanner.tokens[i-1].kind != tAt {
			break
		}
	}
	kind := p.scanner.tokens[i].kind
	return (kind == tFn || kind == tStruct) && p.startsLine()
}

// maxAttributeTokens is how far atGlobal looks ahead.
const maxAttributeTokens = 64

// skipStatement passes the rest of a statement that began at a token and has an error.
func (p *Parser) skipStatement(start int) {
	inHeader := p.scanner.tokens[start].kind == tFor // whose semicolons end nothing
	p.resume()
	for depth := 0; p.tok != tEnd && !p.atGlobal(); p.advance() {
		switch p.tok {
		case tOpenBrace:
			depth++
		case tCloseBrace:
			if depth--; depth < 0 {
				return
			}
			if next := p.peek(); depth == 0 && next != tElse {
				p.advance()
				return
			}
		case tSemicolon:
			if depth == 0 && !inHeader {
				p.advance()
				return
			}
		case tLet, tVar, tConst, tIf, tFor, tWhile, tLoop, tSwitch, tReturn:
			if depth == 0 && p.next > start && p.startsLine() {
				return
			}
		}
	}
	p.lastFail = p.next
}

func (p *Parser) statement() (id ID) {
	attributes := p.attributes()
	switch p.tok {
	case tOpenBrace:
		id = p.block()
	case tIf:
		id = p.ifStatement()
	case tSwitch:
		id = p.keyword(Switch)
		selector := p.expression()
		p.close(id, selector, p.braced(p.attributes(), (*Parser).clause), 0)
	case tLoop:
		id = p.loopBody(p.keyword(Loop), 0, 0, 0)
	case tWhile:
		id = p.keyword(While)
		p.loopBody(id, 0, p.expression(), 0)
	case tFor:
		id = p.forStatement()
	default:
		if attributes != 0 && !p.failed {
			p.messages.ErrorAt(p.tree.Range(attributes), "this statement cannot have attributes")
		}
		return p.plainStatement()
	}
	p.tree.Node(id).Attributes = attributes
	return id
}

// keyword opens a node at its keyword, and passes that.
func (p *Parser) keyword(kind Kind) ID {
	id := p.open(kind)
	p.advance()
	return id
}

func (p *Parser) plainStatement() (id ID) {
	switch p.tok {
	case tSemicolon:
	case tContinuing:
		id = p.keyword(Continuing)
		return p.last(p.close(id, p.block(), 0, 0))
	case tBreak:
		if id = p.keyword(Break); p.accept(tIf) {
			p.tree.Node(id).Kind = BreakIf
			p.close(id, p.expression(), 0, 0)
			p.semicolon()
			return p.last(id)
		}
		p.close(id, 0, 0, 0)
	case tContinue:
		id = p.close(p.keyword(Continue), 0, 0, 0)
	case tDiscard:
		id = p.close(p.keyword(Discard), 0, 0, 0)
	case tReturn:
		if id = p.keyword(Return); p.tok == tSemicolon || p.tok == tCloseBrace {
			p.close(id, 0, 0, 0)
		} else {
			p.close(id, p.expression(), 0, 0)
		}
	case tConstAssert:
		id = p.assertion()
	default:
		id = p.initializer()
	}
	p.semicolon()
	return id
}

// last refuses an empty statement after one that must end its block. The checker finds any other.
func (p *Parser) last(id ID) ID {
	if p.tok == tSemicolon {
		p.expected("'}'")
	}
	return id
}

func (p *Parser) assertion() ID {
	id := p.keyword(Assert)
	return p.close(id, p.expression(), 0, 0)
}

// initializer reads what can start a for loop: a declaration, an assignment or a call.
func (p *Parser) initializer() ID {
	if p.tok != tVar && p.tok != tLet && p.tok != tConst {
		return p.update()
	}
	id := p.value()
	p.scopes.declare(id)
	return id
}

// update reads an assignment or a call.
func (p *Parser) update() ID {
	switch p.tok {
	case tUnderscore:
		id := p.keyword(Assign)
		p.expect(tAssign)
		return p.close(id, 0, p.expression(), 0)
	case tName, tReserved, tOpenParen, Star, And:
	case tIncrement, tDecrement:
		p.fail("'%s' goes after the variable", p.tok)
		return 0
	default:
		p.expected("a statement")
		return 0
	}
	id := p.open(Assign)
	target := p.unary()
	n, operator := p.tree.Node(id), p.current
	switch n.Pos = operator.start; {
	case p.tok == tAssign || p.tok == tCompoundAssign:
		n.Op = operator.op
		p.advance()
		return p.close(id, target, p.expression(), 0)
	case p.tok == tIncrement || p.tok == tDecrement:
		n.Kind, n.Op = Increment, Plus+p.tok-tIncrement
		p.advance()
	case p.tree.Kind(target) == Call:
		n.Kind, n.Pos = CallStmt, n.Start
	case p.tree.Kind(target) == Ident && p.tok == tName && !p.startsLine():
		p.fail("a declaration starts with 'let', 'var' or 'const', and has its type after the name")
	default:
		p.expected("an assignment or a call")
	}
	return p.close(id, target, 0, 0)
}

func (p *Parser) ifStatement() ID {
	id := p.keyword(If)
	condition := p.expression()
	then, otherwise := p.block(), ID(0)
	switch {
	case !p.accept(tElse):
	case p.tok == tIf:
		p.nest()
		otherwise = p.ifStatement()
		p.statementDepth--
	default:
		otherwise = p.block()
	}
	return p.close(id, condition, then, otherwise)
}

func (p *Parser) clause() ID {
	var selectors list
	id := p.open(Case)
	switch {
	case p.tok == tDefault:
		p.link(&selectors, p.selector())
	case p.accept(tCase):
		p.link(&selectors, p.selector())
		for p.accept(tComma) && p.tok != tColon && p.tok != tOpenBrace && p.tok != tAt {
			p.link(&selectors, p.selector())
		}
	default:
		p.expected("'case' or 'default'")
	}
	p.accept(tColon)
	return p.close(id, selectors.first, p.block(), 0)
}

func (p *Parser) selector() ID {
	if p.tok == tDefault {
		return p.literal(Default)
	}
	return p.expression()
}

func (p *Parser) forStatement() ID {
	var start, condition, step ID
	id, outer := p.keyword(For), p.scopes.enter()
	if p.expect(tOpenParen); p.tok != tSemicolon {
		start = p.initializer()
	}
	if p.expect(tSemicolon); p.tok != tSemicolon {
		condition = p.expression()
	}
	if p.expect(tSemicolon); p.tok != tCloseParen {
		step = p.update()
	}
	p.expect(tCloseParen)
	p.loopBody(id, start, condition, step)
	p.scopes.leave(outer)
	return id
}

func (p *Parser) loopBody(id, start, condition, step ID) ID {
	body := p.block()
	p.tree.Node(id).D = body
	return p.close(id, start, condition, step)
}
