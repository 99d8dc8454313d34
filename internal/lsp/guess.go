package lsp

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/text"
)

// guesser says which of the symbols of one name a word would stand for, had the preprocessor not
// dropped it: in inactive code, or in a macro that is never used.
type guesser struct {
	*index.Index
	macro    *index.Symbol   // the first, if any
	only     *index.Symbol   // nil if there are several
	function diag.Range      // the one that declares only, if that is local
	scoped   []*index.Symbol // in the order in which their scopes start

	// A file's words are asked about in order, so one sweep finds the scopes that each is in.
	file        *text.File
	base        diag.Pos
	ahead, open []*index.Symbol
}

func newGuesser(x *index.Index, name string) *guesser {
	g := &guesser{Index: x}
	named := slices.DeleteFunc(slices.Clone(x.Symbols), func(s *index.Symbol) bool { return s.Name != name })
	if i := slices.IndexFunc(named, func(s *index.Symbol) bool { return s.Kind == index.Macro }); i >= 0 {
		g.macro = named[i]
	}
	if len(named) == 1 {
		g.only = named[0]
		for _, s := range x.Symbols {
			if s.Kind == index.Function && holds(s.Extent, g.only.Pos) {
				g.function = s.Extent
			}
		}
	}
	isOverloaded := func(s *index.Symbol) bool { return s.Kind == index.Function && g.only == nil }
	g.scoped = slices.DeleteFunc(named, func(s *index.Symbol) bool { return s.Scope.Start == 0 || isOverloaded(s) })
	slices.SortStableFunc(g.scoped, func(a, b *index.Symbol) int { return x.Files.Compare(a.Scope.Start, b.Scope.Start) })
	return g
}

func holds(r diag.Range, pos diag.Pos) bool { return r.Start <= pos && pos < r.End }

// meaning returns nil if it is unclear.
func (g *guesser) meaning(f *text.File, word int) *index.Symbol {
	if f != g.file {
		g.file, g.base, g.ahead, g.open = f, baseOf(g.Index, f.Path), g.scoped, nil
	}
	t, only := f.Token(word), g.only
	switch {
	case g.base == 0 || !mayBeSymbol(f, word):
		return nil
	case g.macro != nil || isConditional(f.DirectiveName(t)):
		return g.macro
	case only != nil && only.Kind == index.Member && !looksLikeSwizzle(only.Name):
		return only
	case f.Is(f.Token(word-1), "."):
		return nil
	}
	pos := g.base + diag.Pos(t.Start)
	if s := g.innermostAt(pos); s != nil {
		return s
	}
	// It may be another branch's declaration of the same thing, which comes first.
	if only != nil && only.Kind != index.Member && (!only.Local || holds(g.function, pos)) {
		return only
	}
	return nil
}

// innermostAt returns the symbol that is visible at a position, which must not be before the last that was asked about.
func (g *guesser) innermostAt(pos diag.Pos) *index.Symbol {
	for len(g.ahead) > 0 && g.Files.Compare(g.ahead[0].Scope.Start, pos) <= 0 {
		g.open, g.ahead = append(g.open, g.ahead[0]), g.ahead[1:]
	}
	for ; len(g.open) > 0; g.open = g.open[:len(g.open)-1] {
		if s := g.open[len(g.open)-1]; g.IsVisible(s, pos) {
			return s
		}
	}
	return nil
}

// mayBeSymbol is false for a layout qualifier, for a part of a pasted name, and in a directive that has words of its own.
func mayBeSymbol(f *text.File, word int) bool {
	t, before, after := f.Token(word), f.Token(word-1), f.Token(word+1)
	callee, _ := f.Call(word)
	isLayout := f.Is(f.Token(callee), "layout") && (f.Is(before, "(") || f.Is(before, ","))
	isPasted := f.Is(before, "#") || t.Directive != 0 && after.Directive == t.Directive && f.Is(after, "#")
	directive := f.DirectiveName(t)
	return !isLayout && !isPasted && (t.Directive == 0 || directive == "define" || isConditional(directive))
}

func looksLikeSwizzle(name string) bool {
	return name == "length" || len(name) <= 4 && slices.ContainsFunc([]string{"xyzw", "rgba", "stpq"}, func(set string) bool { return strings.Trim(name, set) == "" })
}
