package syntax

import "github.com/goshade/goshade/internal/glsl/token"

// statements parses a list of statements between braces.
func (p *Parser) statements() (list []Stmt, damaged bool) {
	mark := p.stmts.Mark()
	p.expect(token.LeftBrace)
	for p.tok.Kind != token.RightBrace && p.tok.Kind != token.EOF {
		start := p.at
		if p.pushStatement(); p.failed {
			p.recover(start)
			damaged = true
		}
	}
	p.expect(token.RightBrace)
	return p.stmts.Finish(mark), damaged
}

func (p *Parser) pushStatement() {
	s := Stmt{Pos: p.tok.Pos, Directives: p.directives}
	if p.enter() {
		p.statement(&s)
	}
	p.leave()
	p.stmts.Push(s)
}

func (p *Parser) statement(s *Stmt) {
	s.Attributes = p.attributes()
	switch keyword := p.keyword; {
	case p.tok.Kind == token.LeftBrace:
		s.Kind = Compound
		s.Body, s.Damaged = p.statements()
	case keyword == KeywordIf:
		p.ifStatement(s)
	case keyword == KeywordFor || keyword == KeywordWhile:
		p.loop(s)
	case keyword == KeywordDo:
		p.doLoop(s)
	case keyword == KeywordSwitch:
		p.takeKeyword()
		s.Kind, s.Expr = Switch, p.parenthesized()
		s.Body, s.Damaged = p.statements()
	case keyword == KeywordCase || keyword == KeywordDefault:
		p.takeKeyword()
		if s.Kind = Case; keyword == KeywordCase {
			s.Expr = p.whole((*Parser).expression)
		}
		p.expect(token.Colon)
	case keyword.isJump():
		p.advance()
		if s.Kind, s.Keyword = Jump, keyword; keyword == Return && p.tok.Kind != token.Semicolon {
			s.Expr = p.whole((*Parser).expression)
		}
		p.semicolon("the statement")
	default:
		p.simpleStatement(s)
	}
}

func (p *Parser) simpleStatement(s *Stmt) {
	switch {
	case p.accept(token.Semicolon):
	case p.atDeclaration():
		s.Kind, s.Decl = DeclStmt, p.decls.New(p.declaration(false))
	default:
		s.Kind, s.Expr = ExprStmt, p.whole((*Parser).expression)
		if p.semicolon("the expression"); p.failed {
			s.Kind = Empty
		}
	}
}

// atDeclaration looks past a type, to see whether a name follows it or a constructor's arguments.
func (p *Parser) atDeclaration() bool {
	switch {
	case p.tok.Kind != token.Ident:
		return false
	case p.keyword == KeywordNonUniform:
		return p.peek(1).Kind != token.LeftParen
	case p.keyword.IsQualifier() || p.keyword == Struct || p.keyword == SPIRVType || p.keyword == KeywordPrecision:
		return true
	case p.keyword != NoKeyword && p.keyword != TypeName:
		return false
	}
	n := 1
	if p.keyword == TypeName && p.typeName.Type.IsGeneric() {
		n = p.skipGroups(n, token.Less, token.Greater)
	}
	next := p.peek(p.skipGroups(n, token.LeftBracket, token.RightBracket)).Kind
	return next == token.Ident || p.keyword == TypeName && next != token.LeftParen
}

// skipGroups returns how far ahead the first token is that follows the bracketed groups n ahead.
func (p *Parser) skipGroups(n int, opening, closing token.Kind) int {
	for depth := 0; ; n++ {
		switch kind := p.peek(n).Kind; {
		case kind == opening:
			depth++
		case depth == 0 || kind == token.Semicolon || kind == token.EOF:
			return n
		case kind == closing:
			depth--
		}
	}
}

func (p *Parser) parenthesized() Expr {
	p.expect(token.LeftParen)
	e := p.whole((*Parser).expression)
	p.expect(token.RightParen)
	return e
}

func (p *Parser) ifStatement(s *Stmt) {
	p.advance()
	s.Kind, s.Expr = If, p.parenthesized()
	mark := p.stmts.Mark()
	if p.pushStatement(); p.keyword == KeywordElse {
		p.advance()
		p.pushStatement()
	}
	s.Body = p.stmts.Finish(mark)
}

func (p *Parser) loop(s *Stmt) {
	isFor := p.keyword == KeywordFor
	blank := Stmt{Pos: s.Pos}
	start, condition, step := blank, blank, blank
	p.advance()
	p.expect(token.LeftParen)
	if s.Kind = While; isFor {
		s.Kind = For
		if p.simpleStatement(&start); p.tok.Kind != token.Semicolon {
			p.condition(&condition)
		}
		if p.expect(token.Semicolon); p.tok.Kind != token.RightParen {
			step.Kind, step.Expr = ExprStmt, p.whole((*Parser).expression)
		}
	} else {
		p.condition(&condition)
	}
	p.expect(token.RightParen)
	mark := p.stmts.Mark()
	p.stmts.Push(start)
	p.stmts.Push(condition)
	p.stmts.Push(step)
	p.pushStatement()
	s.Body = p.stmts.Finish(mark)
}

// condition parses what a loop tests, which may declare one initialized variable.
func (p *Parser) condition(s *Stmt) {
	if s.Pos = p.tok.Pos; !p.atDeclaration() {
		s.Kind, s.Expr = ExprStmt, p.whole((*Parser).expression)
		return
	}
	d := Decl{Kind: Variables, Pos: s.Pos, Qualifiers: p.qualifierList(), Type: p.typeSpec()}
	name := Declarator{Pos: p.tok.Pos}
	name.Name = p.name("a variable's name")
	p.expect(token.Assign)
	name.Init = p.whole((*Parser).initializer)
	if d.Names = p.declarators.List(name); !p.failed {
		s.Kind, s.Decl = DeclStmt, p.decls.New(d)
	}
}

func (p *Parser) doLoop(s *Stmt) {
	p.advance()
	mark := p.stmts.Mark()
	p.pushStatement()
	body := p.stmts.Finish(mark)[0]
	if p.keyword != KeywordWhile {
		p.expected("'while' after the body of 'do'")
	}
	p.advance()
	condition := Stmt{Kind: ExprStmt, Pos: p.tok.Pos}
	condition.Expr = p.parenthesized()
	p.semicolon("the loop")
	s.Kind, s.Body = DoWhile, p.stmts.List(Stmt{}, condition, Stmt{}, body)
}
