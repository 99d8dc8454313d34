package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/lsp/text"
)

func (s *server) initialize(_ context.Context, p *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.client, s.phase = readCapabilities(&p.Capabilities), running
	folders, _ := p.WorkspaceFolders.Get()
	if root := p.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // some editors send only this
		folders = append(folders, protocol.WorkspaceFolder{URI: *root})
	}
	s.addFolders(folders)
	s.log(s.applySettings(p.InitializationOptions))
	return &protocol.InitializeResult{Capabilities: s.capabilities(), ServerInfo: protocol.ServerInfo{Name: "goshade"}}, nil
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if folder.URI.IsFile() {
			s.project.Folders = append(s.project.Folders, pathOf(folder.URI))
		}
	}
}

func (s *server) didChangeFolders(p *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range p.Event.Removed {
		s.project.Folders = slices.DeleteFunc(s.project.Folders, func(folder string) bool { return folder == pathOf(removed.URI) })
	}
	s.addFolders(p.Event.Added)
	s.refresh()
	return nil
}

// settings are the editor's for this server. Some editors put them under its name, and some do not.
type settings struct {
	Flags   []string
	Goshade *settings
}

func (s *server) applySettings(encoded []byte) error {
	if len(encoded) == 0 || encoded[0] != '{' { // Lua has one way to write both {} and []
		return nil
	}
	var all settings
	if err := json.Unmarshal(encoded, &all); err != nil {
		return fmt.Errorf("the setting 'flags' must be a list of strings: %w", err)
	}
	if all.Goshade != nil {
		s.project.Flags = all.Goshade.Flags
	} else if all.Flags != nil {
		s.project.Flags = all.Flags
	}
	return nil
}

func (s *server) didChangeConfiguration(p *protocol.DidChangeConfigurationParams) error {
	defer s.refresh()
	return s.applySettings(p.Settings)
}

var encodingNames = [...]protocol.PositionEncodingKind{
	text.UTF16: protocol.PositionEncodingKindUTF16, text.UTF8: protocol.PositionEncodingKindUTF8, text.UTF32: protocol.PositionEncodingKindUTF32,
}

// client is what the editor has said that it can do.
type client struct {
	encoding text.Encoding

	markdown, relatedInformation, labelOffsets, symbolTree, prepareRename, refreshTokens bool
}

func (c *client) renameProvider() protocol.RenameProvider {
	if c.prepareRename {
		return &protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return protocol.Boolean(true)
}

// given returns what an optional property holds, or its zero value.
func given[T any](property *T) (value T) {
	if property != nil {
		value = *property
	}
	return value
}

func readCapabilities(all *protocol.ClientCapabilities) client {
	documents := given(all.TextDocument)
	c := client{
		markdown:           slices.Contains(given(documents.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		relatedInformation: given(given(documents.PublishDiagnostics).RelatedInformation),
		labelOffsets:       given(given(given(given(documents.SignatureHelp).SignatureInformation).ParameterInformation).LabelOffsetSupport),
		symbolTree:         given(given(documents.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		prepareRename:      given(given(documents.Rename).PrepareSupport),
		refreshTokens:      given(given(given(all.Workspace).SemanticTokens).RefreshSupport),
	}
	for _, name := range given(all.General).PositionEncodings { // which come in the order of preference
		if i := slices.Index(encodingNames[:], name); i >= 0 {
			c.encoding = text.Encoding(i)
			break
		}
	}
	return c
}
