package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/project"
	"github.com/goshade/goshade/internal/lsp/text"
)

// analysis is one file, and the index of the shader that it is part of.
type analysis struct {
	*index.Index
	unit  *project.Unit
	file  *text.File
	base  diag.Pos     // of the file's first byte, as it was first read
	names []occurrence // those in the file, in order

	prototypes map[*index.Symbol][]diag.Pos // by function: where it is declared, other than at its Pos
}

// occurrence is a use, and where it was written. A name in a macro's definition has one for each expansion.
type occurrence struct {
	index.Use
	diag.Span
}

// cursor is the place that a request is about.
type cursor struct {
	*analysis
	server *server
	offset int
}

// cursorAt returns nil if the document cannot be read.
func (s *server) cursorAt(ctx context.Context, p *protocol.TextDocumentPositionParams) (*cursor, error) {
	if p.TextDocument.URI == "" {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the request names no document")
	}
	if path := pathOf(p.TextDocument.URI); s.analysis == nil || s.analysis.file.Path != path {
		var err error
		if s.analysis, err = s.analyze(ctx, path); errors.Is(err, project.ErrUnreadable) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
	}
	return &cursor{s.analysis, s, s.offset(s.analysis.file, p.Position)}, nil
}

func (s *server) analyze(ctx context.Context, path string) (*analysis, error) {
	unit := s.project.Unit(ctx, path)
	x, _, err := unit.Index(ctx, &s.indexer, nil)
	if err != nil {
		return nil, err
	}
	a := &analysis{Index: x, unit: unit, file: s.project.File(path), base: baseOf(x, path), prototypes: map[*index.Symbol][]diag.Pos{}}
	if a.base == 0 {
		return nil, project.ErrUnreadable
	}
	for _, use := range x.Uses {
		if span, written := x.Spelling(use.Pos, use.Symbol.Name); written && span.File == path {
			a.names = append(a.names, occurrence{use, span})
		}
		if f := use.Symbol; use.Declares && f.Kind == index.Function && use.Pos != f.Pos {
			a.prototypes[f] = append(a.prototypes[f], use.Pos)
		}
	}
	slices.SortStableFunc(a.names, func(a, b occurrence) int { return cmp.Compare(a.Start, b.Start) })
	return a, nil
}

// baseOf returns the position of a file's first byte, or zero if the shader did not read it.
func baseOf(x *index.Index, path string) diag.Pos {
	for _, f := range x.Files.All() {
		if f.Name == path {
			return f.Base
		}
	}
	return 0
}

// pos returns the position of an offset in the file.
func (a *analysis) pos(offset int) diag.Pos {
	return a.base + diag.Pos(min(offset, len(a.Files.FileAt(a.base).Text)))
}

func (a *analysis) span(t text.Token) diag.Span {
	return diag.Span{File: a.file.Path, Start: t.Start, End: t.End}
}

// symbolAt returns what a word of the file stands for, or nil. If the compiler did not see the word,
// as in inactive code, it is looked up by its name.
func (a *analysis) symbolAt(word int) *index.Symbol {
	t := a.file.Token(word)
	if t.Kind != text.Word {
		return nil
	}
	if i, found := slices.BinarySearchFunc(a.names, t.Start, func(o occurrence, start int) int { return o.Start - start }); found {
		return a.names[i].Symbol
	}
	var candidates []*index.Symbol
	if context, words := a.contextAfter(word - 1); a.file.Is(a.file.Token(word-1), ".") {
		candidates = a.membersAfter(word - 1)
	} else if candidates = words; context == index.Code {
		candidates = append(candidates, a.Visible(a.pos(t.Start))...)
	}
	for _, s := range slices.Backward(candidates) {
		if a.file.Is(t, s.Name) {
			return s
		}
	}
	return nil
}

// word returns the word at the cursor and what it stands for, which may be nil.
func (c *cursor) word() (diag.Span, *index.Symbol) {
	i := c.file.WordAt(c.offset)
	return c.span(c.file.Token(i)), c.symbolAt(i)
}

// membersAfter returns what can follow a dot.
func (a *analysis) membersAfter(dot int) []*index.Symbol {
	t, limit := a.file.Token(dot), len(a.file.Bytes)
	for _, next := range a.file.Tokens()[dot+1:] {
		if next.Directive == t.Directive {
			limit = next.Start
			break
		}
	}
	for _, s := range a.Selections {
		for _, pos := range [...]diag.Pos{a.Files.Spelling(s.Pos), a.Files.Outermost(s.Pos)} {
			if f := a.Files.FileAt(pos); f != nil && f.Name == a.file.Path && t.End <= int(pos-f.Base) && int(pos-f.Base) <= limit {
				return s.Members()
			}
		}
	}
	return nil
}

// definitionOf returns where a symbol's name is written or, if a macro pasted it together, where that macro is used.
func definitionOf(x *index.Index, s *index.Symbol) diag.Span {
	if span, written := x.Spelling(s.Pos, s.Name); written {
		return span
	}
	return x.Files.Span(diag.Range{Start: s.Pos})
}

// includeAt returns the include whose name is at the cursor.
func (c *cursor) includeAt() (include index.Include, found bool) {
	for _, include := range c.Includes {
		if span := c.Files.Span(include.Name); span.File == c.file.Path && span.Start <= c.offset && c.offset <= span.End {
			return include, true
		}
	}
	return include, false
}
