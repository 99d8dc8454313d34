package syntax

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

func (p *Parser) qualifierList() (list []Qualifier) {
	for p.keyword.IsQualifier() || p.atName() && (p.atUnavailableQualifier() || p.atMisspeltQualifier()) {
		p.qualifier(p.qualifiers.Extend(&list))
	}
	return list
}

// atUnavailableQualifier notices a name that stands where only a qualifier can, and that
// is one in another dialect. It is taken for one, so that the message can say what is missing.
func (p *Parser) atUnavailableQualifier() bool {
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

// atMisspeltQualifier reports a name that stands where only a qualifier can, and is much like
// one. It is taken for that one, so that the declaration draws no further messages.
func (p *Parser) atMisspeltQualifier() bool {
	if after := p.peek(2).Kind; p.peek(1).Kind != token.Ident || after != token.Ident && after != token.LeftBrace || p.reserved {
		return false
	}
	if files := p.source.Files; p.KeywordNeed(p.tok.Name) != nil || files.Locate(p.tok.Pos).Line != files.Locate(p.peek(2).Pos).Line && p.peek(2).Kind == token.Ident {
		return false // it is a word of another dialect, or a type and a name that lack their semicolon
	}
	text := p.Text(p.tok.Name)
	closest := diag.Closest(text, func(yield func(string) bool) {
		for k := Const; k < NumKeywords; k++ {
			if !takesArguments(k) && p.dialect.Meets(keywords[k].need) && !yield(keywords[k].name) {
				return
			}
		}
	})
	if closest == "" {
		return false
	}
	p.list.Errorf(p.tok.Pos, "'%s' is not a qualifier", text)
	p.list.DidYouMean(diag.Range{Start: p.tok.Pos}, text, slices.Values([]string{closest}))
	p.meaning = meaning{keyword: p.word(p.Intern(closest)).keyword}
	return true
}

func takesArguments(k Keyword) bool {
	return k == Layout || k >= SPIRVInstruction || k == SPIRVExecutionMode || k == SPIRVExecutionModeID
}

func (p *Parser) qualifier(q *Qualifier) {
	q.Keyword, q.Pos, q.Args = p.keyword, p.tok.Pos, nil
	switch p.takeKeyword(); {
	case q.Keyword == Layout || q.Keyword == Subroutine && p.tok.Kind == token.LeftParen:
		q.Args = p.argumentList(token.LeftParen, token.RightParen, (*Parser).layoutArgument)
	case takesArguments(q.Keyword):
		q.Args = p.argumentList(token.LeftParen, token.RightParen, (*Parser).intrinsicArgument)
	}
}

// argumentList parses one or more arguments, separated by commas.
func (p *Parser) argumentList(opening, closing token.Kind, argument func(*Parser, *Argument)) (list []Argument) {
	p.expect(opening)
	for more := p.enter(); more; more = p.accept(token.Comma) {
		a := p.arguments.Extend(&list)
		*a = Argument{}
		a.Pos = p.tok.Pos
		if argument(p, a); p.failed {
			list = list[:len(list)-1]
		}
	}
	p.leave()
	p.expect(closing)
	return list
}

// label consumes the name of an argument, which may be spelled like a keyword.
func (p *Parser) label(a *Argument, what string) {
	if a.Name = p.tok.Name; !p.accept(token.Ident) {
		p.expected(what)
	}
}

func (p *Parser) layoutArgument(a *Argument) {
	if p.label(a, "the name of a layout qualifier"); p.accept(token.Assign) {
		p.conditional(&a.Value)
	}
}

// typeArgument parses no comparison or shift, because '>' ends the list.
func (p *Parser) typeArgument(a *Argument) { p.binary(&a.Value, additive) }

// intrinsicArgument parses a value, "name = value" or "name = [values]".
func (p *Parser) intrinsicArgument(a *Argument) {
	if p.tok.Kind == token.Ident && p.peek(1).Kind == token.Assign {
		p.label(a, "a name")
		p.advance()
	}
	if p.tok.Kind == token.LeftBracket {
		p.items(&a.Value, token.RightBracket, (*Parser).conditional)
	} else {
		p.conditional(&a.Value)
	}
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

func (p *Parser) attribute(a *Argument) {
	if p.label(a, "the name of an attribute"); p.tok.Kind == token.LeftParen {
		p.items(&a.Value, token.RightParen, (*Parser).conditional)
	}
}
