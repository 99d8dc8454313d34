package syntax

import "github.com/goshade/goshade/internal/glsl/token"

func (p *Parser) qualifierList() []Qualifier {
	if p.keyword == TypeName {
		return nil
	}
	mark := p.qualifiers.Mark()
	for p.keyword.IsQualifier() || p.atUnavailableQualifier() {
		p.qualifiers.Push(p.qualifier())
	}
	return p.qualifiers.Finish(mark)
}

// atUnavailableQualifier notices a word that stands where only a qualifier can, and that
// is one in another dialect. It is taken for one, so that the message can say what is missing.
func (p *Parser) atUnavailableQualifier() bool {
	if !p.atName() {
		return false
	}
	keyword, next := p.word(p.tok.Name).keyword, p.peek(1)
	switch {
	case !keyword.IsQualifier():
		return false
	case next.Kind == token.LeftParen && takesArguments(keyword):
	case next.Kind != token.Ident:
		return false
	case !p.word(next.Name).special && p.peek(2).Kind != token.Ident && p.peek(2).Kind != token.LeftBrace:
		return false
	}
	p.meaning = meaning{keyword: keyword, reserved: true}
	return true
}

func takesArguments(k Keyword) bool {
	return k == Layout || k >= SPIRVInstruction || k == SPIRVExecutionMode || k == SPIRVExecutionModeID
}

func (p *Parser) qualifier() Qualifier {
	q := Qualifier{Keyword: p.keyword, Pos: p.tok.Pos}
	switch p.takeKeyword(); {
	case q.Keyword == Layout || q.Keyword == Subroutine && p.tok.Kind == token.LeftParen:
		q.Args = p.argumentList(token.LeftParen, token.RightParen, (*Parser).layoutArgument)
	case takesArguments(q.Keyword):
		q.Args = p.argumentList(token.LeftParen, token.RightParen, (*Parser).intrinsicArgument)
	}
	return q
}

// argumentList parses one or more arguments, separated by commas.
func (p *Parser) argumentList(opening, closing token.Kind, argument func(*Parser) Argument) []Argument {
	mark := p.arguments.Mark()
	p.expect(opening)
	for more := p.enter(); more; more = p.accept(token.Comma) {
		if a := argument(p); !p.failed {
			p.arguments.Push(a)
		}
	}
	p.leave()
	p.expect(closing)
	return p.arguments.Finish(mark)
}

// label consumes the name of an argument, which may be spelled like a keyword.
func (p *Parser) label(what string) Argument {
	a := Argument{Pos: p.tok.Pos, Name: p.tok.Name}
	if !p.accept(token.Ident) {
		p.expected(what)
	}
	return a
}

func (p *Parser) layoutArgument() Argument {
	a := p.label("the name of a layout qualifier")
	if p.accept(token.Assign) {
		a.Value = p.whole((*Parser).conditional)
	}
	return a
}

// typeArgument parses no comparison or shift, because '>' ends the list.
func (p *Parser) typeArgument() Argument {
	a := Argument{Pos: p.tok.Pos}
	a.Value = p.whole(func(p *Parser, e *Expr) { p.binary(e, additive) })
	return a
}

// intrinsicArgument parses a value, "name = value" or "name = [values]".
func (p *Parser) intrinsicArgument() Argument {
	a := Argument{Pos: p.tok.Pos}
	if p.tok.Kind == token.Ident && p.peek(1).Kind == token.Assign {
		a = p.label("a name")
		p.advance()
	}
	if p.tok.Kind == token.LeftBracket {
		a.Value = p.whole(func(p *Parser, e *Expr) { p.items(e, token.RightBracket, (*Parser).conditional) })
	} else {
		a.Value = p.whole((*Parser).conditional)
	}
	return a
}

func (p *Parser) atAttributes() bool {
	return p.tok.Kind == token.LeftBracket && p.peek(1).Kind == token.LeftBracket
}

// attributes parses any number of [[name, name(values)]].
func (p *Parser) attributes() (list []Argument) {
	for p.atAttributes() {
		p.advance()
		if group := p.argumentList(token.LeftBracket, token.RightBracket, (*Parser).attribute); list == nil {
			list = group
		} else {
			list = append(list, group...)
		}
		p.expect(token.RightBracket)
	}
	return list
}

func (p *Parser) attribute() Argument {
	a := p.label("the name of an attribute")
	if p.tok.Kind == token.LeftParen {
		a.Value = p.whole(func(p *Parser, e *Expr) { p.items(e, token.RightParen, (*Parser).conditional) })
	}
	return a
}
