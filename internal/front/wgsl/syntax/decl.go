package syntax

import "slices"

func (p *Parser) module() {
	var directives list
	declaring, recovering := false, false
	for p.tok != tEnd {
		var id ID
		start, isDirective := p.next, p.tok == tEnable || p.tok == tRequires || p.tok == tDiagnostic
		if isDirective && declaring {
			p.messages.ErrorAt(p.currentRange(), "'%s' must come before all declarations", p.tok)
		}
		if p.damaged = false; isDirective {
			id = p.directive()
			p.link(&directives, id)
		} else if declaring = true; !p.accept(tSemicolon) {
			id = p.global(recovering)
			p.scopes.declareGlobal(id)
		}
		if recovering = p.damaged; p.failed {
			p.skipGlobal(start)
			p.giveUp(id, start)
		}
	}
	p.tree.Directives = directives.first
}

// skipGlobal passes the rest of a declaration that began at a token and has an error.
func (p *Parser) skipGlobal(start int) {
	depth := 0
	for _, t := range p.scanner.tokens[start:p.next] {
		depth += nesting(t.kind)
	}
	for p.resume(); p.tok != tEnd; p.advance() {
		last := p.scanner.tokens[max(p.next-1, 0)].kind
		starts := slices.Contains([]Token{tAt, tVar, tConst, tOverride, tAlias, tConstAssert, tFn, tStruct, tEnable, tRequires}, p.tok)
		if p.next > start && starts && (depth <= 0 && (last == tSemicolon || last == tCloseBrace) || p.atGlobal()) {
			return
		}
		depth += nesting(p.tok)
	}
}

func nesting(kind Token) int {
	switch kind {
	case tOpenBrace:
		return 1
	case tCloseBrace:
		return -1
	}
	return 0
}

func (p *Parser) directive() ID {
	var words ID
	id := p.open(Diagnostic)
	if keyword := p.tok; p.accept(tDiagnostic) {
		p.expect(tOpenParen)
		words = p.separated(tCloseParen, (*Parser).word)
		p.semicolon()
	} else {
		if p.tree.Node(id).Kind = Enable; keyword == tRequires {
			p.tree.Node(id).Kind = Requires
		}
		if p.advance(); p.tok == tSemicolon {
			p.expected("the name of an extension")
		}
		words = p.separated(tSemicolon, (*Parser).word)
	}
	return p.close(id, words, 0, 0)
}

// word reads a name whose meaning depends on where it stands.
func (p *Parser) word() ID {
	id := p.open(Word)
	if p.name(id, "a name"); !p.accept(tDot) {
		return p.close(id, 0, 0, 0)
	}
	second := p.open(Word)
	p.name(second, "a name")
	return p.close(id, p.close(second, 0, 0, 0), 0, 0)
}

func (p *Parser) attributes() ID {
	var all list
	for p.tok == tAt {
		id := p.keyword(Attribute)
		if p.tok == tDiagnostic || p.tok == tConst {
			p.takeName(id)
		} else {
			p.name(id, "the name of an attribute")
		}
		var arguments ID
		if p.accept(tOpenParen) {
			arguments = p.attributeArguments(p.tree.NameOf(id))
		}
		p.link(&all, p.close(id, arguments, 0, 0))
	}
	return all.first
}

// global reads a declaration. If the parser is recovering, the text may be the rest of the last one.
func (p *Parser) global(recovering bool) (id ID) {
	attributes := p.attributes()
	switch p.tok {
	case tFn:
		id = p.function()
	case tStruct:
		id = p.structure()
	case tLet:
		p.messages.ErrorAt(p.currentRange(), "'let' is for functions; at module scope use 'const', 'override' or 'var'")
		id = p.value()
		p.tree.Node(id).Flags |= Broken
		p.semicolon()
	case tVar, tConst, tOverride:
		id = p.value()
		p.semicolon()
	case tAlias:
		id = p.keyword(Alias)
		p.name(id, "a name")
		p.expect(tAssign)
		p.close(id, p.typeName(), 0, 0)
		p.semicolon()
	case tConstAssert:
		id = p.assertion()
		p.semicolon()
	default:
		if recovering {
			p.failQuietly()
		}
		p.expected("a declaration")
		return 0
	}
	n := p.tree.Node(id)
	n.Attributes, n.Flags = attributes, n.Flags|Global
	return id
}

// value reads a var, let, const or override declaration.
func (p *Parser) value() ID {
	var kind Kind
	var qualifiers, typ, initializer ID
	switch p.tok {
	case tVar:
		kind = Var
	case tLet:
		kind = Let
	case tConst:
		kind = Const
	default:
		kind = Override
	}
	id := p.keyword(kind)
	if kind == Var && p.tok == tTemplateOpen {
		qualifiers = p.templateList()
	}
	if p.name(id, "a name"); p.accept(tColon) {
		typ = p.typeName()
	}
	if p.accept(tAssign) {
		initializer = p.expression()
	} else if kind == Let || kind == Const {
		p.expected("'=' and a value")
	}
	return p.close(id, typ, initializer, qualifiers)
}

func (p *Parser) structure() ID {
	var members list
	id := p.keyword(Struct)
	p.name(id, "a name")
	for p.expect(tOpenBrace); p.tok != tCloseBrace && !p.failed; {
		p.link(&members, p.typed(Member))
		if p.tok == tSemicolon {
			p.messages.ErrorAt(p.currentRange(), "members are separated by ',', not ';'")
			p.advance()
		} else if !p.accept(tComma) && p.tok != tCloseBrace {
			p.expected("',' or '}'")
		}
	}
	p.expect(tCloseBrace)
	return p.close(id, members.first, 0, 0)
}

// typed reads a member or a parameter.
func (p *Parser) typed(kind Kind) ID {
	attributes := p.attributes()
	id := p.open(kind)
	p.tree.Node(id).Attributes = attributes
	p.name(id, "a name")
	p.expect(tColon)
	return p.close(id, p.typeName(), 0, 0)
}

func (p *Parser) function() ID {
	id, result := p.keyword(Function), ID(0)
	p.name(id, "a name")
	p.expect(tOpenParen)
	params := p.separated(tCloseParen, func(p *Parser) ID { return p.typed(Param) })
	if p.accept(tArrow) {
		attributes := p.attributes()
		result = p.open(Result)
		p.tree.Node(result).Attributes = attributes
		p.close(result, p.typeName(), 0, 0)
	}
	attributes := p.attributes()
	if p.tok != tOpenBrace {
		if !p.accept(tSemicolon) { // which declares a function that a library supplies
			p.expected("'{'")
		}
		return p.close(id, params, result, 0)
	}
	// The parameters are in the scope of the body, and not of each other's types.
	outer := p.scopes.enter()
	for param := range p.tree.List(params) {
		p.scopes.declare(param)
	}
	p.close(id, params, result, p.braced(attributes, (*Parser).statement))
	p.scopes.leave(outer)
	if p.damaged {
		p.tree.Node(id).Flags = Damaged
	}
	if p.failed { // the closing brace is missing, and what follows is another declaration or the end
		p.resume()
	}
	return id
}

func (p *Parser) attributeArguments(attribute string) ID {
	switch {
	case p.tok == tCloseParen:
		p.expected("an argument")
	case attribute == "builtin" || attribute == "interpolate" || attribute == "diagnostic":
		return p.separated(tCloseParen, (*Parser).word)
	case p.tok == tInt && p.peek() == tCloseParen: // as nearly all the rest are
		number := p.literal(IntLit)
		p.advance()
		return number
	}
	return p.separated(tCloseParen, (*Parser).expression)
}
