package lsp

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/lsp/text"
)

// diagnostic is a message as the editor has it, with the edit that would mend it.
type diagnostic struct {
	protocol.Diagnostic
	fix *protocol.CodeAction
}

// diagnoseStale checks the documents that were edited, and then those that they affect.
func (s *server) diagnoseStale(ctx context.Context) {
	recoloured := false
	for _, due := range [...]state{edited, affected} {
		for _, path := range slices.Sorted(maps.Keys(s.documents)) {
			if d := s.documents[path]; d.state == due && s.phase == running {
				s.log(s.guard(func() error { s.diagnose(ctx, path, d); return nil }))
				d.state, recoloured = current, recoloured || due == affected
			}
		}
	}
	if recoloured && s.client.refreshTokens { // an editor asks again only for the document that it has changed
		s.ask(protocol.MethodWorkspaceSemanticTokensRefresh)
	}
}

func (s *server) watchDependencies(ctx context.Context) {
	var paths []string
	for _, d := range s.documents {
		paths = append(paths, d.depends...)
	}
	s.log(s.watcher.watch(ctx, paths))
}

func (s *server) diagnose(ctx context.Context, path string, d *document) {
	unit := s.project.Unit(ctx, path)
	if !slices.Equal(d.depends, unit.Depends) {
		d.depends = unit.Depends
		s.watchDependencies(ctx)
		for _, read := range unit.Read { // a header may have gained its includer
			if header := s.documents[read]; header != nil && d.state == edited {
				header.state = max(header.state, affected)
			}
		}
	}
	d.diagnostics = nil
	published := []protocol.Diagnostic{}
	for i := range unit.Reports {
		made, ok := s.convert(&unit.Reports[i], path, unit.Path == path)
		// A header may be read twice, and a macro's argument used twice.
		if ok && !slices.ContainsFunc(published, func(p protocol.Diagnostic) bool { return p.Range == made.Range && p.Message == made.Message }) {
			d.diagnostics, published = append(d.diagnostics, made), append(published, made.Diagnostic)
		}
	}
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{
		URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: published,
	})
}

var severities = [...]protocol.DiagnosticSeverity{
	diag.Error: protocol.DiagnosticSeverityError, diag.Warning: protocol.DiagnosticSeverityWarning, diag.Note: protocol.DiagnosticSeverityInformation,
}

// convert places a report in a document. One about a file that the document includes goes on the
// #include, and one about the whole shader on its first line.
func (s *server) convert(r *diag.Report, path string, isShader bool) (d diagnostic, belongs bool) {
	at, message, notes := r.Span, r.Text, r.Notes
	if at.File != path {
		at = diag.Span{File: path}
		if i := slices.IndexFunc(notes, func(n diag.Report) bool { return n.IsInclusion && n.Span.File == path }); i >= 0 {
			at = s.wholeName(notes[i].Span)
		} else if _, at.End = s.project.File(path).Line(0); !isShader {
			return d, false
		}
		if r.Span.File != "" {
			place := r.Location
			place.File, place.Column = filepath.Base(place.File), 0
			message, notes = "in "+place.String()+": "+message, append([]diag.Report{{Span: r.Span, Text: r.Text}}, notes...)
		}
	}
	d.Range, d.Severity, d.Source = s.rangeOf(at), severities[r.Severity], protocol.NewOptional("goshade")
	for _, note := range notes {
		switch isPlaced := s.project.File(note.Span.File) != nil; {
		case isPlaced && s.client.relatedInformation:
			d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: s.location(note.Span), Message: note.Text})
		case note.IsInclusion || note.Text == r.Text:
		case isPlaced:
			note.Location.File = filepath.Base(note.Location.File)
			message += "\n" + note.Location.String() + ": " + note.Text
		default:
			message += "\n" + note.Text
		}
	}
	if d.Message = protocol.String(message); r.Edit != nil && s.project.File(r.Edit.Span.File) != nil {
		d.fix = &protocol.CodeAction{
			Title: r.Edit.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(true),
			Diagnostics: []protocol.Diagnostic{d.Diagnostic}, Edit: s.replacements([]diag.Span{s.afterByteOrderMark(r.Edit.Span)}, r.Edit.Text),
		}
	}
	return d, true
}

// afterByteOrderMark moves an insertion at the top of a file past the mark, which must stay first.
func (s *server) afterByteOrderMark(at diag.Span) diag.Span {
	if at.End == 0 && bytes.HasPrefix(s.project.File(at.File).Bytes, []byte(text.ByteOrderMark)) {
		at.Start, at.End = len(text.ByteOrderMark), len(text.ByteOrderMark)
	}
	return at
}

// wholeName widens the first token of an include's name, which for <FILE> is only the bracket.
func (s *server) wholeName(at diag.Span) diag.Span {
	if rest := s.project.File(at.File).Bytes[at.Start:]; rest[0] == '<' {
		at.End = at.Start + bytes.IndexByte(rest, '>') + 1
	}
	return at
}

// replacements returns the edit that puts one text in each of the spans.
func (s *server) replacements(spans []diag.Span, newText string) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, span := range spans {
		at := s.location(span)
		changes[at.URI] = append(changes[at.URI], protocol.TextEdit{Range: at.Range, NewText: newText})
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}

// quickFixes returns the fixes for the lines of a range, since a cursor is seldom on the very word.
func (s *server) quickFixes(_ context.Context, p *protocol.CodeActionParams) ([]*protocol.CodeAction, error) {
	actions, d := []*protocol.CodeAction{}, s.documents[pathOf(p.TextDocument.URI)]
	if d == nil || len(p.Context.Only) > 0 && !slices.Contains(p.Context.Only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	for _, m := range d.diagnostics {
		if m.fix != nil && m.Range.Start.Line <= p.Range.End.Line && p.Range.Start.Line <= m.Range.End.Line {
			actions = append(actions, m.fix)
		}
	}
	return actions, nil
}
