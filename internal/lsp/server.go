// Package lsp is the language server. It is a client of the driver: diagnostics come from the same
// check as the command's, and every other answer from the index that a front end fills.
//
// One goroutine reads messages, so that a request can be cancelled at any time. Another answers
// them in order, and owns all the state.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/lsp/project"
)

type server struct {
	*connection
	client    client
	phase     phase
	project   *project.Project
	documents map[string]*document // by path
	watcher   watcher

	// The last answers that took work, until something changes.
	analysis *analysis
	symbols  []protocol.SymbolInformation

	indexer, searcher project.Compiler // for the analysis, and for the other shaders that a request looks at
}

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

// ErrNoShutdown says that the editor left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

// Serve talks to one editor until that says exit or closes its end.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{connection: connect(ctx, in, out), project: project.New(), documents: map[string]*document{}}
	defer s.watcher.close()
	for s.writeErr == nil {
		if len(s.inbox) == 0 { // a burst of edits is checked once
			s.diagnoseStale(ctx)
		}
		select {
		case <-s.watcher.changed:
			s.refresh()
			s.watchDependencies(ctx) // a folder that was missing may be there now
		case m, open := <-s.inbox:
			switch {
			case open && m.method != protocol.MethodExit:
				s.handle(ctx, m)
			case s.phase == shutDown:
				return nil
			default:
				return ErrNoShutdown
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return s.writeErr
}

func (s *server) handle(ctx context.Context, m message) {
	if m.err != nil {
		s.reply(m, nil, m.err)
		return
	}
	if m.id.IsValid() {
		s.diagnoseStale(ctx) // so that no answer is ahead of the diagnostics that the editor shows
	}
	var result any
	err := s.guard(func() (err error) {
		result, err = s.dispatch(m)
		return err
	})
	switch {
	case m.id.IsValid() && m.ctx.Err() != nil:
		s.reply(m, nil, protocol.ErrRequestCancelled)
	case m.id.IsValid():
		s.reply(m, result, err)
	case err != nil && s.phase == running && !errors.Is(err, jsonrpc2.ErrMethodNotFound):
		s.log(fmt.Errorf("%s: %w", m.method, err))
	}
}

func (s *server) dispatch(m message) (any, error) {
	handle := methods[m.method]
	switch isInitialize := m.method == protocol.MethodInitialize; {
	case m.ctx.Err() != nil:
		return nil, m.ctx.Err()
	case s.phase == starting && !isInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the first request must be initialize")
	case s.phase == shutDown || s.phase == running && isInitialize:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "it is too late for %s", m.method)
	case handle == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %s", m.method)
	}
	return handle(s, m)
}

// guard turns a panic into an error, so that one fault does not end the session.
func (s *server) guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.analysis, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v", cause)
		}
	}()
	return work()
}

func (s *server) log(err error) {
	if err != nil {
		s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
	}
}

// refusal is an error for the user to read.
func refusal(format string, args ...any) error {
	return jsonrpc2.Errorf(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), format, args...)
}
