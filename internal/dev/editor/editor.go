// Package editor is the client's side of the Language Server Protocol, for tests and the benchmark.
package editor

import (
	"context"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// Editor talks to one server, from one goroutine. After a failure to read or write it does nothing more, and Err says why.
type Editor struct {
	// Published holds the last diagnostics of each file, and Log what the server has logged.
	Published map[uri.URI]*protocol.PublishDiagnosticsParams
	Log       []string
	Err       error

	stream  jsonrpc2.Stream
	lastID  int64
	version int32
}

// New returns an editor that reads a server's output and writes its input.
func New(from io.Reader, to io.WriteCloser) *Editor {
	pipe := struct {
		io.Reader
		io.WriteCloser
	}{from, to}
	return &Editor{Published: map[uri.URI]*protocol.PublishDiagnosticsParams{}, stream: jsonrpc2.NewStream(pipe)}
}

func (e *Editor) write(params any, message func(encoded []byte) jsonrpc2.Message) {
	var encoded []byte
	if e.Err == nil {
		encoded, e.Err = protocol.Marshal(params)
	}
	if e.Err == nil {
		_, e.Err = e.stream.Write(context.Background(), message(encoded))
	}
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.write(params, func(encoded []byte) jsonrpc2.Message { return jsonrpc2.NewNotification(method, encoded) })
}

// Send sends a request, and returns its id.
func (e *Editor) Send(method string, params any) int64 {
	e.lastID++
	e.write(params, func(encoded []byte) jsonrpc2.Message {
		return jsonrpc2.NewCall(jsonrpc2.NewNumberID(e.lastID), method, encoded)
	})
	return e.lastID
}

// Receive reads up to the next response, and returns its error or decodes its result.
func (e *Editor) Receive(result any) error {
	for e.Err == nil {
		if response := e.Read(); response != nil && (response.Err() != nil || result == nil) {
			return response.Err()
		} else if response != nil {
			return protocol.Unmarshal(response.Result(), result)
		}
	}
	return e.Err
}

// Call is Send and Receive.
func (e *Editor) Call(method string, params, result any) error {
	e.Send(method, params)
	return e.Receive(result)
}

// Read reads one message, and returns it if it is a response.
func (e *Editor) Read() *jsonrpc2.Response {
	var message jsonrpc2.Message
	if e.Err == nil {
		message, _, e.Err = e.stream.Read(context.Background())
	}
	if n, ok := message.(*jsonrpc2.Notification); ok && n.Method() == protocol.MethodTextDocumentPublishDiagnostics {
		published := new(protocol.PublishDiagnosticsParams)
		e.Err = protocol.Unmarshal(n.Params(), published)
		e.Published[published.URI] = published
	} else if ok {
		e.Log = append(e.Log, string(n.Params()))
	}
	response, _ := message.(*jsonrpc2.Response)
	return response
}

// Open opens a file with a text, and waits for its diagnostics.
func (e *Editor) Open(file uri.URI, text string) []protocol.Diagnostic {
	e.version++
	e.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: file, Version: e.version, Text: text},
	})
	return e.await(file)
}

// Edit replaces a range of an open file, and waits for its diagnostics.
func (e *Editor) Edit(file uri.URI, at protocol.Range, text string) []protocol.Diagnostic {
	e.version++
	params := protocol.DidChangeTextDocumentParams{
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangePartial{Range: at, Text: text}},
	}
	params.TextDocument.URI, params.TextDocument.Version = file, e.version
	e.Notify(protocol.MethodTextDocumentDidChange, &params)
	return e.await(file)
}

func (e *Editor) await(file uri.URI) []protocol.Diagnostic {
	for e.Err == nil {
		if p := e.Published[file]; p != nil && p.Version == protocol.NewOptional(e.version) {
			return p.Diagnostics
		}
		e.Read()
	}
	return nil
}
