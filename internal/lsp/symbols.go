package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
)

var symbolKinds = [index.NumKinds]protocol.SymbolKind{
	index.Variable: protocol.SymbolKindVariable, index.Constant: protocol.SymbolKindConstant, index.Member: protocol.SymbolKindField,
	index.Function: protocol.SymbolKindFunction, index.Struct: protocol.SymbolKindStruct, index.Type: protocol.SymbolKindClass,
	index.Macro: protocol.SymbolKindConstant,
}

func isListed(s *index.Symbol) bool { return !s.Local && s.Pos != 0 }

func (c *cursor) documentSymbols(context.Context, *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	var symbols []*index.Symbol
	for _, s := range c.Symbols {
		if isListed(s) && c.Files.FileAt(s.Pos).Base == c.base {
			symbols = append(symbols, s)
		}
	}
	slices.SortStableFunc(symbols, func(a, b *index.Symbol) int { return c.Files.Compare(a.Pos, b.Pos) })
	if !c.server.client.symbolTree {
		flat := protocol.SymbolInformationSlice{}
		for _, s := range symbols {
			flat = append(flat, c.server.symbolInformation(s, c.nameSpan(s)))
		}
		return flat, nil
	}
	children := map[*index.Symbol][]*index.Symbol{}
	for _, s := range symbols {
		parent := s.Parent
		if parent != nil && (!isListed(parent) || c.Files.FileAt(parent.Pos).Base != c.base) {
			parent = nil
		}
		children[parent] = append(children[parent], s)
	}
	return protocol.DocumentSymbolSlice(c.outline(nil, children)), nil
}

// nameSpan returns where in this file a symbol is declared, which may be by the use of a macro.
func (c *cursor) nameSpan(s *index.Symbol) diag.Span {
	if span, written := c.Spelling(s.Pos, s.Name); written && c.Files.Outermost(s.Pos) == s.Pos {
		return span // which saves scanning the token again
	}
	return c.Files.Span(diag.Range{Start: s.Pos})
}

func (c *cursor) outline(parent *index.Symbol, children map[*index.Symbol][]*index.Symbol) []protocol.DocumentSymbol {
	list := []protocol.DocumentSymbol{}
	for _, s := range children[parent] {
		name := c.nameSpan(s)
		whole := name
		if extent := c.Files.Span(s.Extent); extent.File == name.File {
			whole.Start, whole.End = min(extent.Start, name.Start), max(extent.End, name.End)
		}
		list = append(list, protocol.DocumentSymbol{
			Name: s.Name, Detail: new(summary(s)), Kind: symbolKinds[s.Kind],
			Range: c.server.rangeOf(whole), SelectionRange: c.server.rangeOf(name), Children: c.outline(s, children),
		})
	}
	return list
}

func (s *server) symbolInformation(symbol *index.Symbol, at diag.Span) protocol.SymbolInformation {
	info := protocol.SymbolInformation{Location: s.location(at)}
	if info.Name, info.Kind = symbol.Name, symbolKinds[symbol.Kind]; symbol.Parent != nil {
		info.ContainerName = new(symbol.Parent.Name)
	}
	return info
}

// mostSymbols bounds the answer to a query. The editor asks again as more is typed.
const mostSymbols = 1000

func (s *server) workspaceSymbols(ctx context.Context, p *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	if s.symbols == nil {
		var err error
		if s.symbols, err = s.gatherSymbols(ctx); err != nil {
			return nil, err
		}
	}
	whole, scattered, query := []protocol.SymbolInformation{}, []protocol.SymbolInformation{}, strings.ToLower(p.Query)
	for _, symbol := range s.symbols {
		if strings.Contains(strings.ToLower(symbol.Name), query) {
			whole = append(whole, symbol)
		} else if matches(symbol.Name, query) {
			scattered = append(scattered, symbol)
		}
	}
	slices.SortStableFunc(whole, func(a, b protocol.SymbolInformation) int { return len(a.Name) - len(b.Name) })
	whole = append(whole, scattered...)
	return whole[:min(len(whole), mostSymbols)], nil
}

func (s *server) gatherSymbols(ctx context.Context) (all []protocol.SymbolInformation, _ error) {
	type key struct {
		name string
		diag.Span
	}
	seen := map[key]bool{}
	for unit, err := range s.project.Units(ctx, "") {
		if err != nil {
			s.log(err) // what was found is still of use
			break
		}
		x, _, err := unit.Index(ctx, &s.searcher, nil)
		for i := 0; err == nil && i < len(x.Symbols); i++ {
			if symbol := x.Symbols[i]; isListed(symbol) {
				if k := (key{symbol.Name, definitionOf(x, symbol)}); !seen[k] && s.project.File(k.File) != nil {
					seen[k], all = true, append(all, s.symbolInformation(symbol, k.Span))
				}
			}
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return all, nil
}
