package main

import (
	"fmt"

	"github.com/goshade/goshade/internal/base/helper"
)

var lspCommand = command{
	name:    "lsp",
	summary: "Serve an editor with errors, completion, hover and rename for GLSL and WGSL",
	details: "It speaks the Language Server Protocol on standard input and output. Compile flags come from\n" +
		"compile_commands.json, compile_flags.txt or the editor's setting goshade.flags.",
	new: func() action { return lspAction{} },
}

type lspAction struct{}

func (lspAction) flags() []flag {
	return []flag{boolFlag("--stdio", "has no effect; some editors always pass it", new(bool))}
}

func (lspAction) run(_ *console, operands []string) error {
	if len(operands) > 0 {
		return fmt.Errorf("expected no input files, but got %d; the editor opens them", len(operands))
	}
	return helper.Become("goshade-lsp")
}
