package indexer

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/index"
)

// The parser keeps no ends of statements, so that compiling does not pay for them. Declarations
// and scopes are measured here, from the brackets in the tokens.

// group is the tokens within a pair of brackets, or the whole shader.
type group struct {
	opener   token.Kind
	isFor    bool
	start    diag.Pos        // of its current declaration or statement
	declared []*index.Symbol // by that
	scoped   []*index.Symbol // whose scopes end with the group
	pending  []*index.Symbol // declared in parentheses; their scopes end with the next block or statement
}

type measurer struct {
	groups []group
	end    diag.Pos // of the last token
}

func (b *builder) findRanges() {
	byPos := make(map[diag.Pos]*index.Symbol, len(b.index.Symbols))
	for _, s := range b.index.Symbols {
		byPos[s.Pos] = s
	}
	m, keywordFor, afterFor := measurer{groups: []group{{}}}, b.source.Names.Intern("for"), false
	for _, t := range b.source.Tokens {
		if top := m.top(); top.start == 0 {
			top.start = t.Pos
		}
		if t.Kind != token.Ident {
			m.punctuate(t, afterFor)
		} else if s := byPos[t.Pos]; s != nil {
			m.declare(s)
		}
		afterFor, m.end = t.Name == keywordFor, t.Pos+diag.Pos(max(len(b.source.Names.Text(t.Name)), 1))
	}
}

func (m *measurer) top() *group { return &m.groups[len(m.groups)-1] }

func (m *measurer) declare(s *index.Symbol) {
	top := m.top()
	s.Extent.Start, top.declared = top.start, append(top.declared, s)
	if s.Local = len(m.groups) > 1 && s.Kind != index.Member; s.Local {
		top.scoped = append(top.scoped, s)
	}
}

func (m *measurer) punctuate(t token.Token, afterFor bool) {
	switch top := m.top(); t.Kind {
	case token.LeftParen:
		m.groups = append(m.groups, group{opener: t.Kind, isFor: afterFor})
	case token.LeftBrace:
		inner := group{opener: t.Kind, scoped: top.pending}
		top.pending = nil
		m.groups = append(m.groups, inner)
	case token.Comma:
		if top.opener == token.LeftParen && !top.isFor {
			top.endDeclaration(m.end)
		}
	case token.RightParen:
		if top.opener == token.LeftParen {
			m.closeParentheses()
		}
	case token.Semicolon:
		for m.top().opener == token.LeftParen && !m.top().isFor { // which a syntax error has left open
			m.closeParentheses()
		}
		m.top().endStatement(t.Pos)
	case token.RightBrace:
		m.closeBraces(t.Pos)
	case token.EOF:
		for i := range m.groups {
			m.groups[i].endDeclaration(m.end)
		}
	}
}

func (m *measurer) closeParentheses() {
	inner := m.top()
	inner.endDeclaration(m.end)
	m.groups = m.groups[:len(m.groups)-1]
	m.top().pending = append(m.top().pending, inner.scoped...)
}

func (m *measurer) closeBraces(pos diag.Pos) {
	for m.top().opener == token.LeftParen {
		m.closeParentheses()
	}
	if len(m.groups) == 1 {
		return
	}
	inner := m.top()
	inner.pending = append(inner.pending, inner.scoped...)
	inner.endStatement(pos)
	m.groups = m.groups[:len(m.groups)-1]
	// A struct, a block or an initializer goes on to its semicolon.
	if outer := m.top(); len(outer.declared) == 0 || outer.declared[len(outer.declared)-1].Kind == index.Function {
		outer.endDeclaration(pos + 1)
	}
}

func (g *group) endDeclaration(end diag.Pos) {
	for _, s := range g.declared {
		s.Extent.End = end
	}
	g.start, g.declared = 0, g.declared[:0]
}

func (g *group) endStatement(last diag.Pos) {
	for _, s := range g.pending {
		s.Scope.End = last
	}
	g.pending = nil
	g.endDeclaration(last + 1)
}
