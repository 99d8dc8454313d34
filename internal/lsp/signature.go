package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/front/index"
)

func (c *cursor) signatureHelp(context.Context, *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	var called *index.Symbol
	callee, argument := c.file.Before(c.offset)+1, 0
	for called == nil || called.Overloads == nil { // a constructor has no signature, but the call around it may
		if callee, argument = c.file.Call(callee - 1); callee < 0 || c.file.InComment(c.offset) {
			return nil, nil
		}
		called = c.symbolAt(callee)
	}
	help, active := &protocol.SignatureHelp{ActiveParameter: protocol.NewNullable(uint32(argument))}, -1
	chosen, seen := called.Declaration(), map[string]bool{}
	for _, s := range c.overloadsOf(called) {
		for _, signature := range s.Overloads() {
			label := signature.String()
			if seen[label] {
				continue
			}
			if seen[label] = true; argument < max(len(signature.Params), 1) && (active < 0 || label == chosen) {
				active = len(help.Signatures)
			}
			help.Signatures = append(help.Signatures, c.signatureInformation(signature, c.comment(s)))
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
