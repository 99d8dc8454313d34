package lsp

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/project"
	"github.com/goshade/goshade/internal/lsp/text"
)

func (c *cursor) definition(context.Context, *protocol.DefinitionParams) ([]protocol.Location, error) {
	if include, found := c.includeAt(); found {
		return []protocol.Location{{URI: c.server.uriOf(include.File)}}, nil
	}
	if _, s := c.word(); s != nil && s.Pos != 0 {
		return []protocol.Location{c.server.location(definitionOf(c.Index, s))}, nil
	}
	return []protocol.Location{}, nil
}

func (c *cursor) highlights(context.Context, *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	highlights := []protocol.DocumentHighlight{}
	if at, s := c.word(); s != nil {
		found := search{project: c.server.project, name: s.Name, guess: true}
		found.add(c.unit, c.Index)
		for _, span := range found.connected(c.anchor(at, s)).spans() {
			if span.File == c.file.Path {
				highlights = append(highlights, protocol.DocumentHighlight{Range: c.server.rangeOf(span), Kind: protocol.DocumentHighlightKindText})
			}
		}
	}
	return highlights, nil
}

func (c *cursor) references(ctx context.Context, p *protocol.ReferenceParams) ([]protocol.Location, error) {
	locations := []protocol.Location{}
	at, s := c.word()
	if s == nil {
		return locations, nil
	}
	at = c.anchor(at, s)
	found, err := c.search(ctx, at, s, true)
	mentions := found.connected(at)
	for _, span := range mentions.spans() {
		if p.Context.IncludeDeclaration || !mentions[span] {
			locations = append(locations, c.server.location(span))
		}
	}
	return locations, err
}

// anchor returns a sure mention of a symbol. The word at the cursor may be one that the compiler did not see.
func (c *cursor) anchor(word diag.Span, s *index.Symbol) diag.Span {
	if definition, written := c.Spelling(s.Pos, s.Name); written {
		return definition
	}
	return word
}

// mentions is the places where a symbol's name is written, and whether each declares it.
type mentions map[diag.Span]bool

func (m mentions) spans() []diag.Span {
	return slices.SortedFunc(maps.Keys(m), func(a, b diag.Span) int { return cmp.Or(strings.Compare(a.File, b.File), a.Start-b.Start) })
}

// search gathers the symbols that have one name, from any number of shaders.
type search struct {
	project *project.Project
	name    string
	guess   bool // count the mentions that the compiler did not see too

	units   []*project.Unit
	symbols []mentions
}

// search looks in this shader and, if the symbol is in a header, in all others.
func (c *cursor) search(ctx context.Context, at diag.Span, s *index.Symbol, guess bool) (*search, error) {
	found := &search{project: c.server.project, name: s.Name, guess: guess}
	found.add(c.unit, c.Index)
	isShared := func(span diag.Span) bool { return span.File != c.unit.Path || !c.unit.IsStandalone() }
	if s.Pos == 0 || !slices.ContainsFunc(found.connected(at).spans(), isShared) {
		return found, nil
	}
	hasName := func(path string) bool { return bytes.Contains(c.server.project.File(path).Bytes, []byte(s.Name)) }
	for unit, err := range c.server.project.Units(ctx, c.file.Path, "include", s.Name) {
		if err != nil {
			return found, refusal("%v", err)
		}
		if unit.Path == c.unit.Path || !slices.ContainsFunc(unit.Read, hasName) {
			continue
		}
		if x, _, err := unit.Index(ctx, &c.server.searcher, nil); err == nil {
			found.add(unit, x)
		}
	}
	return found, ctx.Err()
}

// identity says which symbols count as one: a macro with all others of its name, and a built-in with its overloads.
type identity struct {
	symbol  *index.Symbol
	isMacro bool
}

func identify(s *index.Symbol) identity {
	if s.Kind == index.Macro || s.Pos == 0 {
		return identity{isMacro: s.Kind == index.Macro}
	}
	return identity{symbol: s}
}

func (found *search) add(unit *project.Unit, x *index.Index) {
	symbols, seen := map[identity]mentions{}, map[diag.Span]bool{}
	mention := func(s *index.Symbol, span diag.Span, declares bool) {
		id := identify(s)
		if symbols[id] == nil {
			symbols[id] = mentions{}
		}
		symbols[id][span], seen[span] = symbols[id][span] || declares, true
	}
	for _, use := range x.Uses {
		if use.Symbol.Name != found.name {
			continue
		}
		if span, written := x.Spelling(use.Pos, found.name); written && found.project.File(span.File) != nil {
			mention(use.Symbol, span, use.Declares)
		}
	}
	if found.guess && x.Expansion != nil {
		guess := newGuesser(x, found.name)
		for _, path := range unit.Read {
			f := found.project.File(path)
			for i, t := range f.Tokens() {
				if span := (diag.Span{File: path, Start: t.Start, End: t.End}); t.Kind == text.Word && f.Is(t, found.name) && !seen[span] {
					if s := guess.meaning(f, i); s != nil {
						mention(s, span, false)
					}
				}
			}
		}
	}
	found.units, found.symbols = append(found.units, unit), slices.AppendSeq(found.symbols, maps.Values(symbols))
}

// connected returns the mentions of the symbol at a place. Symbols that share a mention, as a header's
// do from one shader to the next, are one: none could be renamed alone.
func (found *search) connected(at diag.Span) mentions {
	all, rest := mentions{at: false}, slices.Clone(found.symbols)
	join := func(m mentions) bool {
		for span := range m {
			if _, shared := all[span]; shared {
				for span, declares := range m {
					all[span] = all[span] || declares
				}
				return true
			}
		}
		return false
	}
	for before := -1; len(rest) != before; {
		before, rest = len(rest), slices.DeleteFunc(rest, join)
	}
	return all
}
