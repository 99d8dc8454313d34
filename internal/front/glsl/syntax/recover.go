package syntax

import "github.com/goshade/goshade/internal/front/glsl/token"

// Excused reports whether a message about the name would only repeat an earlier one: it has been
// reported as reserved, or it stood in something that a syntax error spoiled and that may have declared it.
func (p *Parser) Excused(name token.Name) bool { return p.excused[name] }

func (p *Parser) excuse(name token.Name) {
	if p.excused == nil {
		p.excused = map[token.Name]bool{}
	}
	p.excused[name] = true
}

// recover goes on after the statement or declaration that began at token start, and has failed.
func (p *Parser) recover(start int) {
	if p.stopped || p.cutOff {
		return
	}
	end := p.endOf(start)
	for i, t := range p.tokens[start:end] {
		if t.Kind == token.Ident && p.mayBeDeclared(start+i, start) {
			p.excuse(t.Name)
		}
	}
	p.failed = false
	p.seek(end)
}

// mayBeDeclared reports whether the name at a token follows what could be a type, another declarator or a block.
func (p *Parser) mayBeDeclared(at, start int) bool {
	if at == start {
		return false
	}
	before := p.tokens[at-1].Kind
	return before == token.Ident || before == token.Comma || before == token.RightBrace || before == token.RightBracket || before == token.Greater
}

// endOf returns the index of the token after the statement or declaration that began at token start.
func (p *Parser) endOf(start int) int {
	tokens := p.tokens
	isFor := tokens[start].Kind == token.Ident && p.word(tokens[start].Name).keyword == KeywordFor
	at, braces, parens := start, 0, 0
	for ended := false; !ended && tokens[at].Kind != token.EOF; at++ {
		switch tokens[at].Kind {
		case token.LeftParen:
			parens++
		case token.RightParen:
			parens--
		case token.LeftBrace:
			braces++
		case token.RightBrace:
			if braces--; braces < 0 && at > start {
				return at
			}
			ended = braces <= 0 && at >= p.at && !p.continuesAfterBrace(tokens[at+1:])
		case token.Semicolon:
			ended = braces == 0 && at >= p.at && (!isFor || parens <= 0)
		}
	}
	return at
}

// continuesAfterBrace reports whether the tokens after a closing brace belong with it.
func (p *Parser) continuesAfterBrace(rest []token.Token) bool {
	if rest[0].Kind != token.Ident {
		return rest[0].Kind == token.Semicolon || rest[0].Kind == token.Comma
	}
	return p.word(rest[0].Name).keyword == KeywordElse || p.depth == 0 && rest[1].Kind != token.Ident && !p.word(rest[0].Name).special
}
