package lsp

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/text"
)

// guessMeaning returns which of the symbols of its name a word would stand for, had the preprocessor
// not dropped it: in inactive code, or in a macro that is never used. It returns nil if that is unclear.
func guessMeaning(x *index.Index, named []*index.Symbol, f *text.File, word int) *index.Symbol {
	t, before, base := f.Token(word), f.Token(word-1), baseOf(x, f.Path)
	directive := f.DirectiveName(t)
	callee, _ := f.Call(word)
	isLayout := f.Is(f.Token(callee), "layout") && (f.Is(before, "(") || f.Is(before, ","))
	isPasted := f.Is(before, "#") || t.Directive != 0 && f.Token(word+1).Directive == t.Directive && f.Is(f.Token(word+1), "#")
	if len(named) == 0 || base == 0 || isLayout || isPasted || t.Directive != 0 && directive != "define" && !isConditional(directive) {
		return nil
	}
	if i := slices.IndexFunc(named, func(s *index.Symbol) bool { return s.Kind == index.Macro }); i >= 0 {
		return named[i]
	}
	only := named[0]
	switch {
	case isConditional(directive):
		return nil
	case len(named) == 1 && only.Kind == index.Member && !looksLikeSwizzle(only.Name):
		return only
	case f.Is(before, "."):
		return nil
	}
	for _, s := range slices.Backward(named) {
		if x.IsVisible(s, base+diag.Pos(t.Start)) && (s.Kind != index.Function || len(named) == 1) {
			return s
		}
	}
	// It may be another branch's declaration of the same thing, which comes first.
	if len(named) == 1 && only.Kind != index.Member && (!only.Local || isInSameFunction(x, only, base+diag.Pos(t.Start))) {
		return only
	}
	return nil
}

func isInSameFunction(x *index.Index, local *index.Symbol, pos diag.Pos) bool {
	return slices.ContainsFunc(x.Symbols, func(s *index.Symbol) bool {
		holds := func(pos diag.Pos) bool { return s.Extent.Start <= pos && pos < s.Extent.End }
		return s.Kind == index.Function && holds(local.Pos) && holds(pos)
	})
}

func looksLikeSwizzle(name string) bool {
	return name == "length" || len(name) <= 4 && slices.ContainsFunc([]string{"xyzw", "rgba", "stpq"}, func(set string) bool { return strings.Trim(name, set) == "" })
}
