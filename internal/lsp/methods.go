package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// methods is all that the server does. A feature has a row here, and a line in capabilities.
var methods = map[string]handler{
	protocol.MethodInitialize: request((*server).initialize),
	protocol.MethodShutdown:   func(s *server, _ message) (any, error) { s.phase = shutDown; return nil, nil },

	protocol.MethodTextDocumentDidOpen:                notification((*server).didOpen),
	protocol.MethodTextDocumentDidChange:              notification((*server).didChange),
	protocol.MethodTextDocumentDidClose:               notification((*server).didClose),
	protocol.MethodTextDocumentDidSave:                (*server).didChangeDisk,
	protocol.MethodWorkspaceDidChangeWatchedFiles:     (*server).didChangeDisk,
	protocol.MethodWorkspaceDidChangeConfiguration:    notification((*server).didChangeConfiguration),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: notification((*server).didChangeFolders),

	protocol.MethodTextDocumentCodeAction:         request((*server).quickFixes),
	protocol.MethodTextDocumentCompletion:         atCursor((*cursor).completion),
	protocol.MethodTextDocumentSignatureHelp:      atCursor((*cursor).signatureHelp),
	protocol.MethodTextDocumentHover:              atCursor((*cursor).hover),
	protocol.MethodTextDocumentDefinition:         atCursor((*cursor).definition),
	protocol.MethodTextDocumentDocumentHighlight:  atCursor((*cursor).highlights),
	protocol.MethodTextDocumentReferences:         atCursor((*cursor).references),
	protocol.MethodTextDocumentPrepareRename:      atCursor((*cursor).prepareRename),
	protocol.MethodTextDocumentRename:             atCursor((*cursor).rename),
	protocol.MethodTextDocumentDocumentSymbol:     atCursor((*cursor).documentSymbols),
	protocol.MethodTextDocumentSemanticTokensFull: atCursor((*cursor).semanticTokens),
	protocol.MethodWorkspaceSymbol:                request((*server).workspaceSymbols),
}

func (s *server) capabilities() protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	return protocol.ServerCapabilities{
		PositionEncoding: encodingNames[s.client.encoding],
		TextDocumentSync: &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes},
		Workspace:        &protocol.WorkspaceOptions{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes}},

		CodeActionProvider:        yes,
		CompletionProvider:        &protocol.CompletionOptions{TriggerCharacters: []string{".", "#", "@", `"`, "<", "/"}},
		SignatureHelpProvider:     &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		HoverProvider:             yes,
		DefinitionProvider:        yes,
		DocumentHighlightProvider: yes,
		ReferencesProvider:        yes,
		RenameProvider:            s.client.renameProvider(),
		DocumentSymbolProvider:    yes,
		SemanticTokensProvider:    &protocol.SemanticTokensOptions{Legend: legend, Full: yes},
		WorkspaceSymbolProvider:   yes,
	}
}

type handler func(*server, message) (result any, err error)

func decodeParams[P any](m message) (*P, error) {
	params := new(P)
	if err := protocol.Unmarshal(m.params, params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the parameters of %s are malformed: %v", m.method, err)
	}
	return params, nil
}

func request[P, R any](answer func(*server, context.Context, *P) (R, error)) handler {
	return func(s *server, m message) (any, error) {
		params, err := decodeParams[P](m)
		if err != nil {
			return nil, err
		}
		return answer(s, m.ctx, params)
	}
}

func notification[P any](obey func(*server, *P) error) handler {
	return request(func(s *server, _ context.Context, params *P) (any, error) { return nil, obey(s, params) })
}

// atCursor is a request about a place in a document or, if it gives no position, about the whole.
// The answer is null if the document cannot be read.
func atCursor[P, R any](answer func(*cursor, context.Context, *P) (R, error)) handler {
	return func(s *server, m message) (any, error) {
		place, err := decodeParams[protocol.TextDocumentPositionParams](m)
		if err != nil {
			return nil, err
		}
		c, err := s.cursorAt(m.ctx, place)
		if c == nil {
			return nil, err
		}
		return request(func(_ *server, ctx context.Context, params *P) (R, error) { return answer(c, ctx, params) })(s, m)
	}
}
