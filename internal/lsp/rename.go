package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/text"
)

// renamable returns the word at the cursor and its symbol, or why that cannot be renamed.
func (c *cursor) renamable() (diag.Span, *index.Symbol, error) {
	at, s := c.word()
	switch {
	case s == nil:
		return at, nil, refusal("there is nothing to rename here")
	case s.Pos == 0:
		return at, nil, refusal("'%s' is not declared in a file, so it cannot be renamed", s.Name)
	case s.Name == "main" && s.Kind == index.Function && !c.file.WGSL:
		return at, nil, refusal("the entry point must be named 'main'")
	}
	if _, written := c.Spelling(s.Pos, s.Name); !written {
		return at, nil, refusal("a macro pastes the name '%s' together, so it cannot be renamed", s.Name)
	}
	return at, s, nil
}

func (c *cursor) prepareRename(context.Context, *protocol.PrepareRenameParams) (*protocol.Range, error) {
	at, s, err := c.renamable()
	if s == nil && c.file.WordAt(c.offset) < 0 {
		return nil, nil
	}
	return new(c.server.rangeOf(at)), err
}

func (c *cursor) rename(ctx context.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	at, s, err := c.renamable()
	if s == nil && c.file.WordAt(c.offset) < 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if !isName(p.NewName) {
		return nil, refusal("%q is not a name", p.NewName)
	}
	at = c.anchor(at, s)
	// A guess at what the compiler did not see may be wrong, as for a word that a macro goes on to paste.
	for _, guess := range [...]bool{true, false} {
		var found *search
		if found, err = c.search(ctx, at, s, guess); err != nil {
			return nil, err
		}
		spans := found.connected(at).spans()
		if err = c.server.verifyRename(ctx, found, s, spans, p.NewName); err == nil {
			return c.server.replacements(spans, p.NewName), nil
		}
	}
	return nil, err
}

// isName is lenient, since the compiler has the last word.
func isName(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.In(r, unicode.Digit, unicode.Mark)) {
			return false
		}
	}
	return name != ""
}

// verifyRename compiles each shader as it would be, and refuses if any name would mean something
// else, or there would be a new error. So no rule about scopes or reserved words is repeated here.
func (s *server) verifyRename(ctx context.Context, found *search, symbol *index.Symbol, spans []diag.Span, name string) error {
	edits, drafts := map[string][]text.Edit{}, map[string]*text.File{}
	for _, span := range spans {
		edits[span.File] = append(edits[span.File], text.Edit{Start: span.Start, End: span.End, Text: name})
	}
	for path, list := range edits {
		drafts[path] = s.project.File(path).Apply(list...)
	}
	for _, unit := range found.units {
		if !slices.ContainsFunc(unit.Read, func(path string) bool { return drafts[path] != nil }) {
			continue
		}
		x, old, err := unit.Index(ctx, &s.searcher, nil)
		if err != nil {
			return err
		}
		if at, hidden := found.hiddenUse(x, symbol); hidden {
			line := s.project.File(at.File).LineAt(at.Start) + 1
			return refusal("an error hides what '%s' means at %s:%d, so it cannot be renamed yet", symbol.Name, filepath.Base(at.File), line)
		}
		before := bindings(x)
		x, reports, err := unit.Index(ctx, &s.searcher, drafts)
		switch added := newError(old, reports, [2]string{name, found.name}); {
		case err != nil:
			return err
		case added != "":
			return refusal("the name '%s' would break %s: %s", name, filepath.Base(unit.Path), added)
		case !slices.Equal(before, bindings(x)):
			return refusal("the name '%s' would change what another name means in %s", name, filepath.Base(unit.Path))
		}
	}
	return nil
}

// hiddenUse returns a word that may stand for the symbol, and has no meaning because of an error.
// A rename would leave it behind, and compiling again would not show that.
func (found *search) hiddenUse(x *index.Index, s *index.Symbol) (at diag.Span, hidden bool) {
	isUnknown := func(at diag.Span) bool {
		return !slices.ContainsFunc(found.symbols, func(m mentions) bool { _, known := m[at]; return known })
	}
	needsDot := s.Kind == index.Member && s.Scope.Start == 0
	for _, selection := range x.Selections {
		if at, written := x.Spelling(selection.Pos, s.Name); needsDot && written && isUnknown(at) && selection.Members() == nil {
			return at, true
		}
	}
	for _, unread := range x.Unread {
		span := x.Files.Span(unread)
		f := found.project.File(span.File)
		for i := f.Before(span.Start) + 1; i <= f.Before(span.End); i++ {
			t := f.Token(i)
			if at := (diag.Span{File: f.Path, Start: t.Start, End: t.End}); f.Is(t, s.Name) && f.Is(f.Token(i-1), ".") == needsDot && isUnknown(at) {
				return at, true
			}
		}
	}
	return at, false
}

// newError returns the first error that was not there before, or "". Either may quote the name that changes.
func newError(old, reports []diag.Report, names [2]string) string {
	gist := func(r diag.Report) string {
		text, _, _ := strings.Cut(r.Text, ";") // a suggestion may come or go
		words := strings.FieldsFunc(text, func(r rune) bool { return !isName("_" + string(r)) })
		return strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(names[:], word) }), " ")
	}
	for _, r := range reports {
		isSame := func(o diag.Report) bool { return o.Location.Line == r.Location.Line && gist(o) == gist(r) }
		if r.Severity == diag.Error && !slices.ContainsFunc(old, isSame) {
			return r.Text
		}
	}
	return ""
}

// bindings says what each use stands for, without its spelling: the symbol's number, or zero for a built-in.
func bindings(x *index.Index) []int {
	numbers := make(map[*index.Symbol]int, len(x.Symbols))
	for i, s := range x.Symbols {
		numbers[s] = i + 1
	}
	list := make([]int, len(x.Uses))
	for i, use := range x.Uses {
		list[i] = numbers[use.Symbol]
	}
	return list
}
