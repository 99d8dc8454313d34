package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/front/index"
)

// legend calls inactive code a comment, since every editor dims that.
var legend = protocol.SemanticTokensLegend{
	TokenTypes:     []string{"variable", "parameter", "property", "function", "struct", "type", "macro", "keyword", "comment"},
	TokenModifiers: []string{"declaration", "readonly", "defaultLibrary"},
}

var tokenTypes = [index.NumKinds]string{
	index.Variable: "variable", index.Constant: "variable", index.Parameter: "parameter", index.Member: "property",
	index.Function: "function", index.Struct: "struct", index.Type: "type", index.Macro: "macro", index.Keyword: "keyword",
}

// The modifiers, as in the legend.
const (
	declaration = 1 << iota
	readOnly
	defaultLibrary
)

type semanticToken struct {
	start, end int
	typ        string
	modifiers  uint32
}

func (c *cursor) semanticTokens(context.Context, *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	tokens := c.inactiveLines()
	for _, name := range c.names {
		t := semanticToken{start: name.Start, end: name.End, typ: tokenTypes[name.Symbol.Kind]}
		if name.Declares {
			t.modifiers |= declaration
		}
		if name.Symbol.ReadOnly {
			t.modifiers |= readOnly
		}
		if name.Symbol.Pos == 0 {
			t.modifiers |= defaultLibrary
		}
		tokens = append(tokens, t)
	}
	slices.SortStableFunc(tokens, func(a, b semanticToken) int { return a.start - b.start })
	data, end := []uint32{}, 0
	var last protocol.Position
	for _, t := range tokens {
		if t.start < end {
			continue
		}
		at := c.server.position(c.file, t.start)
		if at.Line != last.Line {
			last.Character = 0
		}
		length := c.server.client.encoding.Length(c.file.Bytes[t.start:t.end])
		data = append(data, at.Line-last.Line, at.Character-last.Character, uint32(length), uint32(slices.Index(legend.TokenTypes, t.typ)), t.modifiers)
		last, end = at, t.end
	}
	return &protocol.SemanticTokens{Data: data}, nil
}

// inactiveLines returns a token for each line between the directives around inactive code.
func (c *cursor) inactiveLines() (tokens []semanticToken) {
	for _, r := range c.Inactive {
		if c.Files.FileAt(r.Start).Base != c.base { // a second reading of a guarded header is all inactive
			continue
		}
		end := int(r.End - c.base)
		if last := c.file.Token(c.file.Before(end)); last.Directive != 0 {
			end = last.Directive - 1
		} else {
			end = len(c.file.Bytes) + 1 // there is no #endif yet
		}
		for line := c.file.LineAt(int(r.Start-c.base)) + 1; line <= c.file.LineAt(len(c.file.Bytes)); line++ {
			start, lineEnd := c.file.Line(line)
			if lineEnd >= end {
				break
			}
			if start < lineEnd {
				tokens = append(tokens, semanticToken{start: start, end: lineEnd, typ: "comment"})
			}
		}
	}
	return tokens
}
