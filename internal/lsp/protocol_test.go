package lsp

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/lsp/text"
)

func wantCode(t *testing.T, what string, err error, code jsonrpc2.Code) {
	t.Helper()
	if e, ok := errors.AsType[*jsonrpc2.Error](err); !ok || e.Code != code {
		t.Errorf("%s: got %v, want the code %d", what, err, code)
	}
}

func TestTheLifeOfASession(t *testing.T) {
	s := connectTo(t, nil)
	wantCode(t, "too early", s.Call(protocol.MethodWorkspaceSymbol, object{}, nil), -32002)
	s.call(protocol.MethodInitialize, object{"processId": nil, "rootUri": nil, "capabilities": object{}}, nil)
	wantCode(t, "twice", s.Call(protocol.MethodInitialize, object{}, nil), jsonrpc2.InvalidRequest)
	want(t, "no file", fmt.Sprint(s.Open("untitled:Untitled-1", "#version 450\nvoid main() { x; }")[0].Message), "undeclared name 'x'")
	s.call(protocol.MethodShutdown, nil, nil)
	wantCode(t, "too late", s.Call(protocol.MethodWorkspaceSymbol, object{}, nil), jsonrpc2.InvalidRequest)
	s.Notify(protocol.MethodExit, nil)
	want(t, "exit", fmt.Sprint(<-s.ended), "<nil>")

	s = start(t, nil)
	s.input.Close()
	want(t, "no shutdown", fmt.Sprint(<-s.ended), ErrNoShutdown.Error())
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func TestAMalformedMessageGetsAnErrorAndTheSessionGoesOn(t *testing.T) {
	s := start(t, nil)
	at := s.open(example("int ‸a;"))
	const call = `{"jsonrpc": "2.0", "id": "x", "method": `
	for message, code := range map[string]jsonrpc2.Code{
		frame(`{"jsonrpc": `):                               jsonrpc2.ParseError,
		frame("\xff\x00"):                                   jsonrpc2.ParseError,
		"Content-Length: many\r\n\r\n{}":                    jsonrpc2.ParseError,
		"Content-Length: 3\r\n\r\n{\"id\":1}":               jsonrpc2.ParseError,
		frame(`[]`):                                         jsonrpc2.InvalidRequest,
		frame(call + `7}`):                                  jsonrpc2.InvalidRequest,
		frame(call + `"no/such"}`):                          jsonrpc2.MethodNotFound,
		frame(call + `"textDocument/hover"}`):               jsonrpc2.InvalidParams,
		frame(call + `"textDocument/hover", "params": {}}`): jsonrpc2.InvalidParams,
		frame(call + `"textDocument/hover", "params": {"position": {"line": "a"}}}`): jsonrpc2.InvalidParams,
	} {
		if _, err := io.WriteString(s.input, message); err != nil {
			t.Fatal(err)
		}
		wantCode(t, message, s.Receive(nil), code)
		want(t, "afterwards", s.places(protocol.MethodTextDocumentDefinition, at), "a.frag:2:a")
	}
}

func withMethod(t *testing.T, name string, h handler) {
	methods[name] = h
	t.Cleanup(func() { delete(methods, name) })
}

func TestAFaultEndsOnlyItsRequest(t *testing.T) {
	withMethod(t, "test/fault", func(*server, message) (any, error) { panic("oops") })
	s := start(t, nil)
	wantCode(t, "fault", s.Call("test/fault", nil, nil), jsonrpc2.InternalError)
	want(t, "afterwards", s.places(protocol.MethodTextDocumentDefinition, s.open(example("int ‸a;"))), "a.frag:2:a")
}

func TestARunningAndAWaitingRequestCanBeCancelled(t *testing.T) {
	withMethod(t, "test/wait", func(_ *server, m message) (any, error) { <-m.ctx.Done(); return nil, nil })
	s := start(t, nil)
	at := s.open(example("int ‸a;"))
	running, waiting := s.Send("test/wait", nil), s.Send(protocol.MethodTextDocumentHover, at)
	s.Notify(protocol.MethodCancelRequest, object{"id": waiting})
	s.Notify(protocol.MethodCancelRequest, object{"id": running})
	wantCode(t, "running", s.Receive(nil), protocol.CodeRequestCancelled)
	wantCode(t, "waiting", s.Receive(nil), protocol.CodeRequestCancelled)
	want(t, "afterwards", s.places(protocol.MethodTextDocumentDefinition, at), "a.frag:2:a")
}

func TestColumnsAreInTheAgreedEncoding(t *testing.T) {
	for _, c := range []struct {
		offered  []string
		encoding text.Encoding
		column   uint32
	}{{nil, text.UTF16, 18}, {[]string{"utf-7", "utf-8"}, text.UTF8, 23}, {[]string{"utf-32", "utf-16"}, text.UTF32, 17}} {
		s := start(t, nil, object{"general": object{"positionEncodings": c.offered}})
		s.encoding = c.encoding
		s.open("a.glsl", "\uFEFF/* é😀 */ int a = b;\r\n")
		at := s.Published[s.uri("a.glsl")].Diagnostics[0].Range
		want(t, "column", fmt.Sprint(at.Start.Character-1), fmt.Sprint(c.column))
		want(t, "after an edit", fmt.Sprint(s.Edit(s.uri("a.glsl"), at, "1")), "[]")
	}
}

func TestWhatIsNotThereHasNoAnswer(t *testing.T) {
	s := start(t, files{"closed.frag": "#version 450\nint a;"})
	past := s.open(example("int a;\nint b = a"))
	past["position"] = object{"line": 2, "character": 1000}
	want(t, "past the line's end", s.places(protocol.MethodTextDocumentDefinition, past), "a.frag:2:a")
	past["position"] = object{"line": 1 << 30, "character": 7}
	want(t, "past the last line", s.places(protocol.MethodTextDocumentDefinition, past), "a.frag:2:a")
	want(t, "a file that is not open", s.places(protocol.MethodTextDocumentDefinition, s.at("closed.frag", 17)), "closed.frag:2:a")
	s.open("device.frag", fmt.Sprintf("#version 450\n#include \"%s\"\n", os.DevNull))
	if got := s.problems("device.frag"); !strings.Contains(got, "cannot include") {
		t.Errorf("a device: got %s", got)
	}
	want(t, "a deleted file", s.places(protocol.MethodTextDocumentDefinition, s.at("deleted.frag", 0)), "")
}
