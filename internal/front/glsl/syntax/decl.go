package syntax

import "github.com/goshade/goshade/internal/front/glsl/token"

// declaration sets d, which starts as zero.
func (p *Parser) declaration(d *Decl, global bool) {
	d.Pos, d.Directives = p.tok.Pos, p.directives
	if p.atAttributes() {
		d.Attributes = p.attributes()
	}
	switch p.keyword {
	case KeywordPrecision:
		p.defaultPrecision(d)
	case SPIRVExecutionMode, SPIRVExecutionModeID:
		d.Kind = ExecutionMode
		p.qualifier(p.qualifiers.Extend(&d.Qualifiers))
	default:
		if p.accept(token.Semicolon) {
			d.Kind = EmptyDecl
			return
		}
		d.Qualifiers = p.qualifierList()
		if p.qualified(d, global); d.Body != nil {
			return
		}
	}
	if p.semicolon("the declaration"); p.failed && d.Kind != Variables && d.Kind != Block {
		d.Kind = BadDecl // variables are kept, so that their uses draw no further errors
	}
}

func (p *Parser) defaultPrecision(d *Decl) {
	p.takeKeyword()
	if !p.keyword.isPrecision() {
		p.expected("lowp, mediump or highp")
	}
	d.Kind, d.Qualifiers = DefaultPrecision, p.qualifiers.List(Qualifier{Keyword: p.keyword, Pos: p.tok.Pos})
	p.advance()
	p.typeSpec(&d.Type)
}

// qualified parses what follows a declaration's qualifiers.
func (p *Parser) qualified(d *Decl, global bool) {
	next, hasQualifiers := p.peek(1).Kind, len(d.Qualifiers) > 0
	switch {
	case hasQualifiers && p.tok.Kind == token.Semicolon:
		d.Kind = Requalify
	case hasQualifiers && p.atName() && (next == token.Semicolon || next == token.Comma):
		d.Kind = Requalify
		p.declaratorList(d, false)
	case p.atName() && next == token.LeftBrace || p.atInlineBlock(d.Qualifiers):
		d.Kind = Block
		if p.inlineBlock(&d.Type); p.tok.Kind == token.Ident {
			p.declarator(d)
		}
	default:
		if p.typeSpec(&d.Type); p.failed {
			return
		}
		if d.Kind = Variables; p.tok.Kind == token.Ident && p.peek(1).Kind == token.LeftParen {
			p.function(d, global)
		} else if p.tok.Kind != token.Semicolon {
			p.declaratorList(d, true)
		}
	}
}

func (p *Parser) declaratorList(d *Decl, initializers bool) {
	for more := true; more; more = p.accept(token.Comma) {
		name := p.declarator(d)
		if initializers && p.accept(token.Assign) {
			p.wholeInitializer(&name.Init)
		}
		if name.Name == 0 {
			d.Names = d.Names[:len(d.Names)-1]
		}
	}
}

// declarator adds a name to d, with any array sizes.
func (p *Parser) declarator(d *Decl) *Declarator {
	name := p.addName(d, "a name")
	if p.tok.Kind == token.LeftBracket {
		name.Dims = p.dimensions()
	}
	return name
}

func (p *Parser) addName(d *Decl, what string) *Declarator {
	name := p.declarators.Extend(&d.Names)
	*name = Declarator{}
	name.Pos = p.tok.Pos
	name.Name = p.name(what)
	return name
}

// addMember starts a member or a parameter, and parses its qualifiers.
func (p *Parser) addMember(list *[]Decl) *Decl {
	d := p.decls.Extend(list)
	*d = Decl{}
	d.Kind, d.Pos = Variables, p.tok.Pos
	d.Qualifiers = p.qualifierList()
	return d
}

func (p *Parser) function(d *Decl, global bool) {
	d.Kind = Function
	p.addName(d, "a function's name")
	if p.expect(token.LeftParen); p.atVoidList() {
		p.advance()
	}
	for more := p.tok.Kind != token.RightParen; more && !d.Variadic; more = p.accept(token.Comma) {
		if d.Variadic = p.accept(token.Dot); d.Variadic {
			p.expect(token.Dot)
			p.expect(token.Dot)
			break
		}
		p.parameter(p.addMember(&d.Members))
	}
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
	d.Body = p.stmts.New()
	d.Body.Kind, d.Body.Pos = Compound, p.tok.Pos
	if d.Skipped = p.bodyEnd != 0; d.Skipped {
		p.seek(p.bodyEnd)
	} else {
		d.Body.Body, d.Body.Damaged = p.statements()
	}
	d.BodyEnd = p.tokens[p.at-1].Pos
}

func (p *Parser) parameter(d *Decl) {
	if p.typeSpec(&d.Type); p.tok.Kind == token.Ident {
		p.declarator(d)
	}
}

// members parses the body of a struct or a block.
func (p *Parser) members() (list []Decl) {
	p.expect(token.LeftBrace)
	for more := p.enter(); more; more = p.tok.Kind != token.RightBrace && !p.failed {
		d := p.addMember(&list)
		if p.atInlineBlock(d.Qualifiers) {
			p.inlineBlock(&d.Type)
		} else {
			p.typeSpec(&d.Type)
		}
		p.declaratorList(d, false)
		if p.semicolon("the member"); len(d.Names) == 0 {
			list = list[:len(list)-1]
		}
	}
	p.leave()
	p.expect(token.RightBrace)
	return list
}

func (p *Parser) atInlineBlock(qualifiers []Qualifier) bool {
	return len(qualifiers) > 0 && (p.tok.Kind == token.LeftBrace || p.atName() && p.peek(1).Kind == token.LeftBrace) && p.dialect.Meets(heaps)
}

func (p *Parser) inlineBlock(t *TypeSpec) {
	t.Pos, t.Keyword = p.tok.Pos, InlineBlock
	if p.atName() {
		t.Name = p.name("a block's name")
	}
	t.Members = p.members()
}

// typeSpec sets t, which starts as zero.
func (p *Parser) typeSpec(t *TypeSpec) {
	t.Pos, t.Keyword, t.Name = p.tok.Pos, p.keyword, p.tok.Name
	switch p.keyword {
	case TypeName:
		t.Builtin = p.builtinType()
		if p.takeKeyword(); p.tok.Kind == token.Less && t.Builtin.Type.IsGeneric() {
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
			need := p.KeywordNeed(p.tok.Name)
			p.fail("'" + p.Text(p.tok.Name) + "' " + p.dialect.Explain(need))
			p.source.OfferExtension(p.list, &p.dialect, need)
		}
		t.Name = p.name("a type")
	}
	if p.tok.Kind == token.LeftBracket {
		t.Dims = p.dimensions()
	}
}
