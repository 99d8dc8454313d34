package indexer

import (
	"bytes"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/index"
)

// mostTokens is how much of a macro, or of its expansion, is shown.
const mostTokens = 200

func (b *builder) addMacros(record *preprocess.Record) {
	byPos, byName := map[diag.Pos]*index.Symbol{}, map[token.Name]*index.Symbol{}
	for i := range record.Macros {
		m := &record.Macros[i]
		s := b.addMacro(m)
		if byPos[s.Pos] = s; byName[m.Tokens[0].Name] == nil {
			byName[m.Tokens[0].Name] = s
		}
	}
	for _, use := range record.Uses {
		s := byPos[use.Definition]
		if s == nil { // as in a guard, which tests a name and then defines it
			s = byName[use.Name]
		}
		if s != nil {
			b.index.Uses = append(b.index.Uses, index.Use{Pos: use.Pos, Symbol: s})
		}
	}
}

func (b *builder) addMacro(m *preprocess.Macro) *index.Symbol {
	name, last := m.Tokens[0], len(m.Tokens)-1
	s := &index.Symbol{
		Name: b.source.Names.Text(name.Name), Kind: index.Macro, Pos: name.Pos, Scope: diag.Range{Start: name.Pos},
		Extent:      diag.Range{Start: name.Pos, End: m.Tokens[last].Pos + diag.Pos(len(b.source.Spell(m.Tokens[last:])))},
		Declaration: func() string { return "#define " + b.spell(m.Tokens) },
	}
	b.index.Symbols, b.index.Uses = append(b.index.Symbols, s), append(b.index.Uses, index.Use{Pos: name.Pos, Symbol: s, Declares: true})
	if !m.Function {
		return s
	}
	signature, params := index.Signature{Head: s.Name}, make(map[token.Name]*index.Symbol, len(m.Params))
	for _, name := range m.Params {
		params[name] = index.Word(b.source.Names.Text(name), index.Parameter)
		signature.Params = append(signature.Params, params[name].Name)
	}
	s.Overloads = func() []index.Signature { return []index.Signature{signature} }
	for _, t := range m.Tokens[1:] {
		param := params[t.Name]
		if param == nil || t.Kind != token.Ident {
			continue
		}
		if param.Pos == 0 {
			param.Pos, param.Local, param.Extent, param.Scope = t.Pos, true, diag.Range{Start: t.Pos}, s.Extent
			b.index.Symbols = append(b.index.Symbols, param)
		}
		b.index.Uses = append(b.index.Uses, index.Use{Pos: t.Pos, Symbol: param, Declares: t.Pos == param.Pos})
	}
	return s
}

func (b *builder) spell(tokens []token.Token) string {
	if len(tokens) > mostTokens {
		return b.source.Spell(tokens[:mostTokens]) + " ..."
	}
	return b.source.Spell(tokens)
}

// expansion returns the tokens that come from a macro's name and from its arguments.
func (b *builder) expansion(site diag.Pos) string {
	files := b.source.Files
	f, end := files.FileAt(site), files.TokenEnd(site)
	isCalled := func(u index.Use) bool { return u.Pos == site && u.Symbol.Overloads != nil }
	if slices.ContainsFunc(b.index.Uses, isCalled) {
		end += diag.Pos(argumentsLength(f.Text[end-f.Base:]))
	}
	within := func(t token.Token) bool { pos := files.Outermost(t.Pos); return site <= pos && pos < end }
	first := slices.IndexFunc(b.source.Tokens, within)
	if first < 0 {
		return ""
	}
	tokens := b.source.Tokens[first : len(b.source.Tokens)-1]
	if after := slices.IndexFunc(tokens, func(t token.Token) bool { return !within(t) }); after >= 0 {
		tokens = tokens[:after]
	}
	return strings.TrimSpace(b.spell(tokens))
}

// argumentsLength returns how much of a text is in the parentheses that it starts with.
func argumentsLength(text []byte) int {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("(")) {
		return 0
	}
	depth := 0
	for i, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}
