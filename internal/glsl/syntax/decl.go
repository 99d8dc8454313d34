package syntax

import "github.com/goshade/goshade/internal/glsl/token"

func (p *Parser) declaration(global bool) Decl {
	d := Decl{Pos: p.tok.Pos, Directives: p.directives}
	d.Attributes = p.attributes()
	switch p.keyword {
	case KeywordPrecision:
		p.defaultPrecision(&d)
	case SPIRVExecutionMode, SPIRVExecutionModeID:
		d.Kind, d.Qualifiers = ExecutionMode, p.qualifiers.List(p.qualifier())
	default:
		if p.accept(token.Semicolon) {
			d.Kind = EmptyDecl
			return d
		}
		d.Qualifiers = p.qualifierList()
		if p.qualified(&d, global); d.Body != nil {
			return d
		}
	}
	if p.semicolon("the declaration"); p.failed && d.Kind != Variables && d.Kind != Block {
		d.Kind = BadDecl // variables are kept, so that their uses draw no further errors
	}
	return d
}

func (p *Parser) defaultPrecision(d *Decl) {
	p.takeKeyword()
	if p.keyword < LowP || p.keyword > HighP {
		p.expected("lowp, mediump or highp")
	}
	d.Kind, d.Qualifiers = DefaultPrecision, p.qualifiers.List(Qualifier{Keyword: p.keyword, Pos: p.tok.Pos})
	p.advance()
	d.Type = p.typeSpec()
}

// qualified parses what follows a declaration's qualifiers.
func (p *Parser) qualified(d *Decl, global bool) {
	next, hasQualifiers := p.peek(1).Kind, len(d.Qualifiers) > 0
	switch {
	case hasQualifiers && p.tok.Kind == token.Semicolon:
		d.Kind = Requalify
	case hasQualifiers && p.atName() && (next == token.Semicolon || next == token.Comma):
		d.Kind, d.Names = Requalify, p.declaratorList(false)
	case p.atName() && next == token.LeftBrace || p.atInlineBlock(d.Qualifiers):
		if d.Kind, d.Type = Block, p.inlineBlock(); p.tok.Kind == token.Ident {
			d.Names = p.declarators.List(p.declarator(false))
		}
	default:
		if d.Type = p.typeSpec(); p.failed {
			return
		}
		if d.Kind = Variables; p.tok.Kind == token.Ident && p.peek(1).Kind == token.LeftParen {
			p.function(d, global)
		} else if p.tok.Kind != token.Semicolon {
			d.Names = p.declaratorList(true)
		}
	}
}

func (p *Parser) declaratorList(initializers bool) []Declarator {
	mark := p.declarators.Mark()
	for more := true; more; more = p.accept(token.Comma) {
		if d := p.declarator(initializers); d.Name != 0 {
			p.declarators.Push(d)
		}
	}
	return p.declarators.Finish(mark)
}

func (p *Parser) declarator(initializer bool) Declarator {
	d := Declarator{Pos: p.tok.Pos}
	d.Name, d.Dims = p.name("a name"), p.dimensions()
	if initializer && p.accept(token.Assign) {
		d.Init = p.whole((*Parser).initializer)
	}
	return d
}

func (p *Parser) function(d *Decl, global bool) {
	name := Declarator{Pos: p.tok.Pos}
	name.Name = p.name("a function's name")
	d.Kind, d.Names = Function, p.declarators.List(name)
	if p.expect(token.LeftParen); p.atVoidList() {
		p.advance()
	}
	mark := p.decls.Mark()
	for more := p.tok.Kind != token.RightParen; more && !d.Variadic; more = p.accept(token.Comma) {
		if d.Variadic = p.accept(token.Dot); d.Variadic {
			p.expect(token.Dot)
			p.expect(token.Dot)
			break
		}
		p.decls.Push(p.parameter())
	}
	d.Members = p.decls.Finish(mark)
	p.expect(token.RightParen)
	if more := p.attributes(); more != nil {
		d.Attributes = append(d.Attributes, more...)
	}
	if p.tok.Kind != token.LeftBrace {
		return
	}
	if !global {
		p.fail("a function cannot be defined inside another; is a '}' missing above?")
		return
	}
	body := Stmt{Kind: Compound, Pos: p.tok.Pos}
	body.Body, body.Damaged = p.statements()
	d.Body = p.stmts.New(body)
}

func (p *Parser) parameter() Decl {
	d := Decl{Kind: Variables, Pos: p.tok.Pos}
	d.Qualifiers = p.qualifierList()
	if d.Type = p.typeSpec(); p.tok.Kind == token.Ident {
		d.Names = p.declarators.List(p.declarator(false))
	}
	return d
}

// members parses the body of a struct or a block.
func (p *Parser) members() []Decl {
	mark := p.decls.Mark()
	p.expect(token.LeftBrace)
	for more := p.enter(); more; more = p.tok.Kind != token.RightBrace && !p.failed {
		d := Decl{Kind: Variables, Pos: p.tok.Pos}
		d.Qualifiers = p.qualifierList()
		if p.atInlineBlock(d.Qualifiers) {
			d.Type = p.inlineBlock()
		} else {
			d.Type = p.typeSpec()
		}
		d.Names = p.declaratorList(false)
		if p.semicolon("the member"); len(d.Names) > 0 {
			p.decls.Push(d)
		}
	}
	p.leave()
	p.expect(token.RightBrace)
	return p.decls.Finish(mark)
}

func (p *Parser) atInlineBlock(qualifiers []Qualifier) bool {
	return len(qualifiers) > 0 && p.dialect.Meets(heaps) && (p.tok.Kind == token.LeftBrace || p.atName() && p.peek(1).Kind == token.LeftBrace)
}

func (p *Parser) inlineBlock() TypeSpec {
	t := TypeSpec{Pos: p.tok.Pos, Keyword: InlineBlock}
	if p.atName() {
		t.Name = p.name("a block's name")
	}
	t.Members = p.members()
	return t
}

func (p *Parser) typeSpec() TypeSpec {
	t := TypeSpec{Pos: p.tok.Pos, Keyword: p.keyword, Name: p.tok.Name, Builtin: p.typeName}
	switch p.keyword {
	case TypeName:
		if p.takeKeyword(); t.Builtin.Type.IsGeneric() && p.tok.Kind == token.Less {
			t.Args = p.argumentList(token.Less, token.Greater, (*Parser).typeArgument)
		}
	case Struct:
		p.advance()
		if t.Name = 0; p.tok.Kind != token.LeftBrace {
			t.Pos = p.tok.Pos
			t.Name = p.name("a struct's name")
		}
		t.Members = p.members()
	case SPIRVType:
		p.advance()
		t.Args = p.argumentList(token.LeftParen, token.RightParen, (*Parser).intrinsicArgument)
	default:
		if p.atName() && p.peek(1).Kind == token.Less && p.KeywordNeed(p.tok.Name) != nil {
			p.fail("'" + p.Text(p.tok.Name) + "' " + p.dialect.Explain(p.KeywordNeed(p.tok.Name)))
		}
		t.Name = p.name("a type")
	}
	t.Dims = p.dimensions()
	return t
}
