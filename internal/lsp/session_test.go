package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/goshade/goshade/internal/dev/editor"
	"github.com/goshade/goshade/internal/lsp/text"
)

// mark stands in a test's source where the cursor is.
const mark = "‸"

type (
	files  = map[string]string
	object = map[string]any
)

// session is a server, an editor, and a workspace whose path has a space and another script.
type session struct {
	*editor.Editor
	t        testing.TB
	folder   string
	input    io.WriteCloser
	ended    chan error
	texts    files // as the editor has them
	encoding text.Encoding
}

// capable is what an editor of today declares.
var capable = json.RawMessage(`{"textDocument": {
	"hover": {"contentFormat": ["markdown"]}, "publishDiagnostics": {"relatedInformation": true}, "rename": {"prepareSupport": true},
	"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
	"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}}}}`)

func connectTo(t testing.TB, saved files) *session {
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	s := &session{Editor: editor.New(output, input), t: t, folder: filepath.Join(t.TempDir(), "my шейдеры"), input: input, ended: make(chan error, 1), texts: files{}}
	go func() {
		s.ended <- Serve(t.Context(), serverIn, serverOut)
		serverOut.Close()
	}()
	t.Cleanup(func() {
		input.Close()
		output.Close()
		if s.Log != nil {
			t.Errorf("the server logged %s", s.Log)
		}
	})
	for name, text := range saved {
		s.save(name, text)
	}
	return s
}

// start begins a session with an editor that declares no capabilities, unless some are given.
func start(t testing.TB, saved files, capabilities ...any) *session {
	s := connectTo(t, saved)
	s.call(protocol.MethodInitialize, object{"rootUri": uri.File(s.folder), "capabilities": append(capabilities, object{})[0]}, nil)
	s.Notify(protocol.MethodInitialized, object{})
	return s
}

func (s *session) uri(name string) uri.URI { return uri.File(filepath.Join(s.folder, name)) }

func (s *session) name(u uri.URI) string {
	return filepath.ToSlash(strings.TrimPrefix(pathOf(u), s.folder+string(filepath.Separator)))
}

func (s *session) save(name, text string) {
	path := filepath.Join(s.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if s.texts[name] = text; os.WriteFile(path, []byte(text), 0o666) != nil {
		s.t.Fatal("cannot write ", path)
	}
}

func (s *session) call(method string, params, result any) {
	s.t.Helper()
	if err := s.Call(method, params, result); err != nil {
		s.t.Fatalf("%s: %v", method, err)
	}
}

func (s *session) file(name string) *text.File {
	return &text.File{Bytes: []byte(s.texts[name]), WGSL: strings.HasSuffix(name, ".wgsl")}
}

// at returns the parameters of a request about an offset.
func (s *session) at(name string, offset int) object {
	line, column := s.file(name).Position(offset, s.encoding)
	return object{"textDocument": object{"uri": s.uri(name)}, "position": object{"line": line, "character": column}}
}

// open opens a file with a text, which is not saved, and returns the place of its mark.
func (s *session) open(name, source string) object {
	s.texts[name] = strings.Replace(source, mark, "", 1)
	s.Open(s.uri(name), s.texts[name])
	return s.at(name, max(strings.Index(source, mark), 0))
}

func (s *session) offsets(name string, r protocol.Range) (start, end int) {
	f := s.file(name)
	return f.Offset(int(r.Start.Line), int(r.Start.Character), s.encoding), f.Offset(int(r.End.Line), int(r.End.Character), s.encoding)
}

func (s *session) textOf(name string, r protocol.Range) string {
	start, end := s.offsets(name, r)
	return s.texts[name][start:end]
}

// place spells a location as "FILE:LINE:TEXT".
func (s *session) place(l protocol.Location) string {
	return fmt.Sprintf("%s:%d:%s", s.name(l.URI), l.Range.Start.Line+1, s.textOf(s.name(l.URI), l.Range))
}

func (s *session) places(method string, params object) string {
	s.t.Helper()
	var locations []protocol.Location
	s.call(method, params, &locations)
	var places []string
	for _, l := range locations {
		places = append(places, s.place(l))
	}
	return strings.Join(places, " ")
}

// problems waits for the server to catch up, and spells a file's diagnostics, each as "LINE:TEXT: MESSAGE".
func (s *session) problems(name string) string {
	s.t.Helper()
	s.call(protocol.MethodTextDocumentCodeAction, object{}, nil)
	return s.published(name)
}

func (s *session) published(name string) string {
	var lines []string
	for _, d := range s.Published[s.uri(name)].Diagnostics {
		lines = append(lines, fmt.Sprintf("%d:%s: %s", d.Range.Start.Line+1, s.textOf(name, d.Range), d.Message))
	}
	return strings.Join(lines, "\n")
}

// applied returns the files that an edit changes, as they would be.
func (s *session) applied(edit *protocol.WorkspaceEdit) files {
	changed := files{}
	for u, edits := range edit.Changes {
		name := s.name(u)
		changed[name] = s.texts[name]
		for _, e := range slices.Backward(edits) {
			start, end := s.offsets(name, e.Range)
			changed[name] = changed[name][:start] + e.NewText + changed[name][end:]
		}
	}
	return changed
}

func (s *session) rename(at object, name string) (files, error) {
	var edit protocol.WorkspaceEdit
	at["newName"] = name
	err := s.Call(protocol.MethodTextDocumentRename, at, &edit)
	return s.applied(&edit), err
}

func want(t testing.TB, what, got, wanted string) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s:\ngot  %s\nwant %s", what, got, wanted)
	}
}

// example completes a snippet: WGSL stands as it is, and GLSL is a fragment shader of version 450 unless it says otherwise.
func example(source string) (name, whole string) {
	if rest, isWGSL := strings.CutPrefix(source, "wgsl: "); isWGSL {
		return "a.wgsl", rest
	}
	name = "a.frag"
	if suffix, rest, found := strings.Cut(source, ": "); found && len(suffix) == len("frag") {
		name, source = "a."+suffix, rest
	}
	if !strings.Contains(source, "#version") {
		source = "#version 450\n" + source
	}
	return name, source
}
