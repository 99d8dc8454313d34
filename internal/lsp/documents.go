package lsp

import (
	"fmt"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/lsp/project"
	"github.com/goshade/goshade/internal/lsp/text"
)

// document is a file that is open in the editor.
type document struct {
	uri     uri.URI
	version int32
	state   state

	// These are from its last check.
	depends     []string
	diagnostics []diagnostic
}

// state says whether a document's diagnostics hold. The higher it is, the sooner they are made again.
type state uint8

const (
	current state = iota
	affected
	edited
)

// pathOf returns the path of a file. A buffer that is in none goes by its URI.
func pathOf(u uri.URI) string {
	if u.IsFile() {
		return filepath.Clean(u.FsPath())
	}
	return string(u)
}

func (s *server) uriOf(path string) uri.URI {
	if d := s.documents[path]; d != nil {
		return d.uri
	}
	return uri.File(path)
}

func (s *server) didOpen(p *protocol.DidOpenTextDocumentParams) error {
	item, path := &p.TextDocument, pathOf(p.TextDocument.URI)
	s.documents[path] = &document{uri: item.URI, version: item.Version}
	s.project.Edit(&text.File{Path: path, Bytes: []byte(item.Text), WGSL: item.LanguageID == "wgsl" || project.IsWGSL(path)})
	s.changed(path)
	return nil
}

func (s *server) didChange(p *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	d := s.documents[path]
	if d == nil {
		return fmt.Errorf("%s is not open", p.TextDocument.URI)
	}
	d.version = p.TextDocument.Version
	s.project.Edit(s.applyChanges(s.project.File(path), p.ContentChanges))
	s.changed(path)
	return nil
}

// applyChanges copies the file once for a run of changes of which each is before the last, since
// none of those moves the next. That is how editors send a rename or a replacement of every match.
func (s *server) applyChanges(f *text.File, changes []protocol.TextDocumentContentChangeEvent) *text.File {
	var run []text.Edit
	flush := func() {
		slices.Reverse(run)
		f, run = f.Apply(run...), run[:0]
	}
	for _, change := range changes {
		edit := s.editOf(f, change)
		if len(run) > 0 && edit.End >= run[len(run)-1].Start {
			flush()
			edit = s.editOf(f, change)
		}
		run = append(run, edit)
	}
	flush()
	return f
}

func (s *server) editOf(f *text.File, change protocol.TextDocumentContentChangeEvent) (edit text.Edit) {
	switch c := change.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		edit = text.Edit{End: len(f.Bytes), Text: c.Text}
	case *protocol.TextDocumentContentChangePartial:
		start := s.offset(f, c.Range.Start)
		edit = text.Edit{Start: start, End: max(start, s.offset(f, c.Range.End)), Text: c.Text}
	}
	return edit
}

func (s *server) didClose(p *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(p.TextDocument.URI)
	delete(s.documents, path)
	s.project.Close(path)
	s.changed(path)
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: p.TextDocument.URI, Diagnostics: []protocol.Diagnostic{}})
	return nil
}

// changed marks what a buffer's change affects.
func (s *server) changed(path string) {
	s.analysis, s.symbols = nil, nil
	for other, d := range s.documents {
		if other == path {
			d.state = edited
		} else if slices.Contains(d.depends, path) {
			d.state = max(d.state, affected)
		}
	}
}

func (s *server) didChangeDisk(message) (any, error) {
	s.refresh()
	return nil, nil
}

// refresh follows a change that may affect any document.
func (s *server) refresh() {
	s.project.Refresh()
	s.analysis, s.symbols = nil, nil
	for _, d := range s.documents {
		d.state = max(d.state, affected)
	}
}

func (s *server) offset(f *text.File, p protocol.Position) int {
	return f.Offset(int(p.Line), int(p.Character), s.client.encoding)
}

func (s *server) position(f *text.File, offset int) protocol.Position {
	line, column := f.Position(offset, s.client.encoding)
	return protocol.Position{Line: uint32(line), Character: uint32(column)}
}

// rangeOf takes a span in a file that can be read.
func (s *server) rangeOf(span diag.Span) protocol.Range {
	f := s.project.File(span.File)
	return protocol.Range{Start: s.position(f, span.Start), End: s.position(f, span.End)}
}

func (s *server) location(span diag.Span) protocol.Location {
	return protocol.Location{URI: s.uriOf(span.File), Range: s.rangeOf(span)}
}
