package syntax

import "github.com/goshade/goshade/internal/front/glsl/token"

// statements parses a list of statements between braces.
func (p *Parser) statements() (list []Stmt, damaged bool) {
	p.expect(token.LeftBrace)
	for p.tok.Kind != token.RightBrace && p.tok.Kind != token.EOF {
		start := p.at
		if p.nested(p.stmts.Extend(&list)); p.failed {
			p.recover(start)
			damaged = true
		}
	}
	p.expect(token.RightBrace)
	return list, damaged || p.failed
}

// nested parses a statement one level deeper.
func (p *Parser) nested(s *Stmt) {
	*s = Stmt{}
	if s.Pos, s.Directives = p.tok.Pos, p.directives; p.enter() {
		p.statement(s)
	}
	p.leave()
}

func (p *Parser) statement(s *Stmt) {
	if p.atAttributes() {
		s.Attributes = p.attributes()
	}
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
		s.Kind = Switch
		p.parenthesized(&s.Expr)
		s.Body, s.Damaged = p.statements()
	case keyword == KeywordCase || keyword == KeywordDefault:
		p.takeKeyword()
		if s.Kind = Case; keyword == KeywordCase {
			p.wholeExpression(&s.Expr)
		}
		p.expect(token.Colon)
	case keyword.isJump():
		p.advance()
		if s.Kind, s.Keyword = Jump, keyword; keyword == Return && p.tok.Kind != token.Semicolon {
			p.wholeExpression(&s.Expr)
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
		s.Kind, s.Decl = DeclStmt, p.decls.New()
		p.declaration(s.Decl, false)
	default:
		s.Kind = ExprStmt
		p.wholeExpression(&s.Expr)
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
	if p.keyword == TypeName && p.peek(1).Kind == token.Less && p.builtinType().Type.IsGeneric() {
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

func (p *Parser) parenthesized(e *Expr) {
	p.expect(token.LeftParen)
	p.wholeExpression(e)
	p.expect(token.RightParen)
}

func (p *Parser) ifStatement(s *Stmt) {
	p.advance()
	s.Kind = If
	p.parenthesized(&s.Expr)
	if p.nested(p.stmts.Extend(&s.Body)); p.keyword == KeywordElse {
		p.advance()
		p.nested(p.stmts.Extend(&s.Body))
	}
}

// loopParts makes s a loop whose parts are all Empty.
func (p *Parser) loopParts(s *Stmt, kind StmtKind) (start, condition, step, body *Stmt) {
	s.Kind, s.Body = kind, p.stmts.Make(4)
	for i := range s.Body {
		s.Body[i] = Stmt{}
		s.Body[i].Pos = s.Pos
	}
	return &s.Body[0], &s.Body[1], &s.Body[2], &s.Body[3]
}

func (p *Parser) loop(s *Stmt) {
	start, condition, step, body := p.loopParts(s, While)
	if p.keyword == KeywordFor {
		s.Kind = For
	}
	p.advance()
	if p.expect(token.LeftParen); s.Kind == For {
		if p.simpleStatement(start); p.tok.Kind != token.Semicolon {
			p.condition(condition)
		}
		if p.expect(token.Semicolon); p.tok.Kind != token.RightParen {
			step.Kind = ExprStmt
			p.wholeExpression(&step.Expr)
		}
	} else {
		p.condition(condition)
	}
	p.expect(token.RightParen)
	p.nested(body)
}

// condition parses what a loop tests, which may declare one initialized variable.
func (p *Parser) condition(s *Stmt) {
	if s.Pos = p.tok.Pos; !p.atDeclaration() {
		s.Kind = ExprStmt
		p.wholeExpression(&s.Expr)
		return
	}
	d := p.decls.New()
	d.Kind, d.Pos, d.Qualifiers = Variables, s.Pos, p.qualifierList()
	p.typeSpec(&d.Type)
	name := p.addName(d, "a variable's name")
	p.expect(token.Assign)
	if p.wholeInitializer(&name.Init); !p.failed {
		s.Kind, s.Decl = DeclStmt, d
	}
}

func (p *Parser) doLoop(s *Stmt) {
	_, condition, _, body := p.loopParts(s, DoWhile)
	p.advance()
	if p.nested(body); p.keyword != KeywordWhile {
		p.expected("'while' after the body of 'do'")
	}
	p.advance()
	condition.Kind, condition.Pos = ExprStmt, p.tok.Pos
	p.parenthesized(&condition.Expr)
	p.semicolon("the loop")
}
