package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/front/index"
)

// calledAround returns the innermost function that is being called at the cursor, or nil, and which
// argument that is in. A constructor has no signature, but the call around it may.
func (c *cursor) calledAround() (called *index.Symbol, argument int) {
	const deepest = 32 // since a word that the compiler did not see is looked for among all symbols
	callee := c.file.Before(c.offset) + 1
	for range deepest {
		if callee, argument = c.file.Call(callee - 1); callee < 0 {
			break
		}
		if called = c.symbolAt(callee); called != nil && called.Overloads != nil {
			return called, argument
		}
	}
	return nil, 0
}

func (c *cursor) signatureHelp(context.Context, *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	called, argument := c.calledAround()
	if called == nil || c.file.InComment(c.offset) {
		return nil, nil
	}
	help, active := &protocol.SignatureHelp{ActiveParameter: protocol.NewNullable(uint32(argument))}, -1
	chosen, seen := called.Declaration(), map[string]bool{}
	for _, s := range c.overloadsOf(called) {
		comment := c.comment(s)
		for _, signature := range s.Overloads() {
			label := signature.String()
			if seen[label] {
				continue
			}
			if seen[label] = true; argument < max(len(signature.Params), 1) && (active < 0 || label == chosen) {
				active = len(help.Signatures)
			}
			help.Signatures = append(help.Signatures, c.signatureInformation(signature, comment))
		}
	}
	if help.ActiveSignature = new(uint32(max(active, 0))); help.Signatures == nil {
		return nil, nil
	}
	return help, nil
}

// overloadsOf returns the functions of a symbol's name that can be called at the cursor.
func (c *cursor) overloadsOf(called *index.Symbol) []*index.Symbol {
	all := slices.DeleteFunc(c.Visible(c.pos(c.offset)), func(s *index.Symbol) bool {
		return s.Name != called.Name || s.Kind != index.Function || called.Kind != index.Function
	})
	if !slices.Contains(all, called) {
		all = append(all, called)
	}
	return all
}

func (c *cursor) signatureInformation(signature index.Signature, comment string) protocol.SignatureInformation {
	info := protocol.SignatureInformation{Label: signature.String()}
	if comment != "" {
		info.Documentation = protocol.String(comment)
	}
	length := func(text string) uint32 { return uint32(c.server.client.encoding.Length([]byte(text))) }
	start := length(signature.Head + "(")
	for _, param := range signature.Params {
		var label protocol.ParameterInformationLabel = protocol.String(param)
		if c.server.client.labelOffsets { // which tell apart parameters that are spelt alike
			label = protocol.ParameterInformationLabelTuple{start, start + length(param)}
		}
		info.Parameters, start = append(info.Parameters, protocol.ParameterInformation{Label: label}), start+length(param+index.Separator)
	}
	return info
}
